import { Random } from '../../core/random'

/** Generated circles in square rooms, by the paper's geometry but at any speed. A turn is big at 70 to 85% of the room. */
export function bigTurns(count: number) {
  const random = new Random(5)
  return Array.from({ length: count }, (_, index) => {
    const positive = index % 2 === 0
    const halfRoomCm = random.uniform(100, 300)
    const radiusCm = halfRoomCm * (positive ? random.uniform(0.7, 0.85) : random.uniform(0.3, 0.62))
    const turnRate = random.uniform(0.02, 0.2)
    const readings = {
      sensor_r: halfRoomCm - radiusCm - 15,
      sensor_l: halfRoomCm + radiusCm - 15,
      motor_r: turnRate * (radiusCm + 15),
      motor_l: turnRate * (radiusCm - 15),
    }
    return { positive, readings }
  })
}
