import type { ShallowRef } from 'vue'
import type { Readings } from '../../core/api/traces'
import { call } from '../ui/api'
import { useQuery } from '../ui/use-query'
import { useOpenSession } from './store'

/** The open session's values at the replay cursor, in the order of its channels. */
export function useCursorReadings(): ShallowRef<Readings['values']> {
  const open = useOpenSession()
  async function ask(): Promise<Readings['values']> {
    if (!open.session) return []
    return (await call('traces.readings', { sessionId: open.session.id, timeS: open.replay.cursorS })).values
  }
  return useQuery([], ask, []).data
}
