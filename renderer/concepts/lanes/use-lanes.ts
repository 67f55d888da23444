import { computed, type ComputedRef } from 'vue'
import { conceptRegions } from '../../../core/concepts/concept'
import type { Lane } from '../../../core/concepts/lanes/lane'
import { plottedSensors } from '../../../core/concepts/lanes/runner'
import { describeSensors } from '../../../core/concepts/rule'
import type { StoredConcept } from '../../../core/concepts/stored-concept'
import { call } from '../../ui/api'
import type { TimeRange } from '../../ui/traces/time-range'
import type { DerivedTrace } from '../../ui/traces/trace-subject'
import { useQuery } from '../../ui/use-query'
import { useClassSets } from '../use-class-sets'
import { type LaneSpan, laneSpans, sensorRows, withoutClashes } from './lane-spans'

const LANE_WIDTH_PX = 800

export interface ConceptLane {
  stored: StoredConcept
  /** Null is the live stream. */
  sessionId: string | null
  /** What stands in place of the spans. */
  message?: string
  spans: LaneSpan[]
}

interface LaneSubject {
  /** Null is the live stream. Undefined asks for nothing. */
  sessionId: string | null | undefined
  view: TimeRange
}

export interface Lanes {
  lanes: ComputedRef<ConceptLane[]>
  /** The abstract sensors of the concept called `focus`, or of all where there is none. */
  sensors: ComputedRef<DerivedTrace[]>
}

function sensorTraces({ concept }: StoredConcept, laneOf: () => Lane | undefined): DerivedTrace[] {
  const words = describeSensors(concept)
  return plottedSensors(concept).map((place, index) => ({
    title: `${concept.name}: ${words[place].text}`,
    unit: words[place].unit,
    bands: conceptRegions(concept).flatMap(({ bounds }): [number, number][] => {
      const [low = null, high = null] = bounds[place].range ?? []
      return concept.otherwise === null || (low === null && high === null) ? [] : [[low ?? -Infinity, high ?? Infinity]]
    }),
    query: () => sensorRows(laneOf()?.traces, index),
  }))
}

/** Runs the lab's concepts over what a stack of traces shows. */
export function useLanes(subject: () => LaneSubject, focus: () => string = () => ''): Lanes {
  const { setOf } = useClassSets()
  const all = useQuery(['concepts', 'labels', 'sensors', 'sessions'], () => call('concepts.list'), []).data
  /** A class set's lane stands for its classes. */
  const concepts = computed(() => {
    const names = new Set(all.value.map(({ concept }) => concept.name))
    return all.value.filter(({ concept }) => !names.has(setOf(concept.name)?.name ?? ''))
  })
  const answers = useQuery(
    ['sessions'],
    async () => {
      const { sessionId, view } = subject()
      if (sessionId === undefined) return null
      const asked = concepts.value.map(async ({ id: conceptId, concept }) => {
        return [
          concept.name,
          await call('lanes.get', { conceptId, sessionId, ...view, widthPx: LANE_WIDTH_PX }),
        ] as const
      })
      const [marks, named] = await Promise.all([
        asked.length > 0 ? call('traces.marks', { sessionId, ...view, widthPx: LANE_WIDTH_PX }) : [],
        Promise.all(asked),
      ])
      return { sessionId, marks, byName: new Map(named) }
    },
    null,
  ).data
  const laneOf = ({ concept }: StoredConcept): Lane | undefined =>
    answers.value?.sessionId === subject().sessionId ? answers.value?.byName.get(concept.name) : undefined
  const traces = computed(() =>
    concepts.value.map((stored) => ({ stored, own: sensorTraces(stored, () => laneOf(stored)) })),
  )

  const lanes = computed(() => {
    const own = concepts.value.map((stored) => {
      const lane = laneOf(stored)
      const message = lane ? lane.refusal : 'Running the concept…'
      return {
        stored,
        sessionId: subject().sessionId ?? null,
        message,
        spans: lane?.traces ? laneSpans(lane.traces, answers.value?.marks) : [],
      }
    })
    return own.map((lane) => {
      const set = setOf(lane.stored.concept.name)
      const rivals = own.filter((other) => set && other !== lane && setOf(other.stored.concept.name) === set)
      return {
        ...lane,
        spans: withoutClashes(
          lane.spans,
          rivals.flatMap(({ spans }) => spans),
        ),
      }
    })
  })

  return {
    lanes,
    sensors: computed(() => {
      const focused = traces.value.filter(({ stored }) => [focus(), setOf(focus())?.name].includes(stored.concept.name))
      return (focused.length > 0 ? focused : traces.value).flatMap(({ stored, own }) =>
        laneOf(stored)?.traces ? own : [],
      )
    }),
  }
}
