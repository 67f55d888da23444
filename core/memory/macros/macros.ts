import { byName } from '../../wording'
import { spoken } from '../../words/lesson'
import { plainWords } from '../../words/terms'
import { banOn } from '../graph/bans'
import { refuse } from '../graph/checks'
import type { Macro } from '../graph/views'
import type { Memory } from '../memory'
import { sharedParts } from './aggregation'
import { extractRuns } from './extraction'

const keyOf = (actions: string[]): string => JSON.stringify(actions)
const found = new WeakMap<Memory, { revision: number; runs: string[][] }>()

function foundRuns(memory: Memory): string[][] {
  if (found.get(memory)?.revision !== memory.revision) {
    const runs = extractRuns(memory)
    found.set(memory, { revision: memory.revision, runs: [...runs, ...sharedParts(runs)] })
  }
  return found.get(memory)!.runs
}

/** Reads the actions from the left, taking the longest other macro that fits each time. `others` are longest first. */
function partsOf(actions: string[], others: Pick<Macro, 'key' | 'name' | 'actions'>[]): Macro['parts'] {
  const parts: Macro['parts'] = []
  for (let at = 0; at < actions.length;) {
    const inner = others.find(
      (other) =>
        other.actions.length < actions.length && other.actions.every((each, nth) => each === actions[at + nth]),
    )
    parts.push({ name: inner?.name ?? plainWords(actions[at]), key: inner?.key ?? null })
    at += inner?.actions.length ?? 1
  }
  return parts
}

/** Those that a person has named, and those that the graph gives now. The longest come first. */
export function macrosOf(memory: Memory): Macro[] {
  const given = new Map(memory.namedMacros.map(({ actions, name }) => [keyOf(actions), name]))
  const runs = [...memory.namedMacros.map(({ actions }) => actions), ...foundRuns(memory)]
  const taken = new Set([...given.values()].map(spoken))
  const freeName = (actions: string[]): string => {
    const stem = `${plainWords(actions[0])} to ${plainWords(actions.at(-1)!)}`
    let name = stem
    for (let nth = 2; taken.has(spoken(name)); nth++) name = `${stem} (${nth})`
    taken.add(spoken(name))
    return name
  }
  const macros = [...new Map(runs.map((actions) => [keyOf(actions), actions]))]
    .sort(([key, actions], [otherKey, others]) => others.length - actions.length || byName(key, otherKey))
    .map(([key, actions]) => ({ key, actions, name: given.get(key) ?? freeName(actions), isNamed: given.has(key) }))
  return macros.map((macro) => ({
    ...macro,
    parts: partsOf(macro.actions, macros),
    forbiddenAction: macro.actions.find((action) => banOn(memory.graph, action) !== undefined) ?? null,
  }))
}

/** Whatever the case and punctuation. */
export function macroNamed(memory: Memory, utterance: string): Macro | undefined {
  return macrosOf(memory).find(({ name }) => spoken(name) === spoken(utterance))
}

/** Refuses a name that could not be told, or that would be taken for something else. */
export function checkMacroName(memory: Memory, actions: string[], name: string, worldActions: string[]): void {
  if (spoken(name) === '')
    refuse(`“${name}” has no word in it, so it could not be used as a command.`, 'Choose another name.')
  if (worldActions.some((action) => spoken(plainWords(action)) === spoken(name)))
    refuse(`“${name}” is already an action.`, 'Choose another name.')
  const other = macroNamed(memory, name)
  if (other && other.key !== keyOf(actions)) refuse(`Another macro is called “${other.name}”.`, 'Choose another name.')
}

export function nameMacro(memory: Memory, actions: string[], name: string | null): void {
  const others = memory.namedMacros.filter((macro) => keyOf(macro.actions) !== keyOf(actions))
  memory.namedMacros = name === null ? others : [...others, { actions, name }]
}
