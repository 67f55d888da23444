import type { perceptionCalls } from '../../core/api/perception'
import type { MemoryService } from '../memory/memory-service'
import type { ApiContext, Handlers } from './context'

export function perceptionHandlers(context: ApiContext, memories: MemoryService): Handlers<typeof perceptionCalls> {
  return {
    'perception.meaning': (input) => memories.ask('meaning', input),
    'perception.tell': (input) =>
      (input.memoryId ? memories.change : memories.ask)('tell', { ...input, permit: context.pilot.stopCount }),
  }
}
