import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { DEFAULT_CHOICES } from '../../core/concepts/recipe'
import { CANCELLED, OaklingError } from '../../core/errors'
import { agentSettings } from '../../core/memory/settings'
import { BIG_TURN } from '../../core/simulator/big-turn'
import { MAX_TRIAL_STEPS } from '../../core/worlds/world'
import { openForReading } from '../../db/connection'
import { learnLabel } from '../concepts/learn-label'
import { type JobOptions, partOf } from '../jobs/job'
import { type Lab, withLab } from '../lab/lab'
import { refuseTaken, saveCopy } from '../lab/save-copy'
import { StoredMemory } from '../memory/stored-memory'
import { runStudy } from '../memory/study'
import { DEFAULT_SEED, fileWorld } from '../memory/study-setup'
import { WordsService } from '../words/words-service'
import { openWorld } from '../worlds/open-world'
import { addExampleDrives } from './example-drives'
import { addExampleFloors } from './example-floors'
import { addPatrol } from './example-patrol'

const TRIALS = 100

async function trainKitchen(
  lab: Lab,
  { signal = new AbortController().signal, onProgress }: JobOptions,
): Promise<void> {
  const kitchen = await fileWorld('kitchen')
  const memory = { ...kitchen, name: 'Kitchen', settings: agentSettings.parse({}), seed: DEFAULT_SEED }
  const { id } = await lab.write('memories.create', memory)
  const plan = { demonstrations: [], trials: TRIALS, testTrials: 0, maxSteps: MAX_TRIAL_STEPS, testBefore: false }
  const db = openForReading(lab.path)
  let trialCount = 0
  try {
    await runStudy(new StoredMemory({ db, write: lab.write }, id), openWorld({ text: kitchen.worldText! }), plan, {
      signal,
      onTrial: () => onProgress?.(++trialCount / TRIALS),
    })
  } finally {
    db.close()
  }
}

/** Generates the example lab, which appears at `path` whole or not at all, and replaces nothing. */
export async function writeExampleLab(path: string, job: JobOptions = {}): Promise<void> {
  refuseTaken(path)
  const folder = await mkdtemp(join(tmpdir(), 'oakling-example-'))
  try {
    await withLab(
      join(folder, 'draft.oakling'),
      'write',
      async (lab) => {
        await addExampleFloors(lab)
        await addPatrol(lab, partOf(job, 0, 0.3))
        await addExampleDrives(lab, partOf(job, 0.3, 0.4))
        const choices = { ...DEFAULT_CHOICES, kind: 'command' as const }
        await learnLabel(lab, { name: BIG_TURN, choices }, partOf(job, 0.4, 0.65))
        await trainKitchen(lab, partOf(job, 0.65, 0.8))
        await WordsService.of(lab).teach('curriculum', partOf(job, 0.8, 0.95))
        await saveCopy(lab, path, partOf(job, 0.95, 1))
      },
      { hasBackups: false },
    )
  } catch (error) {
    throw job.signal?.aborted ? new OaklingError(CANCELLED, 'Cancelled.') : error
  } finally {
    await rm(folder, { recursive: true, force: true })
  }
}
