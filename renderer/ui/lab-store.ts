import { defineStore } from 'pinia'
import { computed } from 'vue'
import { call } from './api'
import { inform } from './notices'
import { useQuery } from './use-query'

/** What several workspaces need to know about the open lab. */
export const useLab = defineStore('lab', () => {
  const info = useQuery([], () => call('lab.info'), null).data
  const history = useQuery(['*'], () => call('history.get'), { undo: null, redo: null }).data
  const sessionQuery = useQuery(['sessions'], () => call('sessions.list'), [])
  const labelCounts = useQuery(['sessions', 'labels'], () => call('sessions.labelCounts'), null).data
  /** A new label fetches only the counts, and leaves the other sessions the objects that they were. */
  const sessions = computed(() =>
    sessionQuery.data.value.map((session) => {
      const labelCount = labelCounts.value ? (labelCounts.value.get(session.id) ?? 0) : session.labelCount
      return labelCount === session.labelCount ? session : { ...session, labelCount }
    }),
  )
  const labelNames = useQuery(['sessions', 'labels'], () => call('labels.names'), []).data
  const isReadOnly = computed(() => Boolean(info.value?.readOnlyReason))

  async function step(direction: 'undo' | 'redo'): Promise<void> {
    const title = await call(`history.${direction}`)
    if (title) inform(`${direction === 'undo' ? 'Undone' : 'Redone'}: ${title}`)
  }

  return {
    info,
    history,
    sessions,
    hasLoadedSessions: sessionQuery.isLoaded,
    refreshSessions: sessionQuery.refresh,
    labelNames,
    isReadOnly,
    step,
  }
})
