import { z } from 'zod'
import { type Behaviour, behaviourSchema, faultOfBehaviour } from '../../behaviours/behaviour'
import type { StoredBehaviour } from '../../behaviours/stored-behaviour'
import { OaklingError, toProblem } from '../../errors'
import { id, name } from '../../fields'
import { MAX_NEAR_LIMIT_CM } from '../../perform/request'
import { MAX_WHEEL_SPEED_CM_PER_S } from '../../robot/driving'
import { DEFAULT_NEAR_LIMIT_CM } from '../../robot/guard'
import { namedCommand } from '../../robot/profile'
import { simulation } from '../../simulator/simulation'
import { MAX_TRIAL_STEPS } from '../world'
import { conditionName } from './conditions'

/** The one fact that nobody chooses: the last action was cut short, or could not begin. */
export const BLOCKED = 'blocked'
export const NEED_KEYS = [...'123456789']
const MAX_CHOSEN = 24

const speed = z.number().min(-MAX_WHEEL_SPEED_CM_PER_S).max(MAX_WHEEL_SPEED_CM_PER_S)
const isDistinct = (names: string[]): boolean => new Set(names).size === names.length

const condition = name
  .transform((typed, context) => {
    try {
      return conditionName(typed)
    } catch (error) {
      context.addIssue({ code: 'custom', message: toProblem(error).message.replace(/\.$/, '') })
      return z.NEVER
    }
  })
  .pipe(name)

/** The copy serves where the lab has no behaviour of that id, and its name is the action's. */
const chosenBehaviour = z.object({
  id,
  behaviour: behaviourSchema.refine((each) => !faultOfBehaviour(each), 'A behaviour is damaged'),
})

const need = z.object({
  name,
  rise: z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('time'), fullAfterS: z.number().positive() }),
    z
      .object({ kind: z.literal('channel'), channel: z.string().min(1), noneAt: z.number(), fullAt: z.number() })
      .refine(({ noneAt, fullAt }) => noneAt !== fullAt, 'A need’s levels 0 and 1 must be at different readings'),
  ]),
  metBy: z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('concept'), name }),
    z.object({ kind: z.literal('condition'), name: condition }),
    z.object({ kind: z.literal('key'), key: z.enum(NEED_KEYS) }),
  ]),
})

/** Concepts go by name, so that each run uses their latest versions. */
export const robotSetup = z
  .object({
    facts: z.array(name).max(MAX_CHOSEN).default([]),
    conditions: z.array(condition).max(MAX_CHOSEN, `A memory can have at most ${MAX_CHOSEN} conditions`).default([]),
    behaviours: z.array(chosenBehaviour).max(MAX_CHOSEN).default([]),
    commands: z.array(namedCommand.extend({ leftCmPerS: speed, rightCmPerS: speed })).max(MAX_CHOSEN),
    /** Command concepts. */
    performed: z.array(name).max(MAX_CHOSEN).default([]),
    /** Each name here whose labels have been renamed since, with their present name. Experiences keep the first. */
    renamed: z.array(z.tuple([name, name])).optional(),
    needs: z.array(need).min(1, 'Add a need').max(NEED_KEYS.length),
    nearLimitCm: z.number().min(0).max(MAX_NEAR_LIMIT_CM).default(DEFAULT_NEAR_LIMIT_CM),
    /** How long the robot stands after an action, before it looks. */
    pauseS: z.number().min(0).max(30).default(0.2),
    /** A named command is given again until a fact changes, up to this many times in all. */
    maxRepeats: z.int().min(1).max(100).default(5),
    maxSteps: z.int().min(1).max(MAX_TRIAL_STEPS).default(200),
    /** Where it is tested, and trained with no robot connected. Without one, on the rover in generated rooms. */
    simulation: simulation.optional(),
  })
  .refine((setup) => factsOf(setup).length > 0, 'Choose at least one fact')
  .refine((setup) => isDistinct(factsOf(setup)), 'Two facts are the same')
  .refine((setup) => actionsOf(setup).length > 0, 'Choose at least one action')
  .refine((setup) => isDistinct(actionsOf(setup)), 'Two actions have the same name')
  .refine(({ needs }) => isDistinct(needs.map((each) => each.name)), 'Two needs have the same name')

export type RobotSetup = z.output<typeof robotSetup>
export type RobotNeed = z.output<typeof need>

/** Recorded sessions to learn from. With `labels`, a fact holds where a positive label of its name lies. */
export const recordedSource = z.object({
  sessionIds: z.array(id).min(1, 'Choose at least one session').max(1000),
  factsFrom: z.enum(['labels', 'concepts']),
})
export type RecordedSource = z.output<typeof recordedSource>

export function actionsOf(setup: {
  behaviours: { behaviour: Behaviour }[]
  commands: { name: string }[]
  performed: string[]
}): string[] {
  const named = [...setup.behaviours.map(({ behaviour }) => behaviour), ...setup.commands]
  return [...named.map((each) => each.name), ...setup.performed]
}

export function factsOf({ facts, conditions }: { facts: string[]; conditions: string[] }): string[] {
  return [...facts, ...conditions]
}

/** The conditions whose truth the world reads: its facts, and what meets its needs. */
export function watchedConditions({ conditions, needs }: RobotSetup): string[] {
  return [...new Set([...conditions, ...needs.flatMap(({ metBy }) => (metBy.kind === 'condition' ? metBy.name : []))])]
}

/** With the lab's latest version of each behaviour, under the name that the memory knows it by. */
export function withLatest(setup: RobotSetup, stored: StoredBehaviour[]): RobotSetup {
  const behaviours = setup.behaviours.map(({ id, behaviour }) => {
    const latest = stored.find((each) => each.id === id)?.behaviour ?? behaviour
    return { id, behaviour: { ...latest, name: behaviour.name } }
  })
  return { ...setup, behaviours }
}

/** The concepts whose truth the world reads: its facts, and what meets its needs. */
export function watchedNames({ facts, needs }: RobotSetup): string[] {
  return [...new Set([...facts, ...needs.flatMap(({ metBy }) => (metBy.kind === 'concept' ? [metBy.name] : []))])]
}

/** What the lab now calls one of a world's facts or performed concepts. */
export function presentName({ renamed = [] }: RobotSetup, own: string): string {
  return renamed.find(([first]) => first === own)?.[1] ?? own
}

/** Null where the world does not use the name. */
export function withRenaming(setup: RobotSetup, from: string, to: string): RobotSetup | null {
  const names = [...new Set([...watchedNames(setup), ...setup.performed])]
  if (!names.some((own) => presentName(setup, own) === from)) return null
  const renamed = names.flatMap((own): [string, string][] => {
    const present = presentName(setup, own) === from ? to : presentName(setup, own)
    return present === own ? [] : [[own, present]]
  })
  return { ...setup, renamed }
}

/** No world file can begin so, since it has no such key. */
const TEXT_START = '{"robot":'

/** As a memory stores it, in the place of a world file's text. */
export function robotWorldText(setup: RobotSetup): string {
  return JSON.stringify({ robot: setup })
}

/** Null where the text is that of another kind of world. */
export function robotSetupIn(worldText: string | null): RobotSetup | null {
  if (!worldText?.startsWith(TEXT_START)) return null
  try {
    return robotSetup.parse((JSON.parse(worldText) as { robot: unknown }).robot)
  } catch {
    throw new OaklingError('bad-memory', 'The robot’s facts, actions and needs in this memory are damaged.')
  }
}
