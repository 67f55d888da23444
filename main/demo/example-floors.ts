import { Random } from '../../core/random'
import type { RowBatch } from '../../core/signals/batch'
import type { NewLabel } from '../../db/label-writes'
import type { Lab } from '../lab/lab'

const RATE_HZ = 50
const GRAVITY_M_PER_S2 = 9.81
/** Tile and boards shake a robot about equally hard, and differ in frequency. */
const FLOORS = [
  { name: 'carpet', frequencyHz: 3, amplitudeMPerS2: 0.2 },
  { name: 'tile', frequencyHz: 11, amplitudeMPerS2: 0.7 },
  { name: 'boards', frequencyHz: 5, amplitudeMPerS2: 0.7 },
]
const NOISE_M_PER_S2 = 0.3
const DAYS = [
  { name: 'Floors, Monday', floorCount: 12, isLabelled: true },
  { name: 'Floors, Tuesday', floorCount: 5, isLabelled: false },
]

function driveOverFloors(floorCount: number, random: Random): { batch: RowBatch; labels: NewLabel[] } {
  const readings: number[] = []
  const labels: NewLabel[] = []
  let floor = FLOORS[0]
  while (labels.length < floorCount) {
    const startS = readings.length / RATE_HZ
    const speed = random.uniform(0.85, 1.15)
    const rowCount = Math.round(random.uniform(6, 10) * RATE_HZ)
    for (let row = 0; row < rowCount; row++) {
      const shake = Math.sin((2 * Math.PI * floor.frequencyHz * speed * row) / RATE_HZ) * floor.amplitudeMPerS2 * speed
      readings.push(Number(random.normal(GRAVITY_M_PER_S2 + shake, NOISE_M_PER_S2).toFixed(2)))
    }
    const endS = (readings.length - 1) / RATE_HZ
    labels.push({ name: floor.name, classSet: 'floor', polarity: 'positive', startS, endS, author: 'generated' })
    floor = random.pick(FLOORS.toSpliced(FLOORS.indexOf(floor), 1))
  }
  const batch: RowBatch = {
    channels: [{ name: 'accel_z', kind: 'number', unit: 'm/s²', role: 'sensor' }],
    timesS: Float64Array.from(readings, (_, row) => row / RATE_HZ),
    columns: [Float64Array.from(readings)],
    words: [],
    events: [],
  }
  return { batch, labels }
}

/** Adds two generated sessions of an accelerometer on three floors: one with labels to learn from, and one without. */
export async function addExampleFloors(lab: Lab): Promise<void> {
  const random = new Random(1)
  for (const { name, floorCount, isLabelled } of DAYS) {
    const { batch, labels } = driveOverFloors(floorCount, random)
    const sessionId = await lab.write('sessions.begin', {
      name,
      notes: 'Generated: one vibration for each floor, with noise.',
      source: { kind: 'simulator', detail: 'Generated accelerometer' },
      startedAt: null,
      status: 'importing',
    })
    await lab.write('samples.append', { sessionId, batches: [batch] })
    await lab.write('sessions.finish', { sessionId, labels: isLabelled ? labels : [] })
  }
}
