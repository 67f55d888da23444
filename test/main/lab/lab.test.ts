import Sqlite from 'better-sqlite3'
import { readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { Lab } from '../../../main/lab/lab'
import { Recording } from '../../../main/sessions/recording'
import { addSession, batchOf, openLab, scratchFolder } from '../../support/lab'

const rows = batchOf([0, 1, 2, 3], { a: [5, 6, 7, 8] })
const source = { kind: 'serial', detail: 'test' }
const label = (name, startS, endS, more = {}) => ({ name, polarity: 'positive', startS, endS, author: 'test', ...more })

async function closedLab() {
  const lab = await openLab()
  await addSession(lab, 'one', [rows])
  await lab.close()
  return lab.path
}

function change(path, sql) {
  const db = new Sqlite(path)
  db.exec(sql)
  db.close()
  return path
}

describe('a lab file', () => {
  it('is one file once closed, also after being read', async () => {
    const path = await closedLab()
    const reader = await openLab(path, 'read')
    expect(await reader.read('sessions.list')).toMatchObject([{ name: 'one', rowCount: 4, durationS: 3 }])
    await reader.close()
    expect(readdirSync(dirname(path))).toEqual(['test.oakling'])
  })

  const elsewhere = () => join(scratchFolder(), 'other.oakling')
  it.each([
    ['text', 'not-a-lab', (path = elsewhere()) => (writeFileSync(path, 'a,b\n1,2\n'.repeat(50)), path)],
    ['another database', 'not-a-lab', () => change(elsewhere(), 'CREATE TABLE t (a)')],
    ['from a newer release', 'lab-too-new', async () => change(await closedLab(), 'PRAGMA user_version = 999')],
    ['cut short', 'lab-damaged', () => closedLab().then((path) => (truncateSync(path, 5000), path))],
  ])('that is %s is refused untouched', async (_, code, make) => {
    const path = await make()
    const before = readFileSync(path)
    await expect(Lab.open(path, 'write')).rejects.toMatchObject({ code })
    expect(readFileSync(path).equals(before)).toBe(true)
    expect(readdirSync(dirname(path))).toHaveLength(1)
  })

  it('has one writer, while others read what it records', async () => {
    const lab = await openLab()
    const recording = await Recording.start(lab, { name: 'run', source })
    recording.append(rows, [])
    await recording.flush()
    await expect(Lab.open(lab.path, 'write')).rejects.toMatchObject({ code: 'lab-in-use' })
    const other = await openLab(lab.path, 'write-if-possible')
    expect(await other.read('sessions.list')).toMatchObject([{ status: 'recording', rowCount: 4 }])
    await expect(other.write('history.step', 'undo')).rejects.toMatchObject({ code: 'lab-in-use' })
    await recording.finish()
  })

  it('marks a recording that never ended as interrupted, and forgets such an import', async () => {
    const lab = await openLab()
    for (const status of ['recording', 'importing']) {
      const sessionId = await lab.write('sessions.begin', { name: status, source, startedAt: null, status })
      await lab.write('samples.append', { sessionId, batches: [rows] })
    }
    await lab.close()
    const reopened = await openLab(lab.path, 'read')
    expect(await reopened.read('sessions.list')).toMatchObject([
      { name: 'recording', status: 'interrupted', rowCount: 4 },
    ])
  })
})

describe('edits', () => {
  it('undo back to the start and redo to the end, across a restart', async () => {
    let lab = await openLab()
    const state = async () => [await lab.read('sessions.list'), await lab.read('labels.examples', { name: 'x' })]
    const states = [await state()]
    const step = async (work) => {
      const value = await work
      states.push(await state())
      return value
    }
    const sessionId = await step(addSession(lab, 'one', [rows], [label('x', 0, 1)]))
    const [added] = await step(lab.write('labels.add', { sessionId, labels: [label('x', 1, 2)] }))
    await step(lab.write('labels.update', { id: added.id, polarity: 'negative', endS: 2.5 }))
    await step(lab.write('sessions.update', { id: sessionId, name: 'two', notes: 'wet floor' }))
    await step(lab.write('labels.delete', { id: added.id }))
    await step(lab.write('sessions.delete', { id: sessionId }))
    await lab.close()
    lab = await openLab(lab.path)
    for (const [direction, expected] of [
      ['undo', states.toReversed()],
      ['redo', states],
    ]) {
      for (const wanted of expected.slice(1)) {
        await lab.write('history.step', direction)
        expect(await state()).toEqual(wanted)
      }
      expect(await lab.write('history.step', direction)).toBeNull()
    }
  })

  it('keep a label within its session, with its ends in order', async () => {
    const lab = await openLab()
    const sessionId = await addSession(lab, 'one', [rows])
    expect(await lab.write('labels.add', { sessionId, labels: [label('x', 99, -4)] })).toMatchObject([
      { startS: 0, endS: 3 },
    ])
  })
})

it('counts each name of a class set as a negative for the others', async () => {
  const lab = await openLab()
  const inSet = { classSet: 'state' }
  await addSession(
    lab,
    'one',
    [rows],
    [label('go', 0, 0, inSet), label('stop', 1, 1, inSet), label('go', 2, 2, inSet), label('odd', 3, 3)],
  )
  expect(await lab.read('labels.names')).toEqual([
    { name: 'go', positives: 2, negatives: 1 },
    { name: 'odd', positives: 1, negatives: 0 },
    { name: 'stop', positives: 1, negatives: 2 },
  ])
  const examples = await lab.read('labels.examples', { name: 'stop' })
  expect(examples.map(({ polarity }) => polarity)).toEqual(['negative', 'positive', 'negative'])
})
