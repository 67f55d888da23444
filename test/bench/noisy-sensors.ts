import { Random } from '../../core/random'

export const SENSOR_NAMES = ['front', 'right', 'back', 'left', 'ax', 'ay', 'az', 'volts']
/** Each sensor's middle, slow swing and noise. */
const SHAPES = [
  [120, 90, 2],
  [60, 40, 2],
  [150, 100, 2],
  [70, 45, 2],
  [0, 2, 0.4],
  [0, 2, 0.4],
  [9.8, 0.5, 0.4],
  [7.4, 0.2, 0.05],
]

/** Returns a function that gives the next rows of each sensor, to two decimals as an Arduino prints them. */
export function noisySensors() {
  const random = new Random(1)
  let firstRow = 0
  return (rowCount) => {
    const columns = SHAPES.map(([middle, swing, noise], sensor) => {
      const values = new Float64Array(rowCount)
      for (let row = 0; row < rowCount; row++) {
        const slow = swing * Math.sin((firstRow + row) / (300 + 70 * sensor))
        values[row] = Math.round(100 * (middle + slow + noise * 2 * (random.uniform() - random.uniform()))) / 100 + 0
      }
      return values
    })
    firstRow += rowCount
    return columns
  }
}
