import { OaklingError } from '../../../errors'
import type { Checksum } from '../../description/checksums'
import { type Cut, fixedCuts, lengthCuts, slipEscapesIn, spacedCuts, wrappedCut } from './cuts'
import { everyCrc8, findChecksum, usualTrials } from './find-checksum'
import { type Outline, outlineOf, steadyByte } from './outline'

/** Without FD to FF, which are as often the high byte of a small negative reading. */
const USUAL_SYNC_BYTES = [0xaa, 0x55, 0xa5, 0x5a, 0x7e, 0xfa, 0xab, 0xb5, 0xef]
/** Trying every polynomial is slow, so only the likeliest cuts get it, and only so many bytes of frames. */
const [SEARCHED_CUTS, SEARCHED_BYTES] = [8, 1200]

const meanBytes = ({ frames }: Cut): number => frames.reduce((count, { length }) => count + length, 0) / frames.length

/** How much the start of its frames looks like sync bytes, and not like a reading that stands still. */
function syncScore({ frames, length }: Cut): number {
  const [first = 0, second = 0] = [0, 1].map((at) => steadyByte(frames, at))
  const scoreOf = (byte: number): number => (USUAL_SYNC_BYTES.includes(byte) ? 4 : byte >= 0x10 ? 2 : Math.sign(byte))
  return 1.5 * scoreOf(first) + scoreOf(second) + (length?.at ?? 0)
}

/** The likeliest first. A run of several frames repeats as well as one does, so the shorter is the likelier. */
function cutsOf(bytes: Uint8Array): Cut[] {
  const fixed = fixedCuts(bytes)
  const sizes = new Set(fixed.map(({ frames }) => frames[0].length))
  const plain = [
    ...lengthCuts(bytes),
    ...fixed,
    ...spacedCuts(bytes).filter(({ frames }) => !sizes.has(frames[0].length)),
  ]
    .map((cut) => ({ cut, rank: Math.log(meanBytes(cut)) - syncScore(cut) / 100 }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ cut }) => cut)
  const slip = wrappedCut(bytes, 'slip')
  const isSlipLikely = slipEscapesIn(bytes) > 0 || plain.length === 0 || plain[0].frames[0][0] === 0xc0
  return [...wrappedCut(bytes, 'cobs'), ...(isSlipLikely ? [...slip, ...plain] : [...plain, ...slip])]
}

function withChecksum(cuts: Cut[]): { cut: Cut; checksum: Checksum } | undefined {
  const searched = cuts.slice(0, SEARCHED_CUTS).filter((cut) => meanBytes(cut) <= SEARCHED_BYTES)
  for (const [tried, makeTrials] of [
    [cuts, usualTrials],
    [searched, everyCrc8],
  ] as const) {
    const trials = makeTrials()
    for (const cut of tried) {
      const checksum = findChecksum(cut.frames, trials)
      if (checksum) return { cut, checksum }
    }
  }
  return undefined
}

/** Works out what lies around the payloads in a stream of frames, or throws why it cannot. */
export function suggestOutline(bytes: Uint8Array): Outline {
  const refusal = (message: string, remedy: string): OaklingError => new OaklingError('no-suggestion', message, remedy)
  if (bytes.length === 0) throw refusal('No bytes have arrived yet.', 'Connect to the device first.')
  if (/^[\t -~]*(?:[\r\n][\t -~]*)+$/.test(new TextDecoder().decode(bytes.subarray(-1024))))
    throw refusal(
      'These bytes are lines of text.',
      'They need no frame format. The Decoding tab shows the values read from them.',
    )
  const cuts = cutsOf(bytes)
  if (cuts.length === 0)
    throw refusal(
      'No repeating frame was found in these bytes.',
      'Check the baud rate, or wait for more bytes and try again.',
    )
  const { cut, checksum } = withChecksum(cuts) ?? { cut: cuts[0] }
  return outlineOf(cut, checksum)
}
