import type { agentCalls } from '../../core/api/agent'
import type { MemoryService } from '../memory/memory-service'
import type { ApiContext, Handlers } from './context'

export function agentHandlers(context: ApiContext, memories: MemoryService): Handlers<typeof agentCalls> {
  const { jobs } = context
  const nameOf = async (memoryId: string): Promise<string> =>
    (await context.lab.read('memories.get', { memoryId })).name
  /** Only what a person asked for just now may drive the robot, and only until the next STOP or halt. */
  const permitted = <Input>(input: Input): Input & { permit: number } => ({ ...input, permit: context.pilot.stopCount })

  return {
    'agent.status': (input) => memories.ask('status', input),
    'agent.setManner': (input) => memories.ask('setManner', input),
    'agent.explain': (input) => memories.ask('explainNext', input),
    'agent.newTrial': (input) => memories.change('newTrial', input),
    'agent.step': (input) => memories.change('step', permitted(input)),
    'agent.run': (input) => memories.run(permitted(input)),
    'agent.press': ({ key }) => memories.press(key),
    'agent.pause': (input) => memories.ask('pause', input),
    'agent.train': async (input) => {
      const run = permitted(input)
      return jobs.track(`Training ${await nameOf(input.memoryId)}`, (options) => memories.train(run, options))
    },
    'agent.trials': (input) => context.lab.read('memories.trials', input),
    'agent.measure': async (input) =>
      jobs.track(`Testing ${await nameOf(input.memoryId)}`, (options) => memories.measure(input, options)),
    'agent.study': (input) =>
      jobs.track(`Comparing values of ${input.variation.name}`, (options) => memories.study(input, options)),
  }
}
