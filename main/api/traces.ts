import type { traceCalls } from '../../core/api/traces'
import { streamOf } from '../concepts/lanes/live-lanes'
import { readingsOf, tracesOf } from '../sessions/traces'
import type { ApiContext, Handlers } from './context'

export function traceHandlers(context: ApiContext): Handlers<typeof traceCalls> {
  const { live } = context
  return {
    'traces.get': (query) => {
      const { sessionId } = query
      if (sessionId) return context.lab.read('traces.get', { ...query, sessionId })
      const { signals, ...breaks } = streamOf(live)
      return tracesOf(signals, query, breaks)
    },
    'traces.marks': (query) => {
      const { sessionId } = query
      return sessionId ? context.lab.read('traces.marks', { ...query, sessionId }) : live.marks.ofView(query)
    },
    'traces.tally': (query) => {
      const { sessionId } = query
      return sessionId ? context.lab.read('traces.tally', { ...query, sessionId }) : live.marks.tally(query)
    },
    'traces.nextMark': (query) => {
      const { sessionId } = query
      return sessionId ? context.lab.read('traces.nextMark', { ...query, sessionId }) : live.marks.nextS(query)
    },
    'traces.readings': ({ sessionId, timeS }) =>
      sessionId ? context.lab.read('traces.readings', { sessionId, timeS }) : readingsOf(live.signals(), timeS),
    'traces.words': ({ sessionId, channel }) =>
      sessionId ? context.lab.read('traces.words', { sessionId, channel }) : live.signals().words(channel),
    'live.state': () => live.state(),
    'live.events': () => live.events,
  }
}
