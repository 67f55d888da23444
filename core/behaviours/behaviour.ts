import { z } from 'zod'
import { name } from '../fields'
import { MAX_CHANNELS } from '../signals/channel'
import { formulaInputs, formulaSchema } from '../signals/formula'
import { readVersioned } from '../versioned-json'

export const BEHAVIOUR_FORMAT = 'oakling-behaviour'
export const BEHAVIOUR_FORMAT_VERSION = 2
export const MAX_STATES = 200
export const MAX_STATE_S = 3600
export const [MAX_CONDITIONS, MAX_TERMS] = [40, 12]

const channelShape = {
  name: z.string().min(1),
  unit: z.string(),
  /** The range that it was shown. */
  low: z.number(),
  high: z.number(),
}

const input = z.object({
  ...channelShape,
  /** A reading stands for this long while no other comes. */
  holdS: z.number().positive(),
  /** What it reads after that, for a sensor that was often silent in the demonstrations, as a sonar is with nothing in range. */
  whenSilent: z.number().optional(),
})

const output = z.object({
  ...channelShape,
  /** What stops it. Null for a position, which stays as it is. */
  rest: z.number().nullable(),
  /** The laws give its change in a second, from `low` to `high`, as for a head that turns toward what it sees. */
  rate: z.object({ start: z.number(), low: z.number(), high: z.number() }).optional(),
})

const condition = z.object({ formula: formulaSchema, is: z.enum(['at most', 'above']), value: z.number() })

/** Adds `gain × (formula − centre)` to each output, with the formula kept from `low` to `high`. */
const term = z.object({
  formula: formulaSchema,
  centre: z.number(),
  low: z.number(),
  high: z.number(),
  gains: z.array(z.number()),
})

const state = z.object({
  name,
  /** It can only follow the state at this place. */
  after: z.int().min(0).optional(),
  /** All must hold for it to begin. */
  when: z.array(condition).max(MAX_CONDITIONS),
  /** Once begun it goes on for this long, and then until `until` holds. Without them it is chosen anew at each row. */
  lastsS: z.number().positive().max(MAX_STATE_S).optional(),
  until: condition.optional(),
  /** Its law: a value for each output, and what is added to those. */
  base: z.array(z.number()),
  terms: z.array(term).max(MAX_TERMS),
})

export const behaviourSchema = z.object({
  format: z.literal(BEHAVIOUR_FORMAT),
  formatVersion: z.literal(BEHAVIOUR_FORMAT_VERSION),
  name,
  inputs: z.array(input).max(MAX_CHANNELS),
  outputs: z.array(output).min(1).max(MAX_CHANNELS),
  /** The places of the outputs that are the wheels' speeds, where that is known. */
  wheels: z.object({ left: z.int().min(0), right: z.int().min(0) }).optional(),
  /** The first whose conditions hold is taken. The last has none. */
  states: z.array(state).min(1).max(MAX_STATES),
  /** The inputs at the start of each demonstration. */
  starts: z.array(z.array(z.number())).default([]),
  /** Sensors that it was shown but does not read, each with its own starts. An edit may take them up. */
  spareInputs: z
    .array(input.extend({ starts: z.array(z.number()) }))
    .max(MAX_CHANNELS)
    .optional(),
  /** What it was learned from and what was left out, in sentences for the user. */
  notes: z.array(z.string()).default([]),
})

export type Behaviour = z.output<typeof behaviourSchema>
export type BehaviourInput = z.output<typeof input>
export type BehaviourOutput = z.output<typeof output>
export type Condition = z.output<typeof condition>
export type Term = z.output<typeof term>
export type State = z.output<typeof state>

/** An output as the laws set it. */
export function asInLaws(output: BehaviourOutput): BehaviourOutput {
  const { name, unit, rate } = output
  return rate ? { name, unit: `${unit}/s`, low: rate.low, high: rate.high, rest: 0 } : output
}

/** The inputs that some states read, each once. */
export function namesReadBy(states: State[]): Set<string> {
  const parts = states.flatMap(({ when, until, terms }) => [...when, ...(until ? [until] : []), ...terms])
  return new Set(parts.flatMap(({ formula }) => formulaInputs(formula)))
}

/** Why its parts do not fit together, as the end of a sentence. */
export function faultOfBehaviour(behaviour: Behaviour): string | undefined {
  const { inputs, outputs, states, wheels, starts, spareInputs = [] } = behaviour
  const channels = [...inputs, ...spareInputs, ...outputs]
  const unknown = [...namesReadBy(states)].find((read) => !inputs.some((each) => each.name === read))
  const terms = states.flatMap((each) => each.terms)
  const last = states.at(-1)!
  if (unknown !== undefined) return `a formula reads "${unknown}", which is not among its inputs`
  if (new Set(channels.map((each) => each.name)).size < channels.length) return 'two of its channels have one name'
  if ([...channels, ...outputs.map(asInLaws), ...terms].some(({ low, high }) => low > high))
    return 'a range ends before it starts'
  if (
    [...states.map(({ base }) => base), ...terms.map(({ gains }) => gains)].some(
      ({ length }) => length !== outputs.length,
    )
  )
    return 'a state does not have one number for each output'
  if (
    starts.some(({ length }) => length !== inputs.length) ||
    spareInputs.some((each) => each.starts.length !== starts.length)
  )
    return 'a start does not have one number for each input'
  if (wheels && (wheels.left === wheels.right || Math.max(wheels.left, wheels.right) >= outputs.length))
    return 'its wheels are not two of its outputs'
  if (wheels && (outputs[wheels.left].rate || outputs[wheels.right].rate)) return 'a wheel is set by its rate of change'
  if (states.some(({ after = 0 }) => after >= states.length)) return 'a state follows one that is not there'
  return last.when.length > 0 || last.after !== undefined ? 'its last state must have no condition' : undefined
}

export function behaviourToJson(behaviour: Behaviour): string {
  return `${JSON.stringify(behaviour, null, 2)}\n`
}

/** Reads and checks a behaviour file's text. `source` names the file in messages. */
export function behaviourFromJson(text: string, source: string): Behaviour {
  const kind = {
    noun: 'behaviour',
    format: BEHAVIOUR_FORMAT,
    newestVersion: BEHAVIOUR_FORMAT_VERSION,
    schema: behaviourSchema,
  }
  return readVersioned(
    { ...kind, faultOf: faultOfBehaviour, remedy: 'Write one with oakling imitate --out.' },
    text,
    source,
  )
}
