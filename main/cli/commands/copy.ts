import type { Command } from 'commander'
import { withLab } from '../../lab/lab'
import { saveCopy } from '../../lab/save-copy'
import { withProgress } from '../with-progress'

export function register(program: Command): void {
  program
    .command('copy')
    .description('Save a copy of a lab, even while it is recording')
    .argument('<LAB>', 'the lab file')
    .argument('<FILE>', 'the copy, which must not exist yet')
    .action(async (labPath: string, path: string) => {
      await withLab(labPath, 'read', (lab) => withProgress('Copying', (job) => saveCopy(lab, path, job)))
      process.stderr.write(`Saved a copy as ${path}.\n`)
    })
}
