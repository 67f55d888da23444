import { z } from 'zod'
import { name } from '../fields'
import { MAX_STATE_S } from './behaviour'

/** Products of such numbers are still finite in the C export's floats. */
const LARGEST = 1e12
const RANGE = 'A number must be between -1e12 and 1e12'
const DURATION = `A state can last for more than 0 s and at most ${MAX_STATE_S} s`

const place = z.int().min(0)
const number = z.number().min(-LARGEST, RANGE).max(LARGEST, RANGE)
/** `sensor` is a formula as it is typed. */
const condition = z.object({ sensor: z.string(), is: z.enum(['at most', 'above']), value: number })
const ofState = <Kind extends string, Shape extends z.ZodRawShape>(
  kind: Kind,
  shape: Shape,
): z.ZodObject<{ kind: z.ZodLiteral<Kind>; state: typeof place } & Shape> =>
  z.object({ kind: z.literal(kind), state: place, ...shape })

/** One change of the state at the place `state`. `control` is a place in `controlsOf`. */
export const behaviourEdit = z.discriminatedUnion('kind', [
  /** Puts a state that stands still before that one. */
  ofState('add-state', { name, condition }),
  ofState('remove-state', {}),
  ofState('move-state', { to: place }),
  ofState('name', { name }),
  ofState('after', { after: place.nullable() }),
  /** One past the last adds a condition, and null removes it. */
  ofState('condition', { at: place, condition: condition.nullable() }),
  ofState('move-condition', { at: place, to: place }),
  ofState('lasts', { lastsS: z.number().positive(DURATION).max(MAX_STATE_S, DURATION).nullable() }),
  ofState('until', { condition: condition.nullable() }),
  ofState('base', { control: place, value: number }),
  ofState('add-term', { sensor: z.string() }),
  ofState('remove-term', { at: place }),
  ofState('gain', { at: place, control: place, value: number }),
  ofState('term', { at: place, part: z.enum(['centre', 'low', 'high']), value: number }),
])

export type BehaviourEdit = z.output<typeof behaviourEdit>
export type TypedCondition = z.output<typeof condition>
