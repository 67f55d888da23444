import type { performCalls } from '../../core/api/perform'
import type { Performer } from '../robot/perform/performer'
import type { Handlers } from './context'

export function performHandlers(performer: Performer): Handlers<typeof performCalls> {
  return { 'perform.offer': (request) => performer.offer(request) }
}
