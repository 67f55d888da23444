import { z } from 'zod'

export const AGENT_MODES = ['default', 'paper'] as const
export type AgentMode = (typeof AGENT_MODES)[number]

const share = z.number().min(0).max(1)

export const agentSettings = z.object({
  mode: z.enum(AGENT_MODES).default('default'),
  factsOnlyStates: z.boolean().default(false),
  randomActionRate: share.nullable().default(null),
  curiosityLevel: share.default(0.5),
  eta: z.number().min(0).max(100).default(0),
  discount: z.number().min(0.5).max(0.9999).default(0.997),
  curiosity: z.number().min(0).max(100).default(2),
  effortWeight: z.number().min(0).max(100).default(4),
  backupsPerStep: z.int().min(1).max(10_000).default(50),
  harmAvoidance: z.boolean().default(true),
  attention: z.boolean().default(true),
  transfer: z.boolean().default(true),
  approximateMatch: z.boolean().default(true),
  minSimilarity: share.default(0.5),
  extraneousStates: z.int().min(1).max(100).nullable().default(null),
  extraneousWeight: z.number().min(0).max(0.5).default(0.1),
  shortTermMemory: z.boolean().default(true),
  caution: share.default(1),
})
export type AgentSettings = z.output<typeof agentSettings>

/** These decide what a state is, so a memory that had others would be another graph. */
export const FIXED_SETTINGS: readonly (keyof AgentSettings)[] = ['mode', 'factsOnlyStates', 'attention']

export interface SettingDescription {
  title: string
  help: string
  /** The modes in which it has any effect. */
  modes: readonly AgentMode[]
}

const PAPER = ['paper'] as const
const PLANNER = ['default'] as const

function described(title: string, help: string, modes: readonly AgentMode[] = AGENT_MODES): SettingDescription {
  return { title, help, modes }
}

export const SETTING_DESCRIPTIONS: Record<keyof AgentSettings, SettingDescription> = {
  mode: described('Mode', 'Default mode plans ahead. Paper mode is the 1992 algorithm as published, for comparison.'),
  factsOnlyStates: described(
    'Facts-only states',
    'Identifies a state by its facts alone, and not also by the levels of the needs.',
    PAPER,
  ),
  randomActionRate: described(
    'Exploration rate (0 to 1)',
    'The share of steps that are random. If empty, the exploration threshold decides.',
    PAPER,
  ),
  curiosityLevel: described(
    'Exploration threshold (0 to 1)',
    'The agent acts at random while every need is below this level.',
    PAPER,
  ),
  eta: described('Cost factor η', 'An action’s cost is multiplied by this, and subtracted from its score.', PAPER),
  discount: described('Discount factor γ', 'A reward one step later is worth this share of a reward now.', PLANNER),
  curiosity: described(
    'Curiosity (exploration bonus)',
    'A higher value makes the agent try unfamiliar actions more often in training. 0 turns this off.',
    PLANNER,
  ),
  effortWeight: described(
    'Cost penalty (steps)',
    'In planning, an action of average cost counts as this many extra steps.',
    PLANNER,
  ),
  backupsPerStep: described(
    'Planning updates per step',
    'The most states whose values are updated after each step, for each need.',
    PLANNER,
  ),
  harmAvoidance: described(
    'Harm avoidance',
    'Once an action such as “throw” has destroyed an object, the agent explores it last.',
    PLANNER,
  ),
  attention: described(
    'Ignore irrelevant facts (attention)',
    'Leaves facts out of states if they have had no effect on any outcome.',
    PLANNER,
  ),
  transfer: described(
    'Predict untried actions (transfer)',
    'Predicts what an action will do in a new state from what it did in other states.',
    PLANNER,
  ),
  approximateMatch: described(
    'Use similar states',
    'In a situation that it does not know, the agent acts as in the most similar known state.',
  ),
  minSimilarity: described(
    'Similarity threshold (0 to 1)',
    'The share of facts that two states must have in common to be similar.',
  ),
  extraneousStates: described(
    'States for rare outcomes',
    'Groups all rare outcomes into this many states, to keep the graph small. If empty, none are grouped.',
  ),
  extraneousWeight: described('Rare outcome threshold', 'An outcome is rare if its probability is below this.'),
  shortTermMemory: described(
    'Short-term memory',
    'The agent finishes meeting one need before the next, and returns to useful things that it saw earlier in the trial.',
    PLANNER,
  ),
  caution: described(
    'Caution (0 to 1)',
    'The agent skips observing the world while its plan is at least this likely to be on track. With 1 it observes at every step.',
    PLANNER,
  ),
}
