import { plainWords } from '../../words/terms'
import { setClass, setTaughtClass } from '../generalization/classes'
import { requireLink, requireState } from '../graph/checks'
import type { MemoryEdit } from '../graph/edit'
import type { StateId } from '../graph/experience'
import { stateIdAt, type State } from '../graph/graph'
import { nameMacro } from '../macros/macros'
import type { Memory } from '../memory'
import { absorbMatches, generalize } from './generalize'
import { addLink, changeLink, deleteLink, mergeLinks, pinWeight, splitLink } from './links'
import { mergeStates } from './merge'
import { changeSettings } from './settings'
import { splitState, type ExperienceAt } from './split'
import { addStateByHand, changeState, deleteState, forbidEverywhere, forbidIn, instruct, pinPotential } from './states'

export { splitFacts, type ExperienceAt } from './split'

interface Effect {
  made?: State[]
  /** The other states whose plans it bears on. */
  changed?: StateId[]
}

type GraphEdit = Exclude<MemoryEdit, { kind: 'settings' | 'name-macro' }>

function change(memory: Memory, edit: GraphEdit, position: number, experienceAt: ExperienceAt): Effect {
  const { graph } = memory
  switch (edit.kind) {
    case 'add-state':
      return { made: [addStateByHand(graph, stateIdAt(position, 0), edit.facts, edit.meets)] }
    case 'change-state': {
      const state = requireState(graph, edit.state)
      changeState(graph, state, edit)
      return { changed: state.predecessors }
    }
    case 'delete-state': {
      const state = requireState(graph, edit.state)
      const changed = [...state.predecessors]
      deleteState(graph, state)
      return { changed }
    }
    case 'merge-states':
      return { made: [mergeStates(graph, edit.states, stateIdAt(position, 0))] }
    case 'split-state':
      return { made: splitState(memory, edit.state, edit.fact, position, experienceAt) }
    case 'add-link':
      addLink(graph, edit.link, edit.believed)
      return { changed: [edit.link.from] }
    case 'change-link':
      changeLink(graph, edit.link, edit)
      return { changed: [edit.link.from] }
    case 'delete-link':
      deleteLink(graph, requireLink(graph, edit.link))
      return { changed: [edit.link.from] }
    case 'merge-links':
      mergeLinks(graph, edit.links)
      return { changed: [edit.links[0].from] }
    case 'split-link':
      splitLink(graph, edit.link, edit.to, edit.share)
      return { changed: [edit.link.from] }
    case 'pin-weight':
      pinWeight(requireLink(graph, edit.link), edit.weight)
      return { changed: [edit.link.from] }
    case 'pin-potential':
      pinPotential(graph, requireState(graph, edit.state), edit.need, edit.potential)
      return { changed: [edit.state] }
    case 'forbid':
      if (edit.state === null) return { changed: forbidEverywhere(graph, edit.action, edit.forbidden) }
      forbidIn(graph, edit.state, edit.action, edit.forbidden)
      return { changed: [edit.state] }
    case 'instruct':
      instruct(graph, requireState(graph, edit.state), edit.action)
      return { changed: [edit.state] }
    case 'set-class':
      if (edit.taught) setTaughtClass(graph, edit.member, edit.parent)
      else setClass(graph, edit.member, edit.parent)
      return { changed: [...absorbMatches(memory), ...(graph.forbidden.length > 0 ? graph.states.keys() : [])] }
    case 'generalize':
      return { made: generalize(memory, edit.rules, position), changed: [...graph.states.keys()] }
  }
}

/**
 * Applies the edit at `position` in the log, and answers with the states that it made. The same log always gives the
 * same memory. An invalid edit throws the reason before anything has changed.
 */
export function applyEdit(memory: Memory, edit: MemoryEdit, position: number, experienceAt: ExperienceAt): StateId[] {
  if (edit.kind === 'settings') {
    changeSettings(memory, edit.settings)
    return []
  }
  if (edit.kind === 'name-macro') {
    nameMacro(memory, edit.actions, edit.name)
    return []
  }
  const { made = [], changed = [] } = change(memory, edit, position, experienceAt)
  const touched = new Set([...made.flatMap(({ id, predecessors }) => [id, ...predecessors]), ...changed])
  if ('keepsAttention' in edit && edit.keepsAttention) memory.planAgain(touched)
  else memory.replan(touched)
  return made.map(({ id }) => id)
}

/** A title, to follow "Undo". */
export function describeEdit(edit: MemoryEdit): string {
  switch (edit.kind) {
    case 'add-state':
      return 'Add state'
    case 'change-state':
      return 'Change state'
    case 'delete-state':
      return 'Delete state'
    case 'merge-states':
      return `Merge ${edit.states.length} states`
    case 'split-state':
      return `Split state by ${plainWords(edit.fact)}`
    case 'add-link':
      return `Add link ${plainWords(edit.link.action)}`
    case 'change-link':
      return `Change link ${plainWords(edit.link.action)}`
    case 'delete-link':
      return `Delete link ${plainWords(edit.link.action)}`
    case 'merge-links':
      return `Merge ${edit.links.length} links`
    case 'split-link':
      return `Split link ${plainWords(edit.link.action)}`
    case 'pin-weight':
      return `${edit.weight === null ? 'Unpin' : 'Pin'} probability of ${plainWords(edit.link.action)}`
    case 'pin-potential':
      return `${edit.potential === null ? 'Unpin' : 'Pin'} potential for ${edit.need}`
    case 'forbid':
      return `${edit.forbidden ? 'Forbid' : 'Allow'} ${plainWords(edit.action)}${edit.state === null ? ' everywhere' : ''}`
    case 'instruct':
      return edit.action === null ? 'Remove the instruction' : `Add the instruction to ${plainWords(edit.action)}`
    case 'name-macro':
      return edit.name === null ? 'Remove a macro’s name' : `Name a macro ${edit.name}`
    case 'settings':
      return 'Change settings'
    case 'set-class':
      return edit.parent === null
        ? `Take ${edit.member} out of its class`
        : `Put ${edit.member} in the class ${edit.parent}`
    case 'generalize':
      return 'Generalize'
  }
}
