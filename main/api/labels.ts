import type { labelCalls } from '../../core/api/labels'
import { currentAuthor } from '../lab/author'
import type { ApiContext, Handlers } from './context'

export function labelHandlers(context: ApiContext): Handlers<typeof labelCalls> {
  return {
    'labels.list': (query) => context.lab.read('labels.list', query),
    'labels.names': () => context.lab.read('labels.names'),
    'labels.add': async ({ sessionId, ...label }) => {
      const [added] = await context.lab.write('labels.add', {
        sessionId,
        labels: [{ ...label, author: currentAuthor() }],
      })
      return added
    },
    'labels.update': (update) => context.lab.write('labels.update', update),
    'labels.delete': (label) => context.lab.write('labels.delete', label),
  }
}
