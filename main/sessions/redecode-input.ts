import { chooseDevice, type RecordedDevice } from '../../core/sessions/devices'
import type { Channel } from '../../core/signals/channel'
import { createCodec } from '../../core/wire/codecs'
import { type ChannelSettings, withSettings } from '../../core/wire/settings'
import type { StoredInput } from '../../core/wire/stored-input'
import { receivedIn, type Traffic, TRAFFIC_BYTES } from '../../core/wire/traffic'
import { COMMAND_CHANNELS } from '../../core/wire/wheel-speeds'
import type { Database } from '../../db/connection'
import { decodeStored } from '../../db/decode-stored'
import { getRecordedDevices } from '../../db/decodings'
import { readTraffic } from '../../db/raw-chunks'
import { getSession } from '../../db/sessions'

const SAMPLE_BYTES = 16 * 1024

function firstTraffic(db: Database, sessionId: string, device: string): Traffic {
  const traffic: Traffic = []
  let length = 0
  for (const { direction, bytes } of readTraffic(db, sessionId, device)) {
    // A copy, since a view would take its whole chunk to the window.
    traffic.push({ direction, bytes: Uint8Array.from(bytes.subarray(0, TRAFFIC_BYTES - length)) })
    if ((length += bytes.length) >= TRAFFIC_BYTES) break
  }
  return traffic
}

function wholeLines(traffic: Traffic): string[] {
  return Buffer.from(receivedIn(traffic))
    .toString('utf8', 0, SAMPLE_BYTES)
    .split(/[\r\n]/)
    .slice(0, -1)
    .filter((line) => line.trim() !== '')
}

/** Adds to `settings` whatever makes `source` come out as it is stored. */
function asStored(source: Channel, stored: Channel, settings: ChannelSettings | undefined): ChannelSettings[] {
  const { unit, role } = withSettings(source, settings)
  const changed = {
    ...(stored.unit !== unit && { unit: stored.unit }),
    ...(stored.role !== role && { role: stored.role }),
  }
  return Object.keys(changed).length > 0 ? [{ source: source.name, ...settings, ...changed }] : []
}

function inForce(
  db: Database,
  sessionId: string,
  recorded: RecordedDevice,
): Pick<StoredInput, 'decoding' | 'channels'> {
  const { decoding } = recorded
  const codec = createCodec(decoding)
  decodeStored(db, sessionId, codec, recorded.name).next()
  const sampled = new Map(codec.handOver(0).decoding.channels.map((channel) => [channel.name, channel]))
  const settings = new Map(decoding.settings.channels.map((each) => [each.source, each]))
  const sourceNames = new Map(decoding.settings.channels.map(({ name, source }) => [name, source]))
  const channels = getSession(db, sessionId)
    .channels.filter(({ device = '' }) => device === recorded.name)
    .map((stored) => ({ ...stored, name: stored.ownName ?? stored.name }))
    .filter(({ name }) => !COMMAND_CHANNELS.includes(name))
    .map((stored) => {
      const name = sourceNames.get(stored.name) ?? stored.name
      const source = sampled.get(name) ?? { name, kind: stored.kind, unit: '', role: 'sensor' }
      for (const changed of asStored(source, stored, settings.get(name))) settings.set(name, changed)
      return source
    })
  return { decoding: { ...decoding, settings: { ...decoding.settings, channels: [...settings.values()] } }, channels }
}

/** Their settings include the units and roles that were changed after recording. */
export function devicesInForce(db: Database, sessionId: string): RecordedDevice[] {
  return getRecordedDevices(db, sessionId).map((each) => ({ ...each, decoding: inForce(db, sessionId, each).decoding }))
}

/** `of` names one of several devices. */
export function storedInput(db: Database, { sessionId, of }: { sessionId: string; of?: string }): StoredInput {
  const devices = getRecordedDevices(db, sessionId)
  const name = chooseDevice(getSession(db, sessionId), of)
  const traffic = firstTraffic(db, sessionId, name)
  const recorded = devices.find((each) => each.name === name)!
  return { ...inForce(db, sessionId, recorded), lines: wholeLines(traffic), traffic }
}
