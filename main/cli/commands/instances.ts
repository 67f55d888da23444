import { type Command, Option } from 'commander'
import { INSTANCE_FORMATS, type InstanceFormat } from '../../../core/files/instances'
import { counted } from '../../../core/wording'
import { exportInstances } from '../../files/formats/instances'
import { withLab } from '../../lab/lab'
import { withProgress } from '../with-progress'

export function register(program: Command): void {
  program
    .command('instances')
    .description('Export a concept’s training examples (instances) as CSV or ARFF')
    .argument('<LAB>', 'the lab file')
    .argument('<NAME>', 'the label name or class set')
    .requiredOption('--out <FILE>', 'the file to write')
    .addOption(
      new Option('--format <FORMAT>', 'the output format (default: arff for a .arff file, or else csv)').choices(
        INSTANCE_FORMATS,
      ),
    )
    .action(async (labPath: string, name: string, options: { out: string; format?: InstanceFormat }) => {
      const { out, format = /\.arff$/i.test(out) ? 'arff' : 'csv' } = options
      const count = await withLab(labPath, 'read', (lab) =>
        withProgress('Exporting', (job) => exportInstances(lab, { name, format }, out, job)),
      )
      process.stderr.write(`Wrote ${counted(count, 'example')} to ${out}.\n`)
    })
}
