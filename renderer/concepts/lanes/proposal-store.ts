import { defineStore } from 'pinia'
import { computed, shallowRef, watch } from 'vue'
import type { Proposal, Proposals } from '../../../core/concepts/lanes/lane'
import { labelledTest } from '../../../core/concepts/lanes/proposer'
import type { StoredConcept } from '../../../core/concepts/stored-concept'
import type { Polarity } from '../../../core/labels/label'
import { call, onEvent } from '../../ui/api'
import { useLab } from '../../ui/lab-store'
import { useNavigation } from '../../ui/navigation'
import { inform } from '../../ui/notices'
import { useQuery } from '../../ui/use-query'

interface Review extends Proposals {
  conceptId: string
  name: string
  /** Null where the concept is not a class set. */
  classNames: string[] | null
}

/** The review of a concept's proposals. One waits for as long as no label lies on it, so Undo brings it back. */
export const useProposals = defineStore('proposals', () => {
  const lab = useLab()
  const navigation = useNavigation()
  const review = shallowRef<Review | null>(null)
  const rejected = shallowRef<Proposal[]>([])
  const isFinding = shallowRef(false)
  const examples = useQuery(
    ['labels', 'sessions'],
    () => (review.value ? call('concepts.examples', { name: review.value.name }) : []),
    [],
  ).data

  const waiting = computed(() => {
    const labelsOf = Map.groupBy(examples.value, ({ sessionId }) => sessionId)
    const tests = new Map(lab.sessions.map(({ id }) => [id, labelledTest(labelsOf.get(id) ?? [])]))
    const dropped = new Set(rejected.value)
    return (review.value?.proposals ?? []).filter(
      (each) => !dropped.has(each) && tests.get(each.sessionId)?.(each) === false,
    )
  })
  const current = computed(() => waiting.value.at(0))

  /** Null `sessionIds` takes every session. */
  async function find({ id: conceptId, concept }: StoredConcept, sessionIds: string[] | null = null): Promise<void> {
    if (isFinding.value) return
    isFinding.value = true
    const { name } = concept
    const found = await call('proposals.find', { conceptId, sessionIds }).finally(() => (isFinding.value = false))
    if (found.proposals.length === 0) {
      const detail = [
        'The concept was not detected in any unlabelled part of the sessions. Record or import another session.',
        ...found.notes,
      ]
      return inform(`${name} has nothing to propose`, detail.join(' '))
    }
    examples.value = []
    rejected.value = []
    const classNames = concept.otherwise === null ? concept.classes.map((each) => each.name) : null
    review.value = { ...found, conceptId, name, classNames }
    navigation.workspace = 'sessions'
  }

  /** Settles once the next proposal is the current one. `className` corrects the proposed class. */
  async function keep(polarity: Polarity, className?: string): Promise<void> {
    if (!review.value || !current.value) return
    const { conceptId, name } = review.value
    await call('proposals.keep', { ...current.value, name: className ?? current.value.name, conceptId, polarity })
    examples.value = await call('concepts.examples', { name })
  }

  function reject(): void {
    if (current.value) rejected.value = [...rejected.value, current.value]
  }

  const close = (): void => void (review.value = null)
  onEvent('lab.opened', close)
  watch(() => lab.isBlind, close)
  const takeBack = (): void => void (rejected.value = rejected.value.slice(0, -1))
  return { review, waiting, current, rejected, isFinding, find, keep, reject, takeBack, close }
})
