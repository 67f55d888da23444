<script setup lang="ts">
import { Trash2, Undo2 } from '@lucide/vue'
import { useEventListener } from '@vueuse/core'
import { computed, ref, shallowRef } from 'vue'
import { type Problem, toProblem } from '../../../../core/errors'
import { MAX_NAME_LENGTH } from '../../../../core/fields'
import type { Point, Room } from '../../../../core/simulator/room'
import {
  freePlace,
  mayRemove,
  newObstacle,
  type Part,
  partsOf,
  titleOfPart,
  without,
  withPoints,
} from '../../../../core/simulator/room-edits'
import { roomOf } from '../../../../core/simulator/room-plan'
import { call } from '../../../ui/api'
import IconButton from '../../../ui/IconButton.vue'
import ModalDialog from '../../../ui/ModalDialog.vue'
import PartFields from './PartFields.vue'
import RoomCanvas from './RoomCanvas.vue'
import { useRoomDraft } from './use-room-draft'

const props = defineProps<{ room: Room }>()
const emit = defineEmits<{ close: [] }>()
const draft = useRoomDraft(props.room)
const { plan, fault, chosen, sketch, canUndo, edit, undo, finishSketch } = draft

const typedName = ref<string>()
/** Until one is typed, an edited room does not pass for the one that it was made from. */
const name = computed({
  get: () =>
    typedName.value ?? props.room.name?.replace(/(, edited)?$/, canUndo.value ? ', edited' : '$1') ?? 'My room',
  set: (text) => (typedName.value = text),
})
const size = computed(() => roomOf(plan.value))
const isUsable = computed(() => !fault.value && !sketch.value)
/** The last thing that a button did, and to which plan. */
const outcome = shallowRef<{ of: unknown; text: string; problem?: Problem }>()

function add(part: Part, points: Point[]): void {
  edit(withPoints(plan.value, part, points))
  chosen.value = part
}

function toggleSketch(part: Part): void {
  sketch.value = sketch.value?.part === part ? undefined : { part, points: [] }
}

async function attempt(work: (room: Room) => Promise<string>): Promise<void> {
  if (!isUsable.value) return
  try {
    outcome.value = { of: plan.value, text: await work(roomOf({ ...plan.value, name: name.value })) }
  } catch (error) {
    const problem = toProblem(error)
    outcome.value = { of: plan.value, text: `${problem.message} ${problem.remedy}`, problem }
  }
}

async function save(room: Room): Promise<string> {
  const fileName = await call('simulator.saveRoom', { room })
  return fileName ? `Saved as ${fileName}.` : ''
}

async function use(room: Room): Promise<string> {
  await call('simulator.set', { room })
  emit('close')
  return ''
}

/** Neither Enter in a field nor a stray Esc closes the dialog. Keys are heard also once the focused corner is gone. */
function press(event: KeyboardEvent): void {
  const isInField = event.target instanceof HTMLInputElement
  if (/^[zy]$/i.test(event.key) && (event.ctrlKey || event.metaKey) && !isInField) {
    // The window would undo or redo an edit of the lab, unseen behind the dialog.
    event.stopPropagation()
    if (event.key === 'z') undo()
  } else if (event.key === 'Escape' && sketch.value) sketch.value = undefined
  else if (event.key === 'Escape' && canUndo.value)
    outcome.value = { of: plan.value, text: 'To leave without your changes, press Cancel.' }
  else if (event.key === 'Enter' && sketch.value) finishSketch()
  else if (event.key === 'Enter' && isInField) event.target.dispatchEvent(new Event('change'))
  else return
  event.preventDefault()
}
useEventListener(document, 'keydown', press)
</script>

<template>
  <ModalDialog title="Edit the room" :width-px="900" @close="$emit('close')" @submit="attempt(use)">
    <div class="row">
      <button type="button" :aria-pressed="sketch?.part === 'outline'" @click="toggleSketch('outline')">
        Draw a new outline
      </button>
      <button
        type="button"
        :aria-pressed="typeof sketch?.part === 'number'"
        @click="toggleSketch(plan.obstacles.length)"
      >
        Draw an obstacle
      </button>
      <button type="button" :disabled="!!sketch" @click="add(plan.obstacles.length, newObstacle(plan))">
        Add a box
      </button>
      <button type="button" :disabled="!!sketch || !!plan.charger" @click="add('charger', [freePlace(plan)])">
        Add the charger
      </button>
      <IconButton :icon="Undo2" label="Undo" data-repeats :disabled="!canUndo" @click="undo" />
      <span class="grow muted size">{{ size.widthCm }} by {{ size.depthCm }} cm, on a 1 m grid</span>
    </div>
    <div class="editor">
      <RoomCanvas :draft="draft" />
      <div class="column">
        <label class="field">Name <input v-model="name" required :maxlength="MAX_NAME_LENGTH" /></label>
        <div class="row">
          <select v-model="chosen" class="grow" aria-label="Part">
            <option v-for="part in partsOf(plan)" :key="part" :value="part">{{ titleOfPart(part) }}</option>
          </select>
          <IconButton
            :icon="Trash2"
            label="Remove this part"
            :disabled="!!sketch || !mayRemove(plan, { part: chosen })"
            @click="edit(without(plan, { part: chosen }))"
          />
        </div>
        <PartFields :draft="draft" class="grow" />
      </div>
    </div>
    <p v-if="sketch" class="callout" role="status">
      Click each corner in turn, then the first one again. To cancel the shape, press its Draw button again.
    </p>
    <p v-else-if="fault" class="callout danger" role="alert">{{ fault.message }}</p>
    <p
      v-else-if="outcome?.of === plan && outcome.text"
      class="callout"
      :class="{ danger: outcome.problem }"
      role="status"
    >
      {{ outcome.text }}
    </p>
    <p v-else class="callout muted">
      Drag a corner, an obstacle, the charger or the robot. You can also select one with Tab: the arrow keys move it,
      and Delete removes it.
    </p>
    <template #actions>
      <button type="button" :disabled="!isUsable" @click="attempt(save)">Save as a file…</button>
      <button class="primary" :disabled="!isUsable">Use this room</button>
    </template>
  </ModalDialog>
</template>

<style scoped>
.editor {
  display: grid;
  flex: none;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr) 240px;
  gap: 12px;
  height: clamp(240px, 100vh - 290px, 600px);
}
.size {
  text-align: right;
}
</style>
