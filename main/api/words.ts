import { basename } from 'node:path'
import type { wordCalls } from '../../core/api/words'
import type { Taught } from '../../core/words/teaching'
import type { Source } from '../words/operations'
import { WordsService } from '../words/words-service'
import type { ApiContext, Handlers } from './context'

const FILTERS = [
  { name: 'Lessons', extensions: ['jsonl', 'ndjson', 'json', 'txt'] },
  { name: 'All files', extensions: ['*'] },
]

export function wordHandlers(context: ApiContext): Handlers<typeof wordCalls> {
  const words = (): WordsService => WordsService.of(context.lab)
  const teach = (title: string, source: Source): Promise<Taught> =>
    context.jobs.track(title, (options) => words().teach(source, options))
  return {
    'words.vocabulary': () =>
      context.jobs.track('Loading words', (options) => words().ask((call) => call('vocabulary'), options)),
    'words.network': ({ word }) => words().ask((call) => call('network', word)),
    'words.describe': ({ scene }) => words().ask((call) => call('describe', scene)),
    'words.say': (lesson) => teach('Learning', { lesson }),
    'words.correct': ({ correction }) => teach('Correcting', { correction }),
    'words.runCurriculum': () => teach('Learning the built-in lessons', 'curriculum'),
    'words.teachFile': async () => {
      const path = await context.desktop.chooseFileToOpen({ title: 'Teach from a lessons file', filters: FILTERS })
      return path === null ? null : teach(`Learning ${basename(path)}`, { path })
    },
    'words.takeBack': (teaching) => context.lab.write('lessons.delete', teaching),
  }
}
