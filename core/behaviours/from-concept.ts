import { z } from 'zod'
import { type Concept, usedRecipe } from '../concepts/concept'
import { orderedRegions } from '../concepts/predict'
import { OaklingError } from '../errors'
import { binary, type Formula, formulaInputs, input, replaceLeaves } from '../signals/formula'
import { unitConverter } from '../signals/units'
import { greatest, least, significant } from '../statistics'
import { listed } from '../wording'
import {
  type Behaviour,
  BEHAVIOUR_FORMAT,
  BEHAVIOUR_FORMAT_VERSION,
  behaviourSchema,
  type Condition,
  MAX_STATES,
  type State,
} from './behaviour'
import { outputShown } from './output-shown'

const HOLD_S = 0.5
/** The range of a channel that the concept reads only within a formula, and so says nothing about. */
const ANY_READING = 1e9

const robotChannel = z.object({ name: z.string().min(1), unit: z.string() })

export const conceptMapping = z.object({
  outputs: z.array(robotChannel).min(1),
  wheels: behaviourSchema.shape.wheels,
  /** For each class, a value for each output. */
  commands: z.array(z.object({ className: z.string(), values: z.array(z.number()) })),
  /** For each channel that the concept reads: the robot's, with its unit. `conceptUnit` is for a concept that states none. */
  channels: z.array(robotChannel.extend({ conceptChannel: z.string(), conceptUnit: z.string().optional() })),
})

export type ConceptMapping = z.output<typeof conceptMapping>

function refuse(message: string, remedy: string): never {
  throw new OaklingError('not-a-behaviour', message, remedy)
}

/** Why a concept cannot become a behaviour, if it cannot. */
export function whyNoBehaviour(concept: Concept): string | undefined {
  const { from, inputs } = usedRecipe(concept)
  if (from !== 'rows' && from !== 'moments')
    return 'It reads a window of time, but a behaviour uses only the latest readings.'
  if (concept.usual && concept.classes.length > 2) return 'It uses weighted sums, but a behaviour needs thresholds.'
  if (inputs.some(({ word }) => word !== undefined))
    return 'It reads text channels, but a behaviour reads only numbers.'
  if (orderedRegions(concept).length >= MAX_STATES)
    return `It has more regions than the ${MAX_STATES} states that a behaviour may have.`
  return undefined
}

/** Each region becomes a state with its class's command. What lies in none gets the last state. */
export function behaviourFromConcept(
  concept: Concept,
  { outputs, wheels, commands, channels }: ConceptMapping,
): Behaviour {
  const reason = whyNoBehaviour(concept)
  if (reason)
    refuse(
      `"${concept.name}" cannot become a behaviour. ${reason}`,
      'Set "Learn from" to "Single moments", and learn it again.',
    )
  const mapped = new Map(
    usedRecipe(concept).inputs.map(({ name, channel, unit: ownUnit }) => {
      const robot =
        channels.find(({ conceptChannel }) => conceptChannel === channel) ??
        refuse(`"${channel}" has no channel on the robot.`, 'Choose one for it.')
      const conceptUnit = ownUnit || robot.conceptUnit || ''
      const toRobot =
        unitConverter(conceptUnit, robot.unit) ??
        refuse(
          `"${channel}" is in ${conceptUnit}, and "${robot.name}" in ${robot.unit}.`,
          'Choose a channel that measures the same thing.',
        )
      return [name, { robot, toRobot, toConcept: unitConverter(robot.unit, conceptUnit)! }]
    }),
  )
  const constant = (value: number): Formula => ({ kind: 'constant', value })
  const onRobot = (formula: Formula): Formula =>
    replaceLeaves(formula, ({ name }) => {
      const { robot, toConcept } = mapped.get(name)!
      const [offset, factor] = [toConcept(0), significant(toConcept(1) - toConcept(0), 12)]
      const scaled = factor === 1 ? input(robot.name) : binary('*', input(robot.name), constant(factor))
      return offset === 0 ? scaled : binary('+', scaled, constant(offset))
    })
  const conditionOf = (formula: Formula, is: Condition['is'], value: number): Condition => {
    const bare = formula.kind === 'input' ? mapped.get(formula.name)! : undefined
    return bare
      ? { formula: input(bare.robot.name), is, value: bare.toRobot(value) }
      : { formula: onRobot(formula), is, value }
  }
  const lacking = concept.classes.filter(({ name }) => !commands.some(({ className }) => className === name))
  if (lacking.length > 0)
    refuse(`There is no command for ${listed(lacking.map(({ name }) => name))}.`, 'Give each class one.')
  const stateOf = (name: string, when: Condition[]): State => ({
    name,
    when,
    base: commands.find(({ className }) => className === name)!.values,
    terms: [],
  })
  const states = orderedRegions(concept)
    .filter(({ bounds }) => bounds.every(({ range }) => range))
    .map(({ className, bounds }) =>
      stateOf(
        className,
        bounds.flatMap(({ range }, side) =>
          (['above', 'at most'] as const).flatMap((is, end) =>
            range![end] === null ? [] : conditionOf(concept.sensors[side].formula, is, range![end]),
          ),
        ),
      ),
    )
  // The default mode's regions fill the space, so the last holds wherever no other does.
  const last =
    concept.otherwise === null && concept.settings.mode === 'default'
      ? states.pop()!.name
      : (concept.otherwise ?? states[0].name)
  const robots = [...new Map([...mapped.values()].map(({ robot }) => [robot.name, robot])).values()]
  const inputs = robots.map(({ name, unit }) => {
    const spreads = concept.sensors.flatMap(({ formula, scale }) => {
      const bare = formula.kind === 'input' ? mapped.get(formula.name)! : undefined
      return bare?.robot.name === name ? Math.abs(bare.toRobot(scale) - bare.toRobot(0)) : []
    })
    const values = states.flatMap(({ when }) =>
      when.flatMap(({ formula, value }) =>
        formula.kind === 'input' && formulaInputs(formula)[0] === name ? value : [],
      ),
    )
    const reach = values.length > 0 ? 3 * greatest(spreads) : ANY_READING
    return {
      name,
      unit,
      low: significant(least([0, ...values]) - reach, 3),
      high: significant(greatest([0, ...values]) + reach, 3),
      holdS: HOLD_S,
    }
  })
  return {
    format: BEHAVIOUR_FORMAT,
    formatVersion: BEHAVIOUR_FORMAT_VERSION,
    name: concept.name,
    inputs,
    outputs: outputs.map((channel, place) =>
      outputShown(
        channel,
        commands.map(({ values }) => values[place]),
      ),
    ),
    ...(wheels && { wheels }),
    states: [...states, stateOf(last, [])],
    starts: [],
    notes: [`Made from the concept ${concept.name}.`],
  }
}
