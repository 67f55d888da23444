import type { MemoryEdit } from '../../../core/memory/graph/edit'
import type { LinkView, StateView } from '../../../core/memory/graph/views'
import { plainWords } from '../../../core/words/terms'

/** Every value is held as text. A `state` is an id, several picks take a line each, and a `share` runs from 0 to 1. */
export type Field = { label: string; value: string } & (
  | { kind: 'share' }
  | { kind: 'pick'; list: 'actions' | 'bannable' }
  | { kind: 'picks'; list: 'facts' | 'needs' }
  | { kind: 'state'; suggested?: StateView }
  | { kind: 'choice'; options: { value: string; title: string }[] }
)

/** An edit that needs more from the person than a click. */
export interface EditForm {
  title: string
  hint: string
  fields: Field[]
  /** The state whose actions are offered. */
  state?: number
  toEdit(values: string[]): MemoryEdit
}

const lines = (text: string): string[] =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
const stateField = (label: string, suggested?: StateView): Field => ({
  kind: 'state',
  label,
  suggested,
  value: String(suggested?.id ?? ''),
})
const contentFields = (state?: StateView): Field[] => [
  { kind: 'picks', list: 'facts', label: 'Facts', value: state?.facts.join('\n') ?? '' },
  { kind: 'picks', list: 'needs', label: 'Needs that it meets', value: state?.meets.join('\n') ?? '' },
]
const CONTENT_HINT =
  'The agent is in this state when the ticked facts are true and all others are false. A state that meets a need is a goal.'
const actionField = (value = ''): Field => ({ kind: 'pick', list: 'actions', label: 'Action', value })
const LINK_KINDS = [
  { value: 'believed', title: 'An assumption, which experience can correct' },
  { value: 'pinned', title: 'Pinned: experience never changes it' },
]

export const addStateForm = (): EditForm => ({
  title: 'Add a state',
  hint: CONTENT_HINT,
  fields: contentFields(),
  toEdit: ([facts, meets]) => ({ kind: 'add-state', facts: lines(facts), meets: lines(meets) }),
})

export const changeStateForm = (state: StateView): EditForm => ({
  title: `Edit S${state.number}`,
  hint: CONTENT_HINT,
  fields: contentFields(state),
  toEdit: ([facts, meets]) => ({ kind: 'change-state', state: state.id, facts: lines(facts), meets: lines(meets) }),
})

export const mergeStatesForm = (state: StateView): EditForm => ({
  title: `Merge S${state.number}`,
  hint: 'The two become one state, with the experiences of both.',
  fields: [stateField('Merge with')],
  toEdit: ([other]) => ({ kind: 'merge-states', states: [state.id, Number(other)] }),
})

export const splitStateForm = (state: StateView, facts: string[]): EditForm => ({
  title: `Split S${state.number}`,
  hint: 'Visits in which the fact was true go to one new state, and the rest go to another.',
  fields: [
    {
      kind: 'choice',
      label: 'Fact to split by',
      value: facts[0],
      options: facts.map((value) => ({ value, title: plainWords(value) })),
    },
  ],
  toEdit: ([fact]) => ({ kind: 'split-state', state: state.id, fact }),
})

export const pinPotentialForm = (state: StateView, need: string, potential: number): EditForm => ({
  title: `Pin the potential of S${state.number} for ${need}`,
  hint: 'The potential is how good this state is for the need. Learning does not change a pinned value until you unpin it.',
  fields: [{ kind: 'share', label: 'Potential (0 to 1)', value: potential.toFixed(3) }],
  toEdit: ([value]) => ({ kind: 'pin-potential', state: state.id, need, potential: Number(value) }),
})

export const addLinkForm = (from: StateView, to?: StateView): EditForm => ({
  title: `Add a link from S${from.number}`,
  hint: 'A link says where an action leads. The agent takes it if it is on the best path to a goal.',
  state: from.id,
  fields: [
    actionField(),
    stateField('Leads to', to),
    { kind: 'choice', label: 'The link is', value: 'believed', options: LINK_KINDS },
  ],
  toEdit: ([action, target, kind]) => ({
    kind: 'add-link',
    link: { from: from.id, action, to: Number(target) },
    believed: kind === 'believed',
  }),
})

export const instructForm = (state: StateView): EditForm => ({
  title: `Give an instruction for S${state.number}`,
  hint: 'The agent always takes this action in this state, in Explore and in Perform, whatever its needs are.',
  state: state.id,
  fields: [actionField()],
  toEdit: ([action]) => ({ kind: 'instruct', state: state.id, action }),
})

export const forbidEverywhereForm = (): EditForm => ({
  title: 'Forbid an action everywhere',
  hint: 'The agent never takes a forbidden action. A class, as in “eat fruit”, covers all of its members.',
  fields: [{ kind: 'pick', list: 'bannable', label: 'Action', value: '' }],
  toEdit: ([action]) => ({ kind: 'forbid', state: null, action, forbidden: true }),
})

export const changeLinkForm = (link: LinkView, to?: StateView): EditForm => ({
  title: 'Edit the link',
  hint: 'The link keeps its counts of how often it was taken.',
  state: link.from,
  fields: [actionField(link.action), stateField('Leads to', to)],
  toEdit: ([action, target]) => ({ kind: 'change-link', link, action, to: Number(target) }),
})

export const pinWeightForm = (link: LinkView): EditForm => ({
  title: 'Pin the probability',
  hint: 'The agent plans with this probability of the outcome until you unpin it. It still counts what really happens.',
  fields: [{ kind: 'share', label: 'Probability (0 to 1)', value: link.weight.toFixed(2) }],
  toEdit: ([weight]) => ({ kind: 'pin-weight', link, weight: Number(weight) }),
})

export const splitLinkForm = (link: LinkView): EditForm => ({
  title: 'Split the link',
  hint: 'Part of the link’s probability moves to another outcome of the same action.',
  fields: [stateField('Other outcome'), { kind: 'share', label: 'Share to move (0 to 1)', value: '0.5' }],
  toEdit: ([to, share]) => ({ kind: 'split-link', link, to: Number(to), share: Number(share) }),
})

export const mergeLinksForm = (link: LinkView, outcomes: { value: string; title: string }[]): EditForm => ({
  title: 'Merge outcomes',
  hint: 'Another outcome of this action counts as this one from now on.',
  fields: [{ kind: 'choice', label: 'Outcome to merge into this one', value: outcomes[0].value, options: outcomes }],
  toEdit: ([to]) => ({ kind: 'merge-links', links: [link, { ...link, to: Number(to) }] }),
})
