import type { replayCalls } from '../../core/api/replay'
import type { ApiContext, Handlers } from './context'

export function replayHandlers(context: ApiContext): Handlers<typeof replayCalls> {
  const { replay } = context
  return {
    'replay.state': () => replay.state(),
    'replay.load': async ({ sessionId }) =>
      replay.load(sessionId ? await context.lab.read('sessions.get', sessionId) : null),
    'replay.play': () => replay.play(),
    'replay.pause': () => replay.pause(),
    'replay.seek': ({ timeS }) => replay.seek(timeS),
    'replay.speed': ({ speed }) => replay.setSpeed(speed),
  }
}
