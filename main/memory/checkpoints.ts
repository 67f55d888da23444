import { type Measures, measure } from '../../core/memory/study/measures'
import { positionAfterTrials } from '../../db/memory-log'
import type { HostContext, RunInput } from './host-context'
import { worldOf } from './memory-world'
import { StoredMemory } from './stored-memory'

/** A simulated robot's trial takes thousands of times as long as a kitchen's. */
const ROBOT_TEST_TRIALS = 20

/** Tests a memory frozen: before its first trial, at evenly spaced trials of its past, and as it is, its latest edits included. */
export async function measureCheckpoints(
  context: HostContext,
  input: RunInput & { checkpoints: number },
): Promise<(Measures & { trial: number })[]> {
  const { memoryId, checkpoints } = input
  const stored = new StoredMemory(context, memoryId)
  const { playing } = await worldOf(context, input)
  const spaced = Array.from({ length: checkpoints + 2 }, (_, index) => (index * stored.trialCount) / (checkpoints + 1))
  const trials = [...new Set(spaced.map(Math.round))]
  const testTrials = stored.info.robot ? ROBOT_TEST_TRIALS : undefined
  const results = []
  for (const trial of trials) {
    const isNow = trial === stored.trialCount
    const { memory } = isNow ? stored : stored.replayTo(positionAfterTrials(context.db, memoryId, trial))
    results.push({ trial, ...(await measure(memory, playing, { seed: stored.info.seed, trials: testTrials })) })
    context.announce({ name: 'progress', payload: { memoryId, fraction: results.length / trials.length } })
  }
  return results
}
