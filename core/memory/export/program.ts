import type { Behaviour } from '../../behaviours/behaviour'
import { wheelsOf } from '../../behaviours/on-robot'
import { OaklingError } from '../../errors'
import type { NamedCommand } from '../../robot/profile'
import { type Formula, input } from '../../signals/formula'
import { simulatedChassis } from '../../simulator/chassis'
import { listed } from '../../wording'
import { channelsOf, type Condition, parseCondition } from '../../worlds/robot/conditions'
import { actionsOf, BLOCKED, factsOf, type RobotNeed, type RobotSetup } from '../../worlds/robot/setup'
import { possibleFacts } from '../../worlds/robot/vocabulary'
import { situationOf } from '../acting/agent'
import { decide } from '../acting/decide'
import { freshMind } from '../acting/mind'
import type { Memory } from '../memory'

/** Each is a bit of a C `unsigned long`. */
const MAX_TESTS = 32
export const NO_ACTION = -1

/** A behaviour's wheel: its place among the outputs, and what turns it into cm/s. */
interface Wheel {
  place: number
  factor: number
}

/** What a frozen robot memory does, worked out ahead, so that exported code only looks it up. */
export interface Program {
  name: string
  /** Those that its facts and needs read, and after them the others that its behaviours do. */
  inputs: { name: string; unit: string }[]
  ownInputCount: number
  /** The facts, and after them what meets each of `needs`. */
  tests: Condition[]
  factCount: number
  /** Empty where it does the same whichever need presses. */
  needs: RobotNeed[]
  /** The actions are these, and then the commands. */
  behaviours: { behaviour: Behaviour; wheels: Wheel[] }[]
  commands: NamedCommand[]
  actionNames: string[]
  pauseS: number
  /** For the facts whose bits are set: the place of the action for each need, or for all. */
  rules: { bits: number; actions: number[] }[]
  /** What it does, for a comment. */
  lines: string[]
}

function refuse(message: string, remedy: string): never {
  throw new OaklingError('not-exported', message, remedy)
}

/** Whoever runs the code tells whether a concept holds or a key is down, as a reading of 1 or 0. */
const told = (name: string): Condition => ({ sign: '>', left: input(name), right: { kind: 'constant', value: 0.5 } })

function meeting({ metBy }: RobotNeed): Condition {
  if (metBy.kind === 'condition') return parseCondition(metBy.name)
  return told(metBy.kind === 'key' ? `key ${metBy.key}` : metBy.name)
}

function withWheels(behaviour: Behaviour): Program['behaviours'][number] {
  const speedsOf = wheelsOf(behaviour, { channels: [], drivenDevice: '', chassis: simulatedChassis() })
  const answers = behaviour.outputs.map((_, place) => speedsOf(behaviour.outputs.map((_, at) => Number(at === place))))
  const wheels = (['leftCmPerS', 'rightCmPerS'] as const).map((side) => {
    const place = answers.findIndex((speeds) => speeds[side] !== 0)
    return { place, factor: answers[place][side] }
  })
  return { behaviour, wheels }
}

/** What the agent performs for each need. Where it would only guess, a robot with no guard had better stand. */
function choicesAt(memory: Memory, setup: RobotSetup, facts: string[]): (string | undefined)[] {
  const actions = actionsOf(setup)
  return setup.needs.map(({ name }) => {
    const situation = situationOf(memory, { facts, actions, needs: { [name]: 1 } }, false)
    const { chosen, candidates, basis } = decide(memory, freshMind(null), situation)
    return chosen && basis !== 'guess' ? actions[candidates.indexOf(chosen)] : undefined
  })
}

function inputsOf(own: string[], behaviours: Behaviour[]): Program['inputs'] {
  const units = new Map(own.map((name) => [name, '']))
  for (const { name, unit } of behaviours.flatMap(({ inputs }) => inputs)) {
    if (unit && units.get(name) && units.get(name) !== unit)
      refuse(`Its behaviours read "${name}" in different units.`, 'Learn them from the same robot.')
    units.set(name, units.get(name) || unit)
  }
  return [...units].map(([name, unit]) => ({ name, unit }))
}

