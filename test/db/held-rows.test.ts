import Sqlite from 'better-sqlite3'
import { expect, onTestFinished, test, vi } from 'vitest'
import { sessionDecoding } from '../../core/sessions/devices'
import { RowMerger } from '../../core/sessions/row-merger'
import { JUST_OPENED } from '../../core/wire/codec'
import { LineCodec } from '../../core/wire/lines/line-codec'
import { listEvents } from '../../db/events'
import { migrate } from '../../db/migrations'
import { endUnfinishedWork } from '../../db/recovery'
import { appendToSession, beginSession } from '../../db/session-writes'
import { getSession } from '../../db/sessions'
import { openSignals } from '../../db/signals'

/** Records `[timeS, text, device]` reads. A recording that `isKilled` saves no row of the merger's last second. */
function record(reads, isKilled) {
  const db = new Sqlite(':memory:')
  onTestFinished(() => db.close())
  migrate(db)
  const names = [...new Set(reads.map(([, , device = '']) => device))]
  const decoding = sessionDecoding(names.map((name) => ({ name, decoding: JUST_OPENED })))
  const source = { kind: 'serial', detail: '' }
  const sessionId = beginSession(db, { name: 'Run', source, startedAt: null, decoding, status: 'recording' })
  const codecs = names.map(() => new LineCodec(JUST_OPENED))
  const rawChunks = reads.map(([timeS, text, device]) => ({
    direction: 'received',
    timeS,
    bytes: Buffer.from(text),
    device,
  }))
  for (const { bytes, timeS, device = '' } of rawChunks) codecs[names.indexOf(device)].push(bytes, timeS)
  const endS = reads.at(-1)[0]
  let batches = codecs.map((codec) => (isKilled ? codec.drain(endS) : codec.finish()))
  if (names.length > 1) {
    const merger = new RowMerger(names)
    batches.forEach((batch, place) => merger.push(place, batch))
    batches = [merger.take(isKilled ? endS - 1 : Infinity)]
  }
  appendToSession(db, { sessionId, batches, rawChunks })
  return { db, sessionId }
}

function contentsOf({ db, sessionId }) {
  const { channels, time, byteOffsets, series, words } = openSignals(db, sessionId)
  const all = (one) => [...one.slice(0, time.rowCount)]
  const columns = channels.map(({ name }) => {
    const texts = words(name)
    const values = all(series(name)).map((value) => texts[value] ?? value)
    return [name, values.join(), texts.length || { ...series(name).summarise(0, time.rowCount) }]
  })
  return {
    timesS: all(time)
      .map((timeS) => timeS.toFixed(6))
      .join(),
    offsets: all(byteOffsets).join(),
    columns,
  }
}

/** Gives how many bytes the recovery decoded. */
function expectRecovered(reads) {
  const [killed, whole] = [record(reads, true), record(reads, false)]
  const rowCountOf = ({ db, sessionId }) => openSignals(db, sessionId).time.rowCount
  expect(rowCountOf(killed)).toBeLessThan(rowCountOf(whole))
  const push = vi.spyOn(LineCodec.prototype, 'push')
  endUnfinishedWork(killed.db)
  const decodedBytes = push.mock.calls.reduce((sum, [bytes]) => sum + bytes.length, 0)
  push.mockRestore()
  expect(contentsOf(killed)).toEqual(contentsOf(whole))
  const { status, durationS } = getSession(killed.db, killed.sessionId)
  expect([status, durationS]).toEqual(['interrupted', expect.closeTo(reads.at(-1)[0], 6)])
  const marks = listEvents(killed.db, { sessionId: killed.sessionId, which: 'marks', limit: 9 })
  expect(marks).toMatchObject([{ kind: 'gap', timeS: durationS }])
  return decodedBytes
}

const reads = (count, lineOf) => Array.from({ length: count }, (_, row) => [1 + row / 50, ...[lineOf(row)].flat()])

test('the rows that a new name holds back come back after a kill, with their words', () => {
  const stateOf = (row) => (row < 50 ? 'idle' : row < 97 ? 'busy' : 'done')
  expectRecovered(reads(100, (row) => `a:${row},state:${stateOf(row)}${row === 95 ? ',b:1' : ''}\n`))
})

test('so do those of a session that had stored none yet', () => {
  expectRecovered(reads(20, (row) => [`a:${row}\n`, row % 2 ? 'left' : 'right']))
})

test('so do the rows that waited for another device', () => {
  expectRecovered(reads(200, (row) => (row % 2 ? [`x:${row}\n`, 'left'] : [`x:${row},y:2\n`, 'right'])))
})

test('only the two ends of a long session are decoded for it, and its summaries stay right', () => {
  const count = 6 * 4096 + 3
  const long = reads(
    count,
    (row) => `distance_to_the_wall:${row},speed_of_the_wheel:7${row === count - 9 ? ',b:1' : ''}\n`,
  )
  expect(expectRecovered(long)).toBeLessThan(250_000)
})
