import Sqlite from 'better-sqlite3'
import { expect, it } from 'vitest'
import { addSession, batchOf, openLab } from '../../support/lab'

const timesS = Array.from({ length: 50_000 }, (_, row) => row / 100)
const rows = () => [batchOf(timesS, { front: timesS.map(Math.sin) })]
const label = { name: 'near', polarity: 'positive', startS: 1, endS: 2, note: '', author: 'test' }
const names = async (lab, read) => (await lab.read(read)).map(({ name }) => name)

it('restores under a free name, as an edit', async () => {
  const lab = await openLab()
  const id = await addSession(lab, 'run', rows(), [label])
  await lab.write('sessions.delete', { id })
  await addSession(lab, 'run', rows())
  await lab.write('sessions.restore', { id })
  expect(await lab.read('sessions.get', id)).toMatchObject({ name: 'run (2)', labelCount: 1 })
  await lab.write('sessions.erase', { ids: [id] })
  await lab.write('history.step', 'undo')
  expect(await names(lab, 'sessions.trash')).toEqual(['run'])
})

it('erases a session with its decodings, frees its pages, and keeps only the history of the others', async () => {
  const lab = await openLab()
  const kept = await addSession(lab, 'kept', rows())
  const db = new Sqlite(lab.path)
  const pagesBefore = db.pragma('page_count', { simple: true })
  const id = await addSession(lab, 'gone', rows())
  for (const sessionId of [kept, id]) await lab.write('labels.add', { sessionId, labels: [label] })
  await lab.write('sessions.updateChannel', { sessionId: id, channel: 'front', unit: 'cm' })
  const source = { kind: 'file', detail: '' }
  const rowsId = await lab.write('sessions.begin', { name: 'rows', source, startedAt: null, status: 'importing' })
  await lab.write('samples.append', { sessionId: rowsId, batches: rows() })
  await lab.write('sessions.adoptRows', { sessionId: id, rowsId })
  expect(await names(lab, 'sessions.trash')).toEqual([])
  await lab.write('sessions.delete', { id })

  await lab.write('sessions.erase', { ids: [id] })
  expect(db.prepare('SELECT id FROM sessions').pluck().all()).toEqual([kept])
  expect(db.pragma('page_count', { simple: true })).toBeLessThan(pagesBefore * 1.1)
  db.close()
  for (const direction of ['undo', 'redo']) {
    let steps = 0
    while (await lab.write('history.step', direction)) steps++
    expect(steps).toBe(2)
  }
  expect(await lab.read('sessions.list')).toMatchObject([{ name: 'kept', labelCount: 1 }])
})
