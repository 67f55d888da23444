import { defineStore } from 'pinia'
import { computed, ref, watch } from 'vue'
import type { Label, Polarity } from '../../../core/api/labels'
import { call } from '../../ui/api'
import { useQuery } from '../../ui/use-query'
import { useOpenSession } from '../store'

/** The labels of the open session, and the one that is chosen. */
export const useLabels = defineStore('labels', () => {
  const open = useOpenSession()
  const sessionId = computed(() => open.session?.id)
  const labelId = ref<string | null>(null)
  /** The name that the next label gets, and that Learn is about. */
  const labelName = ref('')
  const labels = useQuery(
    ['labels'],
    () => (sessionId.value ? call('labels.list', { sessionId: sessionId.value }) : []),
    [],
  ).data
  const label = computed(() => labels.value.find(({ id }) => id === labelId.value))

  watch(labels, () => (labelName.value ||= labels.value.at(-1)?.name ?? ''))
  watch(
    () => open.selection,
    (selection) => selection && (labelId.value = null),
    { flush: 'sync' },
  )

  function selectLabel({ id, name }: Label): void {
    open.select(null)
    labelId.value = id
    labelName.value = name
  }

  async function markSelection(polarity: Polarity): Promise<void> {
    if (!open.selection || !sessionId.value) return
    const { fromS: startS, toS: endS } = open.selection
    await call('labels.add', { sessionId: sessionId.value, name: labelName.value, polarity, startS, endS })
    labelName.value = labelName.value.trim()
    open.select(null)
  }

  return { labels, label, labelName, selectLabel, markSelection }
})