export function programOf(name: string, memory: Memory, setup: RobotSetup | null): Program {
  if (!setup)
    refuse(`"${name}" is not a robot’s memory, so it cannot be exported as a controller.`, 'Export it as JSON or DOT.')
  const { mode, factsOnlyStates } = memory.settings
  if (mode === 'paper' && (!factsOnlyStates || setup.needs.length > 1))
    refuse(
      'A memory in paper mode cannot be exported as code, because each choice depends on the exact levels of the needs.',
      'Export a memory of the default mode.',
    )
  const facts = factsOf(setup)
  const known = (): string[][] =>
    [...memory.graph.aliases.keys()]
      .map((key) => JSON.parse(key) as string[])
      .filter((scene) => scene.every((fact) => facts.includes(fact)))
  const table = (possibleFacts(setup) ?? known())
    .map((scene) => ({ scene, choices: choicesAt(memory, setup, scene) }))
    .filter(({ choices }) => choices.some((choice) => choice !== undefined))
  if (table.length === 0)
    refuse(`"${name}" does not know what to do in any state yet.`, 'Train it, or give a state an instruction.')
  const used = new Set(table.flatMap(({ choices }) => choices))
  const solved = setup.performed.filter((each) => used.has(each))
  if (solved.length > 0)
    refuse(`Exported code cannot perform the concept ${listed(solved)}.`, 'Forbid it, or use a behaviour in its place.')

  const needs = table.some(({ choices }) => new Set(choices).size > 1) ? setup.needs : []
  const tests = [
    ...setup.facts.map(told),
    ...setup.conditions.map((text) => parseCondition(text)),
    ...needs.map(meeting),
  ]
  if (tests.length > MAX_TESTS)
    refuse(`Exported code can read at most ${MAX_TESTS} facts and needs.`, 'Make a memory with fewer.')
  const followed = needs.flatMap(({ rise }) => (rise.kind === 'channel' ? rise.channel : []))
  const own = [...new Set([...tests.flatMap(channelsOf), ...followed])]
  const behaviours = setup.behaviours.map(({ behaviour }) => behaviour).filter((each) => used.has(each.name))
  const commands = setup.commands.filter((each) => used.has(each.name))
  const actionNames = [...behaviours, ...commands].map((each) => each.name)
  const rules = table.map(({ scene, choices }) => ({
    bits: scene.reduce((sum, fact) => sum + 2 ** facts.indexOf(fact), 0),
    actions: choices.slice(0, needs.length || 1).map((choice) => actionNames.findIndex((each) => each === choice)),
  }))
  const inputs = inputsOf(own, behaviours)
  const toldNames = [
    ...setup.facts,
    ...needs
      .filter(({ metBy }) => metBy.kind !== 'condition')
      .map(meeting)
      .flatMap(channelsOf),
  ]
  const said = (choices: (string | undefined)[]): string =>
    needs.length === 0
      ? choices[0]!
      : needs.map((need, at) => `${choices[at] ?? 'nothing'} for ${need.name}`).join(', ')
  const lines = [
    name,
    ...table.map(({ scene, choices }) => `  With ${scene.join('; ') || 'no fact'}: ${said(choices)}.`),
    'Otherwise it stands still. The wheels’ speeds are in cm/s.',
    `It has no safety guard, so "${BLOCKED}" is never true. It does not go on learning.`,
    ...(toldNames.length > 0
      ? [`Give ${listed([...new Set(toldNames)])} in each row, as 1 or 0. A concept has an export of its own.`]
      : []),
  ]
  const actions = { behaviours: behaviours.map(withWheels), commands, actionNames, pauseS: setup.pauseS }
  return { name, inputs, ownInputCount: own.length, tests, factCount: facts.length, needs, ...actions, rules, lines }
}

/** A condition in a language whose comparisons are false for NaN, as those of C and Python are but for `!=`. */
export function conditionCode(
  condition: Condition,
  expression: (formula: Formula) => string,
  joins: Record<'and' | 'or', string>,
): string {
  if ('join' in condition)
    return `(${condition.parts.map((part) => conditionCode(part, expression, joins)).join(` ${joins[condition.join]} `)})`
  const [left, right] = [condition.left, condition.right].map(expression)
  if (condition.sign === '!=') return `(${left} < ${right} ${joins.or} ${left} > ${right})`
  return `(${left} ${condition.sign} ${right})`
}
