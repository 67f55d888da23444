<script setup lang="ts">
import { computed } from 'vue'
import { liveDelayS } from '../../../core/concepts/lanes/runner'
import { striped } from '../../../core/figures/palette'
import { colorOf, paletteColor } from '../../ui/colors'
import { formatNumber } from '../../ui/format'
import { placement, timeAt, type TimeRange } from '../../ui/traces/time-range'
import { useWhy } from '../explaining/why-store'
import { useClassSets } from '../use-class-sets'
import type { LaneSpan } from './lane-spans'
import type { ConceptLane } from './use-lanes'

const props = defineProps<{ lane: ConceptLane; view: TimeRange; cursorS?: number }>()
const why = useWhy()
const { classColors, classStripesDeg } = useClassSets()
const concept = computed(() => props.lane.stored.concept)
const isClassSet = computed(() => concept.value.otherwise === null)
const colors = computed(() =>
  classColors(concept.value).map((index) => (isClassSet.value ? paletteColor(index) : colorOf(concept.value.name))),
)
const fills = computed(() =>
  classStripesDeg(concept.value).map((angleDeg, at) =>
    striped(`color-mix(in srgb, ${colors.value[at]} 35%, var(--canvas))`, angleDeg),
  ),
)
const drawn = computed(() => props.lane.spans.filter(({ state }) => isClassSet.value || state !== 'does not hold'))
const now = computed(() => (props.cursorS === undefined ? props.lane.spans.at(-1) : spanAt(props.cursorS)))
const liveNote = computed(() => {
  const delayS = liveDelayS(concept.value)
  const delay = delayS > 0 ? `${formatNumber(delayS, 2)} s delay` : 'no delay'
  return isClassSet.value ? `${stateText(now.value)} · ${delay}` : delay
})

function spanAt(timeS: number): LaneSpan | undefined {
  return props.lane.spans.findLast(({ fromS, toS }) => fromS <= timeS && timeS <= toS)
}

function stateText(span: LaneSpan | undefined): string {
  if (!span || span.state === 'unknown') return 'unknown'
  if (!isClassSet.value) return span.state === 'holds' ? 'detected' : 'not detected'
  return concept.value.classes[span.classIndex]?.name ?? 'none of these'
}

function askWhy(timeS: number): void {
  const { stored, sessionId } = props.lane
  const span = spanAt(timeS)
  const className =
    span?.state === 'does not hold' ? concept.value.otherwise : concept.value.classes[span?.classIndex ?? -1]?.name
  why.ask({
    conceptId: stored.id,
    sessionId,
    startS: timeS,
    endS: timeS,
    of: 'lane',
    className: className ?? undefined,
  })
}

function askAtPointer({ currentTarget, clientX }: MouseEvent): void {
  const { left, width } = (currentTarget as Element).getBoundingClientRect()
  askWhy(timeAt(props.view, (clientX - left) / width))
}
</script>

<template>
  <div class="concept-lane" role="group" :aria-label="`Concept ${concept.name}`">
    <button
      type="button"
      class="quiet head"
      :title="`${concept.name}: ${stateText(now)}. Press to ask why.`"
      :disabled="Boolean(lane.message)"
      @click="askWhy(cursorS ?? now?.toS ?? view.toS)"
    >
      <span
        class="lamp"
        :data-state="now?.state ?? 'unknown'"
        :style="{ '--color': colors[now?.classIndex ?? -1] ?? (isClassSet ? 'var(--muted)' : colors[0]) }"
        role="img"
        :aria-label="`${concept.name}: ${stateText(now)}`"
      />
      <span class="ellipsis">{{ concept.name }}</span>
    </button>
    <span v-if="lane.message" class="muted ellipsis grow">{{ lane.message }}</span>
    <div
      v-else
      class="strip grow"
      :class="{ named: isClassSet }"
      title="Click to ask why"
      @pointerdown.stop
      @click="askAtPointer"
    >
      <span
        v-for="(span, index) in drawn"
        :key="index"
        :data-state="span.state"
        :title="`${stateText(span)}. Click to ask why.`"
        :style="{
          ...placement(view, Math.max(span.fromS, view.fromS), span.toS),
          '--color': colors[span.classIndex],
          '--fill': fills[span.classIndex],
        }"
        ><span v-if="isClassSet && span.state !== 'unknown'" class="class-name">{{ stateText(span) }}</span></span
      >
      <span v-if="lane.sessionId === null" class="live-note muted">{{ liveNote }}</span>
    </div>
  </div>
</template>

<style scoped>
.concept-lane {
  display: flex;
  flex: none;
  align-items: center;
  height: 22px;
  font-size: 11px;
}
.head {
  justify-content: flex-start;
  gap: 4px;
  width: var(--axis-width);
  min-height: 0;
  padding: 0 3px;
  font-size: inherit;
}
.head:disabled {
  opacity: 1;
}
.lamp {
  flex: none;
  width: 10px;
  height: 10px;
  border: 1px solid var(--color);
  border-radius: 50%;
}
.strip {
  position: relative;
  height: 14px;
  overflow: hidden;
  border-radius: 2px;
  background: var(--hover);
  line-height: 14px;
  white-space: nowrap;
  cursor: help;
}
.strip > * {
  position: absolute;
  min-width: 1px;
  height: 100%;
  overflow: hidden;
}
[data-state='holds'] {
  background: var(--color);
}
[data-state='unknown'] {
  background: repeating-linear-gradient(135deg, var(--line-strong) 0 2px, transparent 2px 5px);
}
.named {
  height: 18px;
}
.named > [data-state] {
  display: flex;
  flex-wrap: wrap;
}
.named > [data-state='does not hold'] {
  color: var(--muted);
  font-style: italic;
}
.named > [data-state='holds'] {
  border-bottom: 3px solid var(--color);
  background: var(--fill);
}
/* A name that does not fit wraps out of sight, whole. */
.named > [data-state]::before {
  width: 3px;
  height: 18px;
  content: '';
}
.live-note {
  left: 0;
  padding: 0 6px 0 2px;
  background: var(--canvas);
}
</style>
