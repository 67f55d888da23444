<script setup lang="ts">
import { computed } from 'vue'
import { coderOf } from '../../core/labels/coders'
import { byName, counted } from '../../core/wording'
import { useOpenSession } from '../sessions/store'
import { formatTime } from '../ui/format'
import { useKeys } from '../ui/keys'
import { useLab } from '../ui/lab-store'
import { useCoders } from './coders/store'
import type { Bar } from './draw-lane'
import LabelLane from './LabelLane.vue'
import LabelTable from './LabelTable.vue'
import { lanesByCoder, type Lane } from './lanes'
import { useLabels } from './store'
import { useHeldKeys } from './use-held-keys'
import { useLabelDrag } from './use-label-drag'

const open = useOpenSession()
const labeling = useLabels()
const drag = useLabelDrag()
const held = useHeldKeys(
  () => open.session?.id,
  (name, polarity) => {
    labeling.labelName = name
    if (!open.selection || labeling.label || open.replay.playing) return false
    void labeling.markSelection(polarity)
    return true
  },
)
const lab = useLab()
const setsOfNames = computed(
  () => new Map(lab.classSets.flatMap((set) => set.classes.map(({ name }) => [name, set.name]))),
)
/** The names of a class set share its lane. */
function laneOf({ name, classSet }: { name: string; classSet?: string | null }): string {
  return lab.classSets.find((set) => set.name === classSet)?.name ?? setsOfNames.value.get(name) ?? name
}
const byLane = computed(() => Map.groupBy(labeling.labels, laneOf))
const coders = useCoders()
const me = computed(() => lab.atWork?.name ?? null)
/** Whose labels are on their way into a lane: a held key's, a condition's preview, or those of coders who disagree. */
function expectedIn(lane: string): (string | null)[] {
  const { settling, current } = coders
  const isSettled = settling && current?.sessionId === open.session?.id && laneOf(settling) === lane
  return [
    ...([...held.values()].some((label) => laneOf(label) === lane) ? [me.value] : []),
    ...(labeling.preview.slice(0, 1).some((bar) => laneOf(bar) === lane) ? [null] : []),
    ...(isSettled && current ? current.versions.map(({ coder }) => coder) : []),
  ]
}
const lanes = computed(() => {
  const names = new Set([...byLane.value.keys(), ...[...held.values(), ...labeling.preview.slice(0, 1)].map(laneOf)])
  const settled = coders.settling && laneOf(coders.settling)
  // What is being settled comes first, where it needs no scrolling.
  const order = (one: string, other: string): number =>
    Number(other === settled) - Number(one === settled) || byName(one, other)
  return [...names].sort(order).flatMap((name): Lane[] => {
    const labels = byLane.value.get(name) ?? []
    return coders.hasOwnLanes ? lanesByCoder(name, labels, expectedIn(name)) : [{ name, labels }]
  })
})
const chosen = computed(() => drag.dragged.value ?? labeling.label)
const isFor = (lane: Lane, coder: string | null): boolean => lane.coder === undefined || lane.coder === coder
const ownerOf = ({ coder }: Lane): string | undefined => (coder === null ? 'automatic' : coder)

function pendingOf(lane: Lane): Bar[] {
  const growing = [...held.values()].filter((label) => laneOf(label) === lane.name && isFor(lane, me.value))
  if (growing.length === 0) {
    const isPreviewed = labeling.preview.slice(0, 1).some((bar) => laneOf(bar) === lane.name) && isFor(lane, null)
    return isPreviewed ? labeling.preview : []
  }
  const endS = open.session?.status === 'recording' ? open.extent.toS : open.replay.cursorS
  return growing.map((label) => ({ ...label, endS }))
}

useKeys({
  j: () => labeling.step(1),
  k: () => labeling.step(-1),
  s: () => labeling.act('split'),
  m: () => labeling.act('merge'),
  t: () => (labeling.isTableOpen = true),
  Delete: () => labeling.act('delete'),
  Backspace: () => labeling.act('delete'),
  '[': () => labeling.nudge(-1, -1),
  ']': () => labeling.nudge(1, 1),
  '{': () => labeling.nudge(0, -1),
  '}': () => labeling.nudge(0, 1),
})
</script>

<template>
  <LabelLane
    v-for="lane in lanes"
    :key="JSON.stringify([lane.name, lane.coder])"
    :name="lane.name"
    :owner="ownerOf(lane)"
    :view="open.view"
    :bars="lane.labels"
    :pending="pendingOf(lane)"
    :chosen="chosen && laneOf(chosen) === lane.name && isFor(lane, coderOf(chosen)) ? chosen : undefined"
    :is-class-set="lab.classSets.some((set) => set.name === lane.name)"
    tabindex="0"
    role="group"
    :aria-label="`${[lane.name, ownerOf(lane)].filter(Boolean).join(', ')}: ${counted(lane.labels.length, 'label')}`"
    aria-description="The left and right arrows choose a label."
    @keydown.left.prevent="labeling.step(-1, lane.labels)"
    @keydown.right.prevent="labeling.step(1, lane.labels)"
    @pointerdown="drag.press($event, lane.labels)"
    @pointermove="drag.move($event, lane.labels)"
    @pointerup="drag.drop()"
    @pointercancel="drag.cancel()"
  />
  <p v-if="lanes.length === 0" class="muted hint">Drag across the traces to mark an example.</p>
  <Teleport to="body"
    ><LabelTable v-if="labeling.isTableOpen" @close="() => (labeling.isTableOpen = false)"
  /></Teleport>
  <span class="visually-hidden" aria-live="polite">
    <template v-if="labeling.label">
      {{ labeling.label.name }}, {{ labeling.label.polarity }}, from {{ formatTime(labeling.label.startS, 2) }}
    </template>
  </span>
</template>

<style scoped>
.hint {
  padding: 4px 0 4px var(--axis-width);
  font-size: 11px;
}
</style>
