import { isDeepStrictEqual } from 'node:util'
import { OaklingError } from '../../core/errors'
import { chooseDevice, sessionDecoding } from '../../core/sessions/devices'
import type { Session } from '../../core/sessions/session'
import type { Decoding } from '../../core/wire/codec'
import { codecFor } from '../../core/wire/codecs'
import type { Device } from '../../core/wire/description/device'
import { faultOfDevice } from '../../core/wire/description/device-faults'
import { faultOfSettings } from '../../core/wire/lines/settings-faults'
import type { DecodeSettings } from '../../core/wire/settings'
import type { JobOptions } from '../jobs/job'
import type { Lab } from '../lab/lab'
import { runJob } from '../lab/run-job'

export interface RedecodeOptions extends JobOptions {
  /** Which of several devices. The others are decoded as before. */
  of?: string | undefined
  /** In place of the description that it has. Null reads the bytes as lines. */
  device?: Device | null | undefined
}

/** What one description has settled, such as its channels, means nothing to another. */
function describedAs(decoding: Decoding, device: Device | null | undefined): Decoding {
  if (device === undefined || isDeepStrictEqual(JSON.parse(JSON.stringify(device)), decoding.device ?? null))
    return decoding
  const { settings, driving, rangeSensors } = decoding
  return { device, settings, driving, rangeSensors, channels: [], cutBeforeS: Number.MAX_VALUE }
}

/** The new rows gather in a hidden session, so a failure, a cancel or a kill changes nothing. */
export async function redecodeSession(
  lab: Lab,
  sessionId: string,
  settings: DecodeSettings,
  { of, device, ...options }: RedecodeOptions = {},
): Promise<Session> {
  const fault = faultOfSettings(settings) ?? (device && faultOfDevice(device)?.message)
  if (fault) throw new OaklingError('decode-settings', fault, 'Correct the settings and try again.')
  codecFor(device)
  const session = await lab.read('sessions.get', sessionId)
  const before = await lab.read('decoding.inForce', sessionId)
  const chosen = chooseDevice(session, of)
  const devices = before.map(({ name, decoding }) => ({
    name,
    decoding: name === chosen ? { ...describedAs(decoding, device), settings } : decoding,
  }))
  const hidden = { name: `Rows of ${sessionId}`, source: session.source, startedAt: null }
  await lab.allOrNothing(async () => {
    const rowsId = await lab.write('sessions.begin', {
      ...hidden,
      decoding: sessionDecoding(devices),
      status: 'importing',
    })
    try {
      await runJob(lab, 'redecode', { sessionId, rowsId, devices, chosen }, options)
      await lab.write('sessions.adoptRows', { sessionId, rowsId })
    } catch (error) {
      // Where even this fails, the next opening of the lab clears the hidden session away.
      await lab.write('sessions.abandon', { sessionId: rowsId }).catch(() => undefined)
      throw error
    }
  })
  // A write reports only one subject.
  for (const subject of ['labels', 'samples'] as const) lab.emit('changed', subject)
  return lab.read('sessions.get', sessionId)
}
