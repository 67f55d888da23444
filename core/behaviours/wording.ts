import { flattenExtremes, type Formula } from '../signals/formula'
import { formulaText } from '../signals/formula-text'
import { formulaUnit } from '../signals/formula-unit'
import { significant } from '../statistics'
import { printable } from '../wording'
import type { Behaviour, Condition, State, Term } from './behaviour'
import { asMotion } from './state-names'

const numberText = (value: number): string => String(significant(value, 6)).replace('-', '−')
export const withUnit = (value: number, unit: string): string => `${numberText(value)}${unit && ` ${unit}`}`

export const sensorText = (formula: Formula): string => formulaText(flattenExtremes(formula))

export function sensorUnit(formula: Formula, { inputs, spareInputs = [] }: Behaviour): string {
  return formulaUnit(formula, (name) => [...inputs, ...spareInputs].find((each) => each.name === name)?.unit ?? '')
}

export function conditionText({ formula, is, value }: Condition, behaviour: Behaviour): string {
  return `${sensorText(formula)} ${is === 'above' ? '>' : '≤'} ${withUnit(value, sensorUnit(formula, behaviour))}`
}

/** When a state begins, as in "after Back off, if front ≤ 50 cm". */
export function entryText({ after, when }: State, behaviour: Behaviour): string {
  const conditions = when.map((each) => conditionText(each, behaviour)).join(' and ')
  const parts = [after !== undefined && `after ${behaviour.states[after].name}`, conditions && `if ${conditions}`]
  return parts.filter(Boolean).join(', ') || (behaviour.states.length > 1 ? 'otherwise' : 'always')
}

/** How long it goes on. Empty for a state that is chosen anew at each row. */
export function persistenceText({ lastsS, until }: State, behaviour: Behaviour): string {
  return [lastsS && `for ${numberText(lastsS)} s`, until && `until ${conditionText(until, behaviour)}`]
    .filter(Boolean)
    .join(', then ')
}

function offsetText({ formula, centre }: Term, behaviour: Behaviour): string {
  const text = sensorText(formula)
  if (centre === 0) return formula.kind === 'binary' && '+-'.includes(formula.operator) ? `(${text})` : text
  return `(${text} ${centre < 0 ? '+' : '−'} ${withUnit(Math.abs(centre), sensorUnit(formula, behaviour))})`
}

function sumText(constant: number, unit: string, parts: [gain: number, term: Term][], behaviour: Behaviour): string {
  const used = parts.filter(([gain]) => gain !== 0)
  const added = used.map(
    ([gain, term]) => `${gain < 0 ? '−' : '+'} ${numberText(Math.abs(gain))} × ${offsetText(term, behaviour)}`,
  )
  if (constant !== 0 || used.length === 0) return [withUnit(constant, unit), ...added].join(' ')
  return added.join(' ').replace(/^\+ /, '').replace(/^− /, '−')
}

/** The side that a law's steering is worded for: 1 is left, −1 right, and 0 is for one that never steers. */
export function steeringSign({ base, terms }: State, wheels: NonNullable<Behaviour['wheels']>): number {
  const turns = [base, ...terms.map(({ gains }) => gains)].map((values) => asMotion(values, wheels)[1])
  return Math.sign(turns.find((turn) => turn !== 0) ?? 0)
}

/** For wheels: a speed, and a steering that is added to the outer wheel and taken from the inner one. */
function motionText(state: State, behaviour: Behaviour): string {
  const { base, terms } = state
  const { wheels, outputs } = behaviour
  const { unit } = outputs[wheels!.left]
  const [forward, turn] = asMotion(base, wheels!)
  const gains = terms.map((term) => asMotion(term.gains, wheels!))
  const sign = steeringSign(state, wheels!)
  const side = sign > 0 ? 'left' : 'right'
  const speed = sumText(
    forward,
    unit,
    terms.map((term, at) => [gains[at][0], term]),
    behaviour,
  )
  const steering = sumText(
    sign * turn,
    unit,
    terms.map((term, at) => [sign * gains[at][1], term]),
    behaviour,
  )
  const isStanding = forward === 0 && gains.every(([own]) => own === 0)
  if (isStanding) return sign === 0 ? 'stand still' : `turn ${side} on the spot at ${steering}`
  return sign === 0 ? `go straight at ${speed}` : `go at ${speed}, steering ${side} by ${steering}`
}

export function lawText(state: State, behaviour: Behaviour): string {
  const { wheels, outputs } = behaviour
  const others = outputs.flatMap(({ name, unit, rate }, place) =>
    place === wheels?.left || place === wheels?.right
      ? []
      : `${name} ${rate ? 'changes each second by' : '='} ${sumText(
          state.base[place],
          unit,
          state.terms.map((term) => [term.gains[place], term]),
          behaviour,
        )}`,
  )
  return [...(wheels ? [motionText(state, behaviour)] : []), ...others].join('; ')
}

export function limitsText(term: Term, behaviour: Behaviour): string {
  return `${sensorText(term.formula)} is limited to the range ${numberText(term.low)} to ${withUnit(term.high, sensorUnit(term.formula, behaviour))}`
}

/** The states and the notes as lines, which may hold any character that a name holds. */
export function behaviourLines(behaviour: Behaviour): string[] {
  const states = behaviour.states.flatMap((state, place) => [
    `${place + 1}. ${state.name}, ${entryText(state, behaviour)}:`,
    `     ${[lawText(state, behaviour), persistenceText(state, behaviour)].filter(Boolean).join(', ')}`,
    ...state.terms.map((term) => `     (${limitsText(term, behaviour)})`),
  ])
  return [...states, '', ...behaviour.notes]
}

export const behaviourText = (behaviour: Behaviour): string => behaviourLines(behaviour).map(printable).join('\n')
