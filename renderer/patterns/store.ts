import { defineStore } from 'pinia'
import { computed, ref, shallowReactive, watch } from 'vue'
import { GROUP_COUNTS, PATTERN_AUTHOR, type PatternGroup, type Patterns } from '../../core/concepts/patterns/pattern'
import { CANCELLED, type Problem, toProblem } from '../../core/errors'
import { counted } from '../../core/wording'
import { useLabels } from '../labels/store'
import { useOpenSession } from '../sessions/store'
import { call, onEvent } from '../ui/api'
import { inform } from '../ui/notices'

interface Search {
  patterns?: Patterns
  problem?: Problem
  isRunning?: boolean
}

/** The patterns of the open session. They are kept until the lab is closed, or the session is decoded again. */
export const usePatterns = defineStore('patterns', () => {
  const open = useOpenSession()
  const labeling = useLabels()
  const groupCount = ref(GROUP_COUNTS.usual)
  const byRowsId = shallowReactive(new Map<string, Search>())
  const search = computed(() => byRowsId.get(open.session?.rowsId ?? '') ?? {})
  /** The place of the group that stands out in the lane. */
  const chosen = ref<number | null>(null)
  const givenNames = computed(() => {
    const given = labeling.labels.filter(({ author }) => author === PATTERN_AUTHOR)
    return new Map(given.map(({ startS, endS, name }) => [`${startS} ${endS}`, name]))
  })

  watch(search, () => (chosen.value = null))
  onEvent('lab.opened', () => byRowsId.clear())

  async function find(): Promise<void> {
    if (!open.session || search.value.isRunning) return
    const [{ id: sessionId, rowsId }, { patterns }] = [open.session, search.value]
    byRowsId.set(rowsId, { patterns, isRunning: true })
    try {
      byRowsId.set(rowsId, { patterns: await call('patterns.find', { sessionId, groupCount: groupCount.value }) })
    } catch (error) {
      const problem = toProblem(error)
      byRowsId.set(rowsId, problem.code === CANCELLED ? { patterns } : { problem })
    }
  }

  /** It is read from the labels, so Undo takes it back. */
  function nameOf({ stretches }: PatternGroup): string | undefined {
    const names = stretches.flatMap(({ startS, endS }) => givenNames.value.get(`${startS} ${endS}`) ?? [])
    return 2 * names.length >= stretches.length ? names[0] : undefined
  }

  async function giveName({ stretches }: PatternGroup, name: string): Promise<void> {
    const addedCount = await call('patterns.name', { sessionId: open.session!.id, name, stretches })
    if (addedCount === stretches.length) return
    inform(`Added ${counted(addedCount, 'label')}`, 'The other intervals overlap a label of that name.')
  }

  const close = (): void => void byRowsId.delete(open.session!.rowsId)

  return { groupCount, search, chosen, find, close, nameOf, giveName }
})
