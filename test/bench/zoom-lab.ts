import { createHash } from 'node:crypto'
import { existsSync, globSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { withLab } from '../../main/lab/lab'
import { PROJECT_DIR } from '../e2e/support/app'
import { noisySensors, SENSOR_NAMES } from './noisy-sensors'

/** Rows of 8 channels, by session. The last is the newest, and so the one that the window shows first. */
export const SESSION_ROWS = { Large: 12_500_000, Medium: 1_250_000, Small: 125_000, Warmup: 100_000 }
const BATCH_ROWS = 125_000
const SOURCES = ['db/**/*.{ts,sql}', 'core/signals/*.ts', 'test/bench/{zoom-lab,noisy-sensors}.ts']

async function addSession(lab, name, rowCount) {
  const source = { kind: 'file', detail: 'generated' }
  const sessionId = await lab.write('sessions.begin', { name, source, startedAt: null, status: 'importing' })
  const channels = SENSOR_NAMES.map((name) => ({ name, kind: 'number', unit: '', role: 'sensor' }))
  const nextColumns = noisySensors()
  let writing
  for (let firstRow = 0; firstRow < rowCount; firstRow += BATCH_ROWS) {
    // As a host's clock gives them: about 1 kHz, and no short decimals.
    const timesS = new Float64Array(Math.min(BATCH_ROWS, rowCount)).map((_, row) => (firstRow + row) / 999.7)
    const events = [...timesS.filter((_, row) => row % 100 === 0)].map((timeS) => ({
      kind: 'console',
      timeS,
      text: 'ok',
      count: 1,
    }))
    const batches = [{ channels, timesS, columns: nextColumns(timesS.length), words: [], events }]
    await writing
    writing = lab.write('samples.append', { sessionId, batches })
  }
  await writing
  await lab.write('sessions.finish', { sessionId, labels: [] })
}

/** The path of a lab with these sessions. It is written again only when the code that writes it has changed. */
export async function zoomLab() {
  const hash = createHash('sha256')
  for (const file of globSync(SOURCES, { cwd: PROJECT_DIR }).sort()) hash.update(readFileSync(join(PROJECT_DIR, file)))
  const dir = join(PROJECT_DIR, 'out', 'zoom-lab')
  const path = join(dir, `${hash.digest('hex').slice(0, 12)}.oakling`)
  if (existsSync(path)) return path
  rmSync(dir, { recursive: true, force: true })
  mkdirSync(dir, { recursive: true })
  const unfinished = join(dir, 'unfinished.oakling')
  await withLab(unfinished, 'write', async (lab) => {
    for (const [name, rowCount] of Object.entries(SESSION_ROWS)) await addSession(lab, name, rowCount)
  })
  renameSync(unfinished, path)
  return path
}
