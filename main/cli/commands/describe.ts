import type { Command } from 'commander'
import { OaklingError } from '../../../core/errors'
import { counted } from '../../../core/wording'
import { withLab } from '../../lab/lab'
import { WordsService } from '../../words/words-service'
import { reportBadLines } from '../bad-lines'
import { withProgress } from '../with-progress'

export function register(program: Command): void {
  program
    .command('describe')
    .description('Describe each scene in a file, using the learned words')
    .argument('<lab>', 'the lab file')
    .argument('<scenes>', 'a file with one JSON scene per line')
    .action(async (labPath: string, path: string) => {
      const { facts, bad } = await withProgress('Describing', (options) =>
        withLab(labPath, 'read', (lab) => WordsService.of(lab).ask((call) => call('describeFile', path), options)),
      )
      reportBadLines(bad)
      if (bad.length > 0 && bad.length === facts.length) {
        throw new OaklingError('no-scenes', `${path} holds no scene, and ${counted(bad.length, 'bad line')}.`)
      }
      process.stdout.write(facts.map((list) => `${JSON.stringify(list)}\n`).join(''))
    })
}
