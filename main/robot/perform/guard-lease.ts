import { nearObstacle, sonarsAmong } from '../../../core/acorn/command/guard'
import type { Problem } from '../../../core/errors'
import type { LiveBuffer } from '../../sessions/live-buffer'
import type { Lease } from '../driving/lease'
import { readingsSince } from './fresh-readings'

const WATCH_INTERVAL_MS = 20
const SILENCE_MS = 1000

const SILENT: Problem = {
  code: 'no-readings',
  message: 'The readings stopped coming.',
  remedy: 'Check the robot’s sensors and its connection.',
}

const nearest = (values: Float64Array): number =>
  values.reduce((least, value) => (value >= 0 && value < least ? value : least), Infinity)

/**
 * Ends a lease when a sonar comes nearer than the limit, or when all of them fall silent. It never renews it.
 * Resolves once the lease has ended: with the reason if the guard ended it, otherwise with null.
 */
export async function guardLease(lease: Lease, live: LiveBuffer, limitCm: number): Promise<Problem | null> {
  let nextRow = live.signals().time.rowCount
  let heardAtMs = performance.now()
  let problem: Problem | null = null
  const watcher = setInterval(() => {
    const signals = live.signals()
    const readings = readingsSince(signals, nextRow, nearest)
    nextRow = signals.time.rowCount
    const sonars = [...sonarsAmong(signals.channels).keys()]
    if (sonars.length > 0 ? sonars.some((name) => readings.has(name)) : readings.size > 0) heardAtMs = performance.now()
    problem = performance.now() - heardAtMs > SILENCE_MS ? SILENT : nearObstacle(signals.channels, readings, limitCm)
    if (problem) lease.end('halted')
  }, WATCH_INTERVAL_MS)
  await lease.ended
  clearInterval(watcher)
  return problem
}
