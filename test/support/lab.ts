import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { Lab } from '../../main/lab/lab'

/** A folder that is removed after the test. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'oakling-'))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  return folder
}

/** A real lab, closed after the test. */
export async function openLab(path = join(scratchFolder(), 'test.oakling'), access = 'write') {
  const lab = await Lab.open(path, access)
  onTestFinished(() => lab.close())
  return lab
}

/** `columns` maps each sensor's name to its values. */
export function batchOf(timesS, columns, more = {}) {
  return {
    channels: Object.keys(columns).map((name) => ({ name, kind: 'number', unit: '', role: 'sensor' })),
    timesS: Float64Array.from(timesS),
    columns: Object.values(columns).map((values) => Float64Array.from(values)),
    words: [],
    events: [],
    ...more,
  }
}

export async function addSession(lab, name, batches, labels = []) {
  const source = { kind: 'file', detail: name }
  const sessionId = await lab.write('sessions.begin', { name, source, startedAt: null, status: 'importing' })
  await lab.write('samples.append', { sessionId, batches })
  await lab.write('sessions.finish', { sessionId, labels })
  return sessionId
}
