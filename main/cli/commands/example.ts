import type { Command } from 'commander'
import { writeExampleLab } from '../../demo/example-lab'
import { withProgress } from '../with-progress'

export function register(program: Command): void {
  program
    .command('example')
    .description('Create an example lab with simulated sessions and what was learned from them')
    .argument('<LAB>', 'the lab file, which must not exist yet')
    .action(async (path: string) => {
      await withProgress('Generating', (job) => writeExampleLab(path, job))
      process.stderr.write(`Saved the example lab as ${path}.\n`)
    })
}
