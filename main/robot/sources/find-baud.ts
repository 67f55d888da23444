import { setTimeout as sleep } from 'node:timers/promises'
import { CANCELLED, OaklingError, type Problem } from '../../../core/errors'
import type { RobotProfile } from '../../../core/robot/profile'
import { COMMON_BAUDS, type Heard } from '../../../core/robot/status'
import { isSpokenBy, recognisePreset, tellingBytes } from '../../../core/wire/describing/recognise'
import { TRAFFIC_BYTES } from '../../../core/wire/traffic'
import type { JobOptions } from '../../jobs/job'
import { SerialSource } from './serial-source'

/** Enough for three lines from a board that prints one a second. */
const LISTEN_MS = 3200
/** Opening the port resets many boards, which are then silent for this long. */
const BOOT_MS = 2000
/** Bytes from before a change of rate may still be on their way. */
const SETTLE_MS = 60
const POLL_MS = 20
const MIN_TEXT_BYTES = 6
/** A wrong rate gives a printable byte less than half of the time, so it hardly ever gives this many in a row. */
const SURE_TEXT_BYTES = 32
const SURE_NOISE_BYTES = 24
/** What is no text may be frames, of which a slow device needs this long to send a few more. */
const FRAMES_MS = 1100

/** A control character other than the tab, a line end and a terminal's escape, or invalid UTF-8. */
// eslint-disable-next-line no-control-regex
const NOISE = /[\x00-\x08\x0b\x0c\x0e-\x1a\x1c-\x1f\x7f\ufffd]/g

/** Judges by the clean text since the last noise, so that a cut first character or a boot message does no harm. */
function judge(bytes: Buffer): { textBytes: number; noiseBytes: number } {
  const pieces = new TextDecoder().decode(bytes, { stream: true }).split(NOISE)
  const clean = pieces[pieces.length - 1]
  const hasWholeLine = /[\r\n][^\r\n]*\w[^\r\n]*[\r\n]/.test(clean.slice(-1024))
  return { textBytes: hasWholeLine ? clean.length : 0, noiseBytes: pieces.length - 1 }
}

/**
 * Listens at each common rate until one gives what the profile describes or, without a description, lines of text or
 * the stream of a preset. It opens the port once, and sends nothing.
 */
export async function findBaud(
  path: string,
  profile: RobotProfile | null,
  { signal, onProgress }: JobOptions,
): Promise<Heard> {
  const device = profile?.device
  if (device?.poll || device?.servos) {
    const remedy = `Enter its baud rate${device.baud ? `, which is usually ${device.baud}` : ''}, and press Connect.`
    throw new OaklingError(
      'baud-not-found',
      `${device.name} sends data only when polled, so its baud rate cannot be detected.`,
      remedy,
    )
  }
  const described = device?.frame || device?.codec ? device : undefined
  const bauds = [...new Set([device?.baud ?? COMMON_BAUDS[0], ...COMMON_BAUDS])]
  const source = await SerialSource.open(path, bauds[0], profile ?? {})
  const bootedAtMs = performance.now() + BOOT_MS
  let heard = Buffer.alloc(0)
  let wasAnythingHeard = false
  let loss: Problem | undefined
  source.listen({
    onBytes: (bytes) => {
      heard = Buffer.concat([heard, bytes]).subarray(-TRAFFIC_BYTES)
      wasAnythingHeard = true
    },
    onLost: (problem) => (loss = problem),
  })

  async function pause(durationMs: number): Promise<void> {
    await sleep(durationMs)
    if (signal?.aborted) throw new OaklingError(CANCELLED, 'Cancelled.')
    if (loss) throw new OaklingError(loss.code, loss.message, 'Plug the board in, and try again.')
  }

  async function listen(baud: number): Promise<Heard | undefined> {
    let endMs = Math.max(performance.now(), bootedAtMs) + LISTEN_MS
    await pause(SETTLE_MS)
    heard = Buffer.alloc(0)
    for (;;) {
      await pause(POLL_MS)
      if (described && isSpokenBy(described, heard)) return { baud }
      const preset = described ? undefined : recognisePreset(heard)
      // A profile of the person's own may read a receiver's sentences with templates.
      if (preset && !(profile && preset === 'nmea')) return { baud, preset }
      const { textBytes, noiseBytes } = judge(heard)
      const nowMs = performance.now()
      if (!described && textBytes >= (nowMs > endMs ? MIN_TEXT_BYTES : SURE_TEXT_BYTES)) return { baud }
      if (nowMs > endMs) return undefined
      // A boot loader may print at a rate of its own.
      if (textBytes > 0 || noiseBytes < SURE_NOISE_BYTES || nowMs < bootedAtMs) continue
      if (heard.length >= tellingBytes(described)) return undefined
      if (!described) endMs = Math.min(endMs, nowMs + FRAMES_MS)
    }
  }

  try {
    for (const [index, baud] of bauds.entries()) {
      onProgress?.(index / bauds.length)
      const found = (await source.setBaud(baud)) && (await listen(baud))
      if (found) return found
    }
  } finally {
    await source.close()
  }
  const wanted = described ? `valid data from ${described.name}` : 'lines of text, or data that matches a preset,'
  throw new OaklingError(
    'baud-not-found',
    wasAnythingHeard ? `No common baud rate gives ${wanted} on ${path}.` : `No data arrived on ${path}.`,
    'Check that the device sends without being asked, and look up its rate in its sketch or its manual.',
  )
}
