import { OaklingError } from '../errors'
import { type Formula, formulaInputs, formulaValue } from '../signals/formula'
import { greatest, least, significant } from '../statistics'
import {
  asInLaws,
  type Behaviour,
  type Condition,
  MAX_CONDITIONS,
  MAX_STATES,
  MAX_TERMS,
  type State,
  type Term,
} from './behaviour'
import { controlsOf } from './edit-controls'
import { sensorsOf, typedFormula, withInputsRead } from './edit-inputs'
import type { BehaviourEdit, TypedCondition } from './edit-request'
import { conditionText, entryText, persistenceText, sensorText, withUnit } from './wording'

type ListEdit = Extract<BehaviourEdit, { kind: `${string}-state` }>

function refuse(message: string, remedy: string): never {
  throw new OaklingError('bad-edit', message, remedy)
}

function itemAt<Item>(items: Item[], place: number): Item {
  return items[place] ?? refuse('That part of the behaviour is no longer there.', 'Choose it again.')
}

const moved = <Item>(items: Item[], from: number, to: number): Item[] =>
  items.toSpliced(from, 1).toSpliced(to, 0, itemAt(items, from))

const isAlwaysTaken = ({ when, after }: State): boolean => when.length === 0 && after === undefined

/** A formula that was left as it is shown stays the one that it was, which may be too long to type. */
function conditionOf({ sensor, is, value }: TypedCondition, behaviour: Behaviour, before?: Condition): Condition {
  const formula = before && sensorText(before.formula) === sensor ? before.formula : typedFormula(sensor, behaviour)
  return { formula, is, value }
}

/** It adds nothing yet, and counts over what the formula gives at the ends of its sensors' ranges. */
function newTerm(formula: Formula, behaviour: Behaviour): Term {
  const read = sensorsOf(behaviour).filter(({ name }) => formulaInputs(formula).includes(name))
  const values = [undefined, ...read]
    .flatMap((odd) =>
      [true, false].map((isLow) =>
        formulaValue(
          formula,
          new Map(read.map((each) => [each.name, (each === odd) === isLow ? each.high : each.low])),
        ),
      ),
    )
    .filter(Number.isFinite)
  if (values.length === 0) refuse('That formula has no value for the demonstrated readings.', 'Type another formula.')
  const [low, high] = [least(values), greatest(values)].map((value) => significant(value, 3))
  return { formula, centre: significant((low + high) / 2, 2), low, high, gains: behaviour.outputs.map(() => 0) }
}

function editedState(state: State, edit: Exclude<BehaviourEdit, ListEdit>, behaviour: Behaviour): State {
  const { when, terms } = state
  const written = (values: number[], control: number, value: number): number[] =>
    itemAt(controlsOf(state, behaviour), control).write(values, value)
  switch (edit.kind) {
    case 'name':
      return { ...state, name: edit.name }
    case 'after':
      if (edit.after === edit.state) refuse('A state cannot follow itself.', 'Give it a duration instead.')
      if (edit.after !== null) itemAt(behaviour.states, edit.after)
      return { ...state, after: edit.after ?? undefined }
    case 'condition': {
      const typed = edit.condition ? [conditionOf(edit.condition, behaviour, when[edit.at])] : []
      return { ...state, when: when.toSpliced(edit.at, 1, ...typed) }
    }
    case 'move-condition':
      return { ...state, when: moved(when, edit.at, edit.to) }
    case 'lasts':
      return { ...state, lastsS: edit.lastsS ?? undefined }
    case 'until':
      return { ...state, until: edit.condition ? conditionOf(edit.condition, behaviour, state.until) : undefined }
    case 'base':
      return { ...state, base: written(state.base, edit.control, edit.value) }
    case 'add-term':
      return { ...state, terms: [...terms, newTerm(typedFormula(edit.sensor, behaviour), behaviour)] }
    case 'remove-term':
      return { ...state, terms: terms.toSpliced(edit.at, 1) }
    case 'gain': {
      const term = itemAt(terms, edit.at)
      return { ...state, terms: terms.with(edit.at, { ...term, gains: written(term.gains, edit.control, edit.value) }) }
    }
    case 'term': {
      const term = { ...itemAt(terms, edit.at), [edit.part]: edit.value }
      if (term.low > term.high)
        refuse(
          `The upper limit, ${term.high}, would be below the lower limit, ${term.low}.`,
          'Change the other limit first.',
        )
      return { ...state, terms: terms.with(edit.at, term) }
    }
  }
}

/** The states in their new order, whose `after` still counts in the old one. */
function editedList(edit: ListEdit, behaviour: Behaviour): State[] {
  const { states, outputs } = behaviour
  const state = states[edit.state]
  if (edit.kind === 'move-state') return moved(states, edit.state, edit.to)
  if (edit.kind === 'add-state') {
    const base = outputs.map(asInLaws).map(({ rest, low, high }) => rest ?? significant((low + high) / 2, 6))
    return states.toSpliced(edit.state, 0, {
      name: edit.name,
      when: [conditionOf(edit.condition, behaviour)],
      base,
      terms: [],
    })
  }
  const follower = states.find(({ after }) => after === edit.state)
  if (follower)
    refuse(`"${follower.name}" can only follow "${state.name}".`, 'Remove it first, or let it follow another state.')
  if (states.length === 1) refuse('A behaviour needs at least one state.', 'Add another one first.')
  return states.toSpliced(edit.state, 1)
}

