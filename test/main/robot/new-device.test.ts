import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { robotProfile } from '../../../core/robot/profile'
import { CODECS, createCodec } from '../../../core/wire/codecs'
import { openForReading } from '../../../db/connection'
import { getDecoding } from '../../../db/decodings'
import { openSignals } from '../../../db/signals'
import { findProfile, saveProfile } from '../../../main/robot/profiles'
import { Stations } from '../../../main/robot/stations'
import { LiveBuffer } from '../../../main/sessions/live-buffer'
import { storedInput } from '../../../main/sessions/redecode-input'
import { decodeStored } from '../../../db/decode-stored'
import { gather } from '../../core/wire/decode'
import { openLab, scratchFolder } from '../../support/lab'
import { NO_PTY, openPty } from '../../support/pty'

const until = (check) => vi.waitFor(check, { timeout: 10_000, interval: 5 })
const profileFor = (codec) => robotProfile.parse({ id: crypto.randomUUID(), name: 'Probe', device: { codec } })
const CHANNELS = ['register', 'value'].map((name) => ({ name, kind: 'number', unit: '', role: 'sensor' }))

/** A polled device. Asked for register A or B, it answers with one byte that does not say which it was. */
class ProbeCodec {
  counts = { rows: 0, samples: 0, invalid: 0, rejected: 0, dropped: 0 }
  rows = []
  events = []
  offset = 0
  constructor(decoding) {
    this.decoding = decoding
    this.asked = decoding.asked
  }
  takeRequest = () => (this.asked ? undefined : Buffer.from(this.counts.rows % 2 ? 'B' : 'A'))
  pushSent = ([register]) => (this.asked = register)
  push(bytes, timeS) {
    for (const value of bytes) this.rows.push([timeS, this.offset++, this.asked, value])
    this.counts.samples = 2 * (this.counts.rows += bytes.length)
    this.asked = undefined
  }
  reopen(timeS, nowS, text) {
    this.asked = undefined
    this.events.push({ kind: 'gap', timeS, durationS: nowS - timeS, text, count: 1 })
  }
  drain() {
    const rows = this.rows.splice(0)
    const [timesS, byteOffsets, ...columns] = [0, 1, 2, 3].map((at) => Float64Array.from(rows, (row) => row[at]))
    return { channels: CHANNELS, timesS, byteOffsets, columns, words: [], events: this.events.splice(0) }
  }
  finish = () => this.drain()
  handOver = () => ({
    decoding: { ...this.decoding, channels: CHANNELS, asked: this.asked },
    unfinished: new Uint8Array(),
  })
}

test.skipIf(NO_PTY)('a codec and its line in the table poll, show, record and decode again a new device', async () => {
  CODECS.probe = ProbeCodec
  onTestFinished(() => void delete CODECS.probe)
  const [lab, live, dir] = [await openLab(), new LiveBuffer(), scratchFolder()]
  const path = join(dir, 'port')
  let pty = await openPty(path)
  const stations = new Stations(live)
  onTestFinished(() => stations.disconnect().then(() => pty.close()))
  const answer = async (requests, value) => {
    await until(() => expect(pty.received()).toBe(requests))
    await pty.write(Uint8Array.of(value))
  }

  await saveProfile(dir, profileFor('probe'))
  await stations.connect({ kind: 'serial', path, baud: 9600 }, await findProfile(dir, 'Probe'))
  await until(() => expect(pty.received()).toBe('A'))
  const { sessionId } = await stations.startRecording(lab)
  await answer('A', 0xff)
  await answer('AB', 0x0a)
  await until(() => expect(pty.received()).toBe('ABA'))
  await pty.close()
  pty = await openPty(path)
  await answer('A', 0)
  await until(() => expect(live.signals().time.rowCount).toBe(3))
  expect([...live.signals().series('value').slice(0, 3)]).toEqual([255, 10, 0])
  await stations.disconnect()

  const db = openForReading(lab.path)
  onTestFinished(() => void db.close())
  const stored = openSignals(db, sessionId)
  expect(CHANNELS.map(({ name }) => [...stored.series(name).slice(0, 3)])).toEqual([
    [65, 66, 65],
    [255, 10, 0],
  ])
  const again = gather([...decodeStored(db, sessionId, createCodec(getDecoding(db, sessionId)))])
  expect(again.rows).toEqual([
    { register: 65, value: 255 },
    { register: 66, value: 10 },
    { register: 65, value: 0 },
  ])
  expect(again.timesS).toEqual([...stored.time.slice(0, 3)])
  expect(again.events).toMatchObject([{ kind: 'gap' }])
  expect(storedInput(db, { sessionId }).channels).toEqual(CHANNELS)
})

test('a profile that names an unknown codec is neither saved nor has its port opened', async () => {
  const openPort = vi.fn()
  const profile = profileFor('constructor')
  const connecting = new Stations(undefined, openPort).connect({ kind: 'serial', path: 'COM3', baud: 9600 }, profile)
  await expect(connecting).rejects.toThrow('has no codec “constructor”')
  expect(openPort).not.toHaveBeenCalled()
  await expect(saveProfile(scratchFolder(), profile)).rejects.toMatchObject({ code: 'unknown-codec' })
})
