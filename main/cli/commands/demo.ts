import type { Command } from 'commander'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Random } from '../../../core/random'
import { showBigTurn } from '../demo/big-turn'
import { showFollowingWalls } from '../demo/follow-walls'
import { wholeNumber } from '../options'

async function demo({ seed }: { seed: number }): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'oakling-demo-'))
  try {
    await showFollowingWalls(folder, new Random(seed))
    await showBigTurn(folder, new Random(seed))
  } finally {
    await rm(folder, { recursive: true, force: true })
  }
  process.stdout.write('To drive it yourself, run oakling and choose "Take the tour".\n')
}

export function register(program: Command): void {
  program
    .command('demo')
    .description('Watch a simulated robot learn to follow walls and to recognize big turns')
    .option('--seed <n>', 'the random seed for the rooms, the driving and the sonar noise', wholeNumber, 1)
    .action(demo)
}
