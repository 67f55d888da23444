import type { agentCalls } from '../../core/api/agent'
import type { MemoryService } from '../memory/memory-service'
import type { ApiContext, Handlers } from './context'

export function agentHandlers(context: ApiContext, memories: MemoryService): Handlers<typeof agentCalls> {
  const { jobs } = context
  const nameOf = async (memoryId: string): Promise<string> =>
    (await context.lab.read('memories.get', { memoryId })).name

  return {
    'agent.status': (input) => memories.ask('status', input),
    'agent.newTrial': (input) => memories.change('newTrial', input),
    'agent.step': (input) => memories.change('step', input),
    'agent.run': (input) => memories.run(input),
    'agent.pause': (input) => memories.ask('pause', input),
    'agent.train': async (input) =>
      jobs.track(`Training ${await nameOf(input.memoryId)}`, (options) => memories.train(input, options)),
    'agent.trials': (input) => context.lab.read('memories.trials', input),
    'agent.measure': async (input) =>
      jobs.track(`Measuring ${await nameOf(input.memoryId)}`, (options) => memories.measure(input, options)),
  }
}
