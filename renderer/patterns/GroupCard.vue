<script setup lang="ts">
import { computed, ref, useTemplateRef, watch } from 'vue'
import type { PatternGroup } from '../../core/concepts/patterns/pattern'
import { MAX_NAME_LENGTH } from '../../core/fields'
import { counted } from '../../core/wording'
import { useOpenSession } from '../sessions/store'
import { colorOf } from '../ui/colors'
import { formatDuration, formatTime } from '../ui/format'
import { useLab } from '../ui/lab-store'
import GroupStrip from './GroupStrip.vue'
import { usePatterns } from './store'

const LIST = new Intl.ListFormat('en')

const props = defineProps<{ group: PatternGroup; place: number; channels: string[] }>()
const lab = useLab()
const open = useOpenSession()
const store = usePatterns()
const card = useTemplateRef('card')
const name = ref('')
const title = computed(() => `Group ${props.place + 1}`)
const givenName = computed(() => store.nameOf(props.group))
const isChosen = computed(() => store.chosen === props.place)
watch(isChosen, () => isChosen.value && card.value?.scrollIntoView({ block: 'nearest' }))

/** Each channel has a band of its own, 1 high. */
function pointsOf(trace: Float64Array, band: number): string {
  const pointAt = (value: number, at: number): string => `${at / (trace.length - 1 || 1)},${band + 0.95 - 0.9 * value}`
  return trace.some(Number.isNaN) ? '' : Array.from(trace, pointAt).join(' ')
}
</script>

<template>
  <li ref="card" class="column" :class="{ chosen: isChosen }" :aria-label="title" @focusin="store.chosen = place">
    <div class="row">
      <strong class="grow">{{ title }}</strong>
      <span class="muted">
        {{ counted(group.stretches.length, 'interval') }} · {{ formatDuration(group.durationS) }}
      </span>
    </div>
    <GroupStrip :groups="[{ place, stretches: group.stretches }]" :view="open.extent" @click="store.chosen = place" />
    <div class="examples">
      <button
        v-for="{ startS, endS, traces } in group.examples"
        :key="startS"
        type="button"
        :title="`Show the interval at ${formatTime(startS)}`"
        @click="open.reveal({ fromS: startS, toS: endS })"
      >
        <svg :viewBox="`0 0 1 ${traces.length}`" preserveAspectRatio="none" aria-hidden="true">
          <polyline
            v-for="(trace, band) in traces"
            :key="band"
            :points="pointsOf(trace, band)"
            :stroke="colorOf(channels[band])"
          />
        </svg>
      </button>
    </div>
    <p v-if="group.traits.length > 0">
      In most of them, {{ LIST.format(group.traits.map((trait) => `the ${trait}`)) }}.
    </p>
    <p v-else class="muted">No single feature separates this group from the others.</p>
    <p v-if="givenName">
      Labelled <strong>{{ givenName }}</strong>
    </p>
    <form v-else class="row" @submit.prevent="store.giveName(group, name)">
      <input
        v-model="name"
        class="grow"
        list="label-names"
        placeholder="Name"
        :aria-label="`Name of ${title}`"
        :maxlength="MAX_NAME_LENGTH"
      />
      <button :disabled="!name.trim() || lab.isReadOnly">Label all</button>
    </form>
  </li>
</template>

<style scoped>
li {
  gap: 5px;
  padding: 6px 8px 8px;
  border: 1px solid var(--line);
  border-radius: var(--radius);
  background: var(--raised);
  overflow-wrap: anywhere;
}
.chosen {
  border-color: var(--accent);
}
.examples {
  display: grid;
  grid-template-columns: repeat(3, minmax(0, 1fr));
  gap: 4px;
}
.examples button {
  height: 56px;
  padding: 2px;
  background: var(--canvas);
}
.examples svg {
  width: 100%;
  height: 100%;
}
polyline {
  fill: none;
  vector-effect: non-scaling-stroke;
}
</style>
