import { join } from 'node:path'
import type { Concept } from '../../../core/concepts/concept'
import { DEFAULT_CHOICES } from '../../../core/concepts/recipe'
import { conceptText } from '../../../core/concepts/rule'
import type { Random } from '../../../core/random'
import { BIG_SPAN, BIG_TURN, type DrivePlan, planDrives, SMALL_SPAN } from '../../../core/simulator/big-turn'
import { counted, percent } from '../../../core/wording'
import { learnLabel } from '../../concepts/learn-label'
import { recordDrives } from '../../demo/record-drives'
import { type Lab, withLab } from '../../lab/lab'
import { runJob } from '../../lab/run-job'
import { withProgress } from '../with-progress'
import { say } from './say'

/** Fifty drives, as in the paper's Figure 5, in rooms so unlike that one box of bare channels cannot hold Big Turn. */
const PLAN: DrivePlan = { count: 50, sidesCm: [200, 1000] }

const span = ([low, high]: readonly [number, number]): string => `${percent(low)} to ${percent(high)}`

function drive(lab: Lab, random: Random): Promise<string> {
  const session = { name: 'Circles', drives: planDrives(PLAN, random), seed: random.below(2 ** 31) }
  return withProgress('Driving', (job) => recordDrives(lab, session, job))
}

async function teach(lab: Lab, random: Random): Promise<Concept> {
  const { rowCount, channels } = await lab.read('sessions.get', await drive(lab, random))
  say(
    '5. Record the example from the ACORN-II paper',
    `A simulated robot with two wheels and four noisy sonars drove ${counted(PLAN.count, 'circle')},`,
    `each in a room of its own, ${PLAN.sidesCm.join(' to ')} cm wide. Its serial output was decoded`,
    `and saved in a temporary lab: ${counted(rowCount, 'row')} of ${counted(channels.length, 'channel')}.`,
  )
  const [{ positives, negatives }] = await lab.read('labels.names')
  say(
    '6. Label',
    `The labels are generated: ${positives} circles that span ${span(BIG_SPAN)} of their room`,
    `are a "${BIG_TURN}", and ${negatives} that span ${span(SMALL_SPAN)} are not.`,
    'The learner sees the sonars and the wheels, but not the size of the room.',
  )
  const choices = { ...DEFAULT_CHOICES, kind: 'command' as const }
  const concept = await withProgress('Learning', (job) => learnLabel(lab, { name: BIG_TURN, choices }, job))
  say(
    '7. Learn with ACORN-II',
    'ACORN-II learns a command: a rule that relates the wheel speeds to the sonar readings.',
    '',
    conceptText(concept),
  )
  return concept
}

async function examine(lab: Lab, concept: Concept, random: Random): Promise<void> {
  await drive(lab, random)
  const [big, other] = await withProgress('Testing', (job) => runJob(lab, 'scoreLabel', { concept }, job))
  const total = big.total + other.total
  say(
    '8. Test',
    `Accuracy on ${total} new drives in other rooms: ${percent((big.correct + other.correct) / total)}.`,
    `It recognized ${big.correct} of ${big.total} Big Turns, and rejected ${other.correct} of ${other.total} smaller circles.`,
  )
}

/** Hiraki's example: a concept learned from labelled circles. Its labs are left in `folder`. */
export async function showBigTurn(folder: string, random: Random): Promise<void> {
  const concept = await withLab(join(folder, 'training.oakling'), 'write', (lab) => teach(lab, random))
  await withLab(join(folder, 'test.oakling'), 'write', (lab) => examine(lab, concept, random))
}
