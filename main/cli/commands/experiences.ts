import type { Command } from 'commander'
import { exportExperiences } from '../../files/formats/experiences'
import { withLab } from '../../lab/lab'
import { findMemory } from '../find-memory'
import { withProgress } from '../with-progress'

export function register(program: Command): void {
  program
    .command('experiences')
    .description("Export every step that a memory's agent took, as JSON Lines")
    .argument('<LAB>', 'the lab file')
    .argument('<MEMORY>', "the memory's name or id")
    .requiredOption('--out <FILE>', 'the file to write')
    .action(async (labPath: string, wanted: string, { out }: { out: string }) => {
      await withLab(labPath, 'read', async (lab) => {
        const memoryId = await findMemory(lab, wanted)
        await withProgress('Exporting', (job) => exportExperiences(lab, memoryId, out, job))
      })
      process.stderr.write(`Wrote ${out}.\n`)
    })
}
