import type { Command } from 'commander'
import { describeSaved } from '../../../core/lab/rescue'
import { printable } from '../../../core/wording'
import { rescue } from '../../lab/rescue'
import { withProgress } from '../with-progress'

export function register(program: Command): void {
  program
    .command('rescue')
    .description('Copy what can be read from a damaged lab into a new one, and list what was lost')
    .argument('<LAB>', 'the damaged lab, which is left as it is')
    .argument('<FILE>', 'the new lab, which must not exist yet')
    .action(async (labPath: string, path: string) => {
      const report = await withProgress('Rescuing', (job) => rescue(labPath, path, job))
      const { lost, backups } = report
      const lines = [
        describeSaved(report),
        ...(lost.length > 0 ? lost : ['Nothing was lost.']),
        ...(lost.length > 0 ? backups.map((backup) => `This backup may have what was lost: ${backup}`) : []),
      ]
      process.stdout.write(`${lines.map(printable).join('\n')}\n`)
    })
}
