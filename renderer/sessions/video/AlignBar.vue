<script setup lang="ts">
import { ChevronLeft, ChevronRight } from '@lucide/vue'
import { computed } from 'vue'
import { rateOf, type Mark } from '../../../core/video/alignment'
import type { ListedVideo } from '../../../core/video/video'
import { useOpenSession } from '../store'
import { call } from '../../ui/api'
import { formatTime } from '../../ui/format'
import IconButton from '../../ui/IconButton.vue'

/** The model is the video's own time, which is set apart from the cursor here. */
const props = defineProps<{ video: ListedVideo }>()
const videoS = defineModel<number>({ required: true })
const emit = defineEmits<{ step: [by: 1 | -1]; done: [] }>()
const open = useOpenSession()
const standing = computed(() => {
  const { marks } = props.video
  if (marks.length === 0) return ''
  const times = marks.map(({ sessionS }) => formatTime(sessionS)).join(' and ')
  const drift =
    marks.length > 1 ? `, with a drift of ${((rateOf(props.video) - 1) * 60_000).toFixed(0)} ms a minute` : ''
  return `It is now aligned at ${times}${drift}.`
})

async function align(marks: Mark[]): Promise<void> {
  await call('videos.align', { id: props.video.id, marks })
  emit('done')
}
const here = (): Mark => ({ videoS: videoS.value, sessionS: open.replay.cursorS })
</script>

<template>
  <div class="column align" role="group" :aria-label="`Align ${video.name}`">
    <p>
      Move the video to a moment that also shows in the traces, and put the cursor on the same moment in the traces.
      {{ standing }}
    </p>
    <div class="row">
      <IconButton :icon="ChevronLeft" label="Earlier frame" data-repeats @click="emit('step', -1)" />
      <IconButton :icon="ChevronRight" label="Later frame" data-repeats @click="emit('step', 1)" />
      <input
        v-model.number="videoS"
        class="grow"
        type="range"
        step="any"
        :max="video.durationS ?? open.extent.toS"
        aria-label="Time in the video"
      />
      <span>{{ formatTime(videoS, 3) }}</span>
      <button
        type="button"
        class="primary"
        title="Shifts the video so that this frame is at the cursor"
        @click="align([here()])"
      >
        Align here
      </button>
      <button
        v-if="video.marks.length > 0"
        type="button"
        title="Keeps the first mark, and adds this one to correct clock drift"
        @click="align([video.marks[0], here()])"
      >
        Add second mark
      </button>
      <button type="button" @click="emit('done')">Cancel</button>
    </div>
  </div>
</template>

<style scoped>
.align {
  flex: none;
  gap: 2px;
  padding: 4px 10px;
  border-bottom: 1px solid var(--line);
  background: var(--accent-soft);
}
</style>