function editedStates(edit: BehaviourEdit, behaviour: Behaviour): State[] {
  const before = behaviour.states
  const state = itemAt(before, edit.state)
  if (edit.kind !== 'add-state' && edit.kind !== 'remove-state' && edit.kind !== 'move-state') {
    const edited = editedState(state, edit, behaviour)
    refuseUnshown(edited, state, behaviour)
    return before.with(edit.state, edited)
  }
  const list = editedList(edit, behaviour)
  const states = list.map((each) =>
    each.after === undefined ? each : { ...each, after: list.indexOf(before[each.after]) },
  )
  // Some state must be taken when no other is.
  return edit.kind === 'remove-state' ? states.with(-1, { ...states.at(-1)!, when: [], after: undefined }) : states
}

/** A run keeps to the range anyway, but the card would then say what the robot does not do. */
function refuseUnshown({ base }: State, before: State, { outputs }: Behaviour): void {
  outputs.map(asInLaws).forEach(({ name, unit, low, high }, place) => {
    const excess = (value: number): number => Math.max(0, low - value, value - high)
    if (excess(base[place]) <= excess(before.base[place])) return
    refuse(
      `That would set ${name} to ${withUnit(base[place], unit)}, but the demonstrations only range from ${withUnit(low, '')} to ${withUnit(high, unit)}.`,
      'Stay within that range, or demonstrate more and learn again.',
    )
  })
}

function refuseUnsound(states: State[], before: State[]): void {
  if (states.length > MAX_STATES) refuse(`A behaviour can have at most ${MAX_STATES} states.`, 'Remove one first.')
  if (states.some(({ when, terms }) => when.length > MAX_CONDITIONS || terms.length > MAX_TERMS))
    refuse(`A state can have at most ${MAX_CONDITIONS} conditions and ${MAX_TERMS} terms.`, 'Remove one first.')
  if (!isAlwaysTaken(states.at(-1)!))
    refuse(
      'The last state is used when no other applies, so it can have no condition.',
      'Keep states with conditions above it.',
    )
  const hiding = states.filter(isAlwaysTaken)
  if (hiding.length > before.filter(isAlwaysTaken).length)
    refuse(
      `Without a condition, "${hiding[0].name}" would always be used, and the states below it never.`,
      'Change the condition, or remove the state.',
    )
}

/** A whole law is too long to show where it differs. */
function lawChangeText(edit: BehaviourEdit, state: State, behaviour: Behaviour): string | undefined {
  const sensorAt = (at: number): string => sensorText(itemAt(state.terms, at).formula)
  if (edit.kind === 'add-term') return `added a term for ${edit.sensor}`
  if (edit.kind === 'remove-term') return `removed the term for ${sensorAt(edit.at)}`
  if (!('value' in edit)) return undefined
  const change = (from: number, unit = ''): string => `${withUnit(from, '')} → ${withUnit(edit.value, unit)}`
  if (edit.kind === 'term') {
    const part = { centre: 'set point', low: 'lower limit', high: 'upper limit' }[edit.part]
    return `${part} of ${sensorAt(edit.at)} ${change(state.terms[edit.at][edit.part])}`
  }
  const { name, unit, read } = controlsOf(state, behaviour)[edit.control]
  if (edit.kind === 'base') return `${name} ${change(read(state.base), unit)}`
  return `${name} gain for ${sensorAt(edit.at)} ${change(read(state.terms[edit.at].gains))}`
}

function changeText(edit: BehaviourEdit, before: Behaviour, after: Behaviour): string {
  const [was, is] = [before.states[edit.state], after.states[edit.state]]
  if (edit.kind === 'add-state') return `Added ${is.name}, ${entryText(is, after)}`
  if (edit.kind === 'remove-state') return `Removed ${was.name}`
  if (edit.kind === 'move-state') return `Moved ${was.name} to position ${edit.to + 1}`
  if (edit.kind === 'name') return `Renamed ${was.name} to ${is.name}`
  if (edit.kind === 'condition') {
    const [from, to] = [was.when.at(edit.at), edit.condition ? (is.when.at(edit.at) ?? is.when.at(-1)) : undefined].map(
      (each) => each && conditionText(each, before),
    )
    return `${was.name}: ${from && to ? `${from} → ${to}` : to ? `added ${to}` : `removed ${from}`}`
  }
  const law = lawChangeText(edit, was, before)
  if (law) return `${was.name}: ${law}`
  const text = [entryText, persistenceText].find((each) => each(was, before) !== each(is, after))
  return text ? `${was.name}: ${text(was, before) || 'none'} → ${text(is, after) || 'none'}` : `Changed ${was.name}`
}

/** The ranges of its outputs never change. `change` says in words what did, and is null where nothing did. */
export function applyBehaviourEdit(
  before: Behaviour,
  edit: BehaviourEdit,
): { behaviour: Behaviour; change: string | null } {
  const states = editedStates(edit, before)
  if (JSON.stringify(states) === JSON.stringify(before.states)) return { behaviour: before, change: null }
  refuseUnsound(states, before.states)
  const behaviour = withInputsRead({ ...before, states })
  return { behaviour, change: changeText(edit, before, behaviour) }
}
