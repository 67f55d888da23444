import { byName } from '../../wording'
import { parseTerm, plainWords, printTerm } from '../../words/terms'
import type { Vocabulary } from '../../worlds/vocabulary'
import { withoutFeatures } from '../attention/features'
import type { AbstractScene } from '../generalization/abstraction'
import { lineage } from '../generalization/classes'
import { covers } from '../graph/bans'
import { quoted, refuse, requireState } from '../graph/checks'
import type { MemoryEdit } from '../graph/edit'
import type { StateId } from '../graph/experience'
import type { State } from '../graph/graph'
import { checkMacroName } from '../macros/macros'
import type { Memory } from '../memory'

/** What the editor offers to pick from. */
export interface PickLists extends Omit<Vocabulary, 'scenes'> {
  /** The actions, and their forms with a class in place of an object. */
  bannable: string[]
}

const sorted = (terms: string[]): string[] => [...new Set(terms)].sort((a, b) => byName(plainWords(a), plainWords(b)))
const loosely = (term: string): string => plainWords(term).toLowerCase()

function classForms({ graph }: Memory, action: string): string[] {
  const { name, args } = parseTerm(action)
  return args.flatMap((object, at) =>
    lineage(graph, object)
      .slice(1)
      .map((kind) => printTerm({ name, args: args.with(at, kind) })),
  )
}

/** The world's scenes that match a state, as memory perceives them. Undefined where they cannot be listed. */
function scenesOf(memory: Memory, { scenes }: Vocabulary, state: State): AbstractScene[] | undefined {
  const { mode, factsOnlyStates } = memory.settings
  if (mode === 'paper' && !factsOnlyStates) return undefined
  return scenes
    ?.map((scene) => ({ ...scene, needs: {} }))
    .filter((scene) => memory.match(scene) === state.id)
    .map((scene) => memory.perceive(scene))
}

/** The world's words and those that memory has seen. With a state, only the actions that are offered there. */
export function pickLists(memory: Memory, world: Vocabulary, stateId?: StateId): PickLists {
  const { graph } = memory
  const seen = [...graph.states.values()].filter(({ visits, extraneous }) => visits > 0 && !extraneous)
  const actions = sorted([...world.actions, ...seen.flatMap(({ choices }) => choices.map(({ action }) => action))])
  const state = stateId === undefined ? undefined : requireState(graph, stateId)
  const scenes = (state && scenesOf(memory, world, state)) ?? []
  return {
    facts: sorted([...withoutFeatures(world.facts, graph.attention.ignored), ...seen.flatMap(({ facts }) => facts)]),
    actions: scenes.length > 0 ? sorted(scenes.flatMap((scene) => scene.actions)) : actions,
    bannable: sorted([...actions, ...actions.flatMap((action) => classForms(memory, action))]),
    needs: [...new Set([...world.needs, ...graph.needs])],
    open: world.open,
    takesConditions: world.takesConditions,
  }
}

function find(typed: string, known: string[]): string | undefined {
  return known.find((term) => term === typed) ?? known.find((term) => loosely(term) === loosely(typed))
}

function checkedFacts(memory: Memory, world: Vocabulary, typed: string[], own: string[] = []): string[] {
  const known = [...own, ...pickLists(memory, world).facts]
  const facts = typed.map((text) => {
    const fact = find(text, known) ?? find(text, world.facts) ?? text
    if (!own.includes(fact) && withoutFeatures([fact], memory.graph.attention.ignored).length === 0)
      refuse(
        `The agent ignores ${quoted(fact)} as irrelevant, so no state has this fact.`,
        'Split a state by it instead.',
      )
    if (!known.includes(fact) && !world.open.includes('facts'))
      refuse(
        `${quoted(fact)} is never true in this world.`,
        `Pick a fact from the list${world.takesConditions ? ', or type a condition such as sonar_front < 80' : ''}.`,
      )
    return fact
  })
  let scenes = world.scenes
  const together: string[] = []
  for (const fact of facts.filter((each) => world.facts.includes(each))) {
    scenes = scenes?.filter((scene) => scene.facts.includes(fact))
    if (scenes?.length === 0)
      refuse(
        `${quoted(fact)} is never true together with ${together.map(quoted).join(', ')}.`,
        'Leave one of them out.',
      )
    together.push(fact)
  }
  return facts
}

