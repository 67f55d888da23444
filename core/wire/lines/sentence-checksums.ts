import { hasXorChecksum } from '../description/checksums'
import type { LineContext } from './forms/line-reader'

const SENTENCE = /^\$(.*)\*([\dA-Fa-f]{2})$/
/** Another kind of checksum equals the XOR in one line of 256, so a single match shows nothing. */
const SURE_LEAD = 2
/** After this many failures in a row, the board is taken to have changed its checksum. */
const MAX_LEAD = 64

/** Judges a line such as `$IMU,1,2*52` by its XOR checksum, once the board's earlier lines show that it sends that kind. */
export function checkSentence(text: string, context: LineContext): 'no-checksum' | 'accepted' | 'damaged' {
  const [, body, checksum] = SENTENCE.exec(text) ?? []
  if (body === undefined) return 'no-checksum'
  const matches = hasXorChecksum(body, checksum)
  const lead = context.checksumLead ?? 0
  context.checksumLead = Math.max(-SURE_LEAD, Math.min(lead + (matches ? 1 : -1), MAX_LEAD))
  return matches || lead < SURE_LEAD ? 'accepted' : 'damaged'
}
