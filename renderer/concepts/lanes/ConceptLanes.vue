<script setup lang="ts">
import { computed } from 'vue'
import { colorOf } from '../../ui/colors'
import { placement, type TimeRange } from '../../ui/traces/time-range'
import { laneSpans, type LaneSpan, type LaneState } from './lane-spans'
import type { ConceptLane } from './use-lanes'

/** A lane for each concept. Its lamp shows the state at `cursorS`, or at the newest row where there is no cursor. */
const props = defineProps<{ lanes: ConceptLane[]; view: TimeRange; cursorS?: number }>()
const rows = computed(() =>
  props.lanes.map(({ name, lane }) => ({
    name,
    message: lane ? lane.obstacle : 'Running the concept…',
    spans: lane?.traces ? laneSpans(lane.traces) : [],
  })),
)

function stateNow(spans: LaneSpan[]): LaneState {
  const { cursorS } = props
  const span =
    cursorS === undefined ? spans.at(-1) : spans.findLast(({ fromS, toS }) => fromS <= cursorS && cursorS <= toS)
  return span?.state ?? 'unknown'
}
</script>

<template>
  <div
    v-for="{ name, message, spans } in rows"
    :key="name"
    class="concept-lane"
    role="group"
    :aria-label="`Concept ${name}`"
    :title="`The concept ${name}: filled where it holds, hatched where it is unknown`"
    :style="{ '--color': colorOf(name) }"
  >
    <span class="head">
      <span class="lamp" :data-state="stateNow(spans)" role="img" :aria-label="`${name}: ${stateNow(spans)}`" />
      <span class="ellipsis">{{ name }}</span>
    </span>
    <span v-if="message" class="muted ellipsis grow">{{ message }}</span>
    <div v-else class="strip grow">
      <span
        v-for="({ state, fromS, toS }, index) in spans.filter((span) => span.state !== 'does not hold')"
        :key="index"
        :data-state="state"
        :style="placement(view, fromS, toS)"
      />
    </div>
  </div>
</template>

<style scoped>
.concept-lane,
.head {
  display: flex;
  flex: none;
  align-items: center;
  height: 20px;
  font-size: 11px;
}
.head {
  gap: 4px;
  width: var(--axis-width);
  padding: 0 4px;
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
  height: 10px;
  overflow: hidden;
  border-radius: 2px;
  background: var(--hover);
}
.strip > * {
  position: absolute;
  min-width: 1px;
  height: 100%;
}
[data-state='holds'] {
  background: var(--color);
}
[data-state='unknown'] {
  background: repeating-linear-gradient(135deg, var(--line-strong) 0 2px, transparent 2px 5px);
}
</style>
