import type { Command } from 'commander'
import { OaklingError } from '../../../core/errors'
import { counted } from '../../../core/wording'
import { withLabOrNone } from '../../lab/with-lab-or-none'
import { MemoryHost } from '../../memory/memory-host'
import { WordsService } from '../../words/words-service'
import { reportBadLines } from '../bad-lines'
import { withProgress } from '../with-progress'

async function run(
  labPath: string,
  path: string | undefined,
  { curriculum }: { curriculum?: boolean },
  command: Command,
): Promise<void> {
  if ((path === undefined) === !curriculum) command.error('error: give either a lessons file or --curriculum.')
  const lessonCount = await withProgress('Learning', (options) =>
    withLabOrNone(labPath, async (lab) => {
      const source = path === undefined ? 'curriculum' : { path }
      const { lessonCount, bad, remark } = await WordsService.of(lab).teach(source, options)
      reportBadLines(bad)
      if (remark) process.stderr.write(`${remark}\n`)
      if (lessonCount === 0) {
        const remedy = 'Write one JSON object per line, such as {"utterance": "apple is fruit"}.'
        throw new OaklingError('no-lessons', `${path} holds no lesson.`, remedy)
      }
      if ((await lab.read('memories.list')).length > 0)
        await (await MemoryHost.start(lab, () => undefined)).call('adoptClasses')
      return lessonCount
    }),
  )
  process.stdout.write(`Learned ${counted(lessonCount, 'lesson')}.\n`)
}

export function register(program: Command): void {
  program
    .command('teach')
    .description('Teach words from lessons: scenes with short descriptions')
    .argument('<lab>', 'the lab, created if it is missing')
    .argument('[lessons]', 'a file with one JSON lesson per line')
    .option('--curriculum', 'teach the built-in lessons instead of a file')
    .action(run)
}
