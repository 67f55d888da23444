import type { sessionCalls } from '../../core/api/sessions'
import type { ApiContext, Handlers } from './context'

export function sessionHandlers(context: ApiContext): Handlers<typeof sessionCalls> {
  return {
    'sessions.list': () => context.lab.read('sessions.list'),
    'sessions.update': (update) => context.lab.write('sessions.update', update),
    'sessions.updateChannel': (update) => context.lab.write('sessions.updateChannel', update),
    'sessions.delete': (session) => context.lab.write('sessions.delete', session),
    'sessions.events': (query) => context.lab.read('sessions.events', query),
  }
}
