import type { Command } from 'commander'
import { OaklingError } from '../../../core/errors'
import { counted, listed } from '../../../core/wording'
import { exportExperiences } from '../../files/exchange'
import { withLab } from '../../lab/lab'
import { withProgress } from '../with-progress'

export function register(program: Command): void {
  program
    .command('experiences')
    .description("write a memory's experiences as JSON Lines")
    .argument('<LAB>', 'the lab file')
    .argument('<MEMORY>', "the memory's name or id")
    .requiredOption('--out <FILE>', 'the file to write')
    .action(async (labPath: string, wanted: string, { out }: { out: string }) => {
      await withLab(labPath, 'read', async (lab) => {
        const all = await lab.read('memories.list')
        const found = all.filter(({ id, name }) => id === wanted || name === wanted)
        if (found.length === 0) {
          const remedy = all.length > 0 ? `Its memories are ${listed(all.map(({ name }) => name))}.` : ''
          throw new OaklingError('no-memory', `This lab has no memory "${wanted}".`, remedy)
        }
        if (found.length > 1) {
          const message = `${counted(found.length, 'memory', 'memories')} are called "${wanted}".`
          throw new OaklingError(
            'ambiguous-memory',
            message,
            `Give one of their ids: ${found.map(({ id }) => id).join(', ')}.`,
          )
        }
        await withProgress('Exporting', (job) => exportExperiences(lab, found[0].id, out, job))
      })
      process.stderr.write(`Wrote ${out}.\n`)
    })
}
