import { z } from 'zod'
import type { Channel } from '../signals/channel'
import type { Decoding } from '../wire/decoder'
import { decodeSettings } from '../wire/profile'
import { id, returning } from './contract'
import type { Session } from './sessions'

/** What a person needs in order to choose other settings for a stored session. */
export interface DecodingOffer {
  /** Its settings include the units and roles that were changed after recording. */
  decoding: Decoding
  /** The first lines received. */
  lines: string[]
  /** As the board sent them. */
  channels: Channel[]
}

export const decodingCalls = {
  'decoding.offer': returning<DecodingOffer>()(z.object({ sessionId: id })),
  'decoding.apply': returning<Session>()(z.object({ sessionId: id, settings: decodeSettings })),
}