function checkedNeeds(memory: Memory, world: Vocabulary, typed: string[]): string[] {
  const { needs, open } = pickLists(memory, world)
  const unknown = (need: string): string =>
    open.includes('needs') ? need : refuse(`This world has no need “${need}”.`, `Its needs are ${needs.join(', ')}.`)
  return typed.map((need) => find(need, needs) ?? unknown(need))
}

function neverOffered(world: Vocabulary, typed: string): string {
  if (world.open.includes('actions')) return typed
  return refuse(`This world never offers ${quoted(typed)}.`, 'Pick an action from the list.')
}

function checkedAction(memory: Memory, world: Vocabulary, id: StateId, typed: string): string {
  const state = requireState(memory.graph, id)
  const here = pickLists(memory, world, id).actions
  const action = find(typed, here) ?? find(typed, pickLists(memory, world).actions) ?? neverOffered(world, typed)
  if (world.open.includes('actions') || here.includes(action)) return action
  return refuse(`The world never offers ${quoted(action)} in S${state.number}.`, 'Pick an action from the list.')
}

/** An instruction in a state that no scene matches would silently never be followed. */
function requireReachable(memory: Memory, world: Vocabulary, state: State): void {
  if (state.visits > 0 || scenesOf(memory, world, state)?.length !== 0) return
  const [nearest] = world
    .scenes!.map((scene) => memory.perceive({ ...scene, needs: {} }).facts)
    .filter((facts) => state.facts.every((fact) => facts.includes(fact)))
  const missing = nearest?.filter((fact) => !state.facts.includes(fact)).map(quoted) ?? []
  refuse(
    `The agent is never in S${state.number}, because no situation has exactly its facts.`,
    missing.length > 0
      ? `Add all the facts that are true together with them, such as ${missing.join(', ')}.`
      : 'Edit its facts.',
  )
}

/**
 * A person's edit in the world's own spelling, or a refusal where it names what can never apply. An edit is checked
 * once, before it is logged, so that a log replays without its world.
 */
export function applicable(memory: Memory, world: Vocabulary, edit: MemoryEdit): MemoryEdit {
  const { graph } = memory
  switch (edit.kind) {
    case 'add-state':
      return { ...edit, facts: checkedFacts(memory, world, edit.facts), meets: checkedNeeds(memory, world, edit.meets) }
    case 'change-state': {
      const facts = edit.facts && checkedFacts(memory, world, edit.facts, requireState(graph, edit.state).facts)
      return { ...edit, facts, meets: edit.meets && checkedNeeds(memory, world, edit.meets) }
    }
    case 'add-link':
      return { ...edit, link: { ...edit.link, action: checkedAction(memory, world, edit.link.from, edit.link.action) } }
    case 'change-link':
      if (edit.action === undefined || edit.action === edit.link.action) return edit
      return { ...edit, action: checkedAction(memory, world, edit.link.from, edit.action) }
    case 'instruct':
      if (edit.action === null) return edit
      requireReachable(memory, world, requireState(graph, edit.state))
      return { ...edit, action: checkedAction(memory, world, edit.state, edit.action) }
    case 'forbid': {
      if (edit.state !== null) return { ...edit, keepsAttention: undefined }
      if (!edit.forbidden) return { ...edit, keepsAttention: true }
      const { bannable } = pickLists(memory, world)
      const action = find(edit.action, bannable) ?? edit.action
      return {
        ...edit,
        action: bannable.some((each) => covers(graph, action, each)) ? action : neverOffered(world, action),
        keepsAttention: true,
      }
    }
    case 'name-macro': {
      if (edit.name === null) return edit
      const { actions } = pickLists(memory, world)
      const own = edit.actions.map((action) => find(action, actions) ?? neverOffered(world, action))
      checkMacroName(memory, own, edit.name, actions)
      return { ...edit, actions: own }
    }
    case 'set-class':
      return { ...edit, keepsAttention: true }
    default:
      return edit
  }
}
