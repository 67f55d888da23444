<script setup lang="ts">
import { ChartSpline, Pause, Play, SkipBack, SkipForward, X } from '@lucide/vue'
import { useOpenSession } from '../../sessions/store'
import { formatTime } from '../../ui/format'
import IconButton from '../../ui/IconButton.vue'
import { useNavigation } from '../../ui/navigation'
import { useMemoryReplay } from './replay-store'

const [replay, open, navigation] = [useMemoryReplay(), useOpenSession(), useNavigation()]
</script>

<template>
  <div v-if="replay.session" class="toolbar bar" role="group" aria-label="Replay">
    <IconButton
      :icon="open.replay.playing ? Pause : Play"
      :label="open.replay.playing ? 'Pause the replay' : 'Play the replay'"
      @click="open.togglePlay()"
    />
    <IconButton
      :icon="SkipBack"
      label="Previous time this link was taken"
      data-repeats
      :disabled="replay.index === 0"
      @click="replay.playSpan(replay.index - 1)"
    />
    <span class="count">{{ replay.index + 1 }} of {{ replay.spans.length }}</span>
    <IconButton
      :icon="SkipForward"
      label="Next time this link was taken"
      data-repeats
      :disabled="replay.index === replay.spans.length - 1"
      @click="replay.playSpan(replay.index + 1)"
    />
    <input
      class="grow"
      type="range"
      step="any"
      :max="replay.session.durationS"
      :value="open.replay.cursorS"
      aria-label="Replay cursor"
      :title="replay.session.name"
      @input="open.seek(($event.target as HTMLInputElement).valueAsNumber)"
    />
    <span class="caption ellipsis">
      {{ formatTime(open.replay.cursorS) }}
      <b v-if="replay.isActing">{{ replay.moment?.action }}</b>
    </span>
    <IconButton
      :icon="ChartSpline"
      :label="`Open ${replay.session.name}`"
      @click="navigation.openSession(replay.session.id)"
    />
    <IconButton :icon="X" label="Close the replay" @click="replay.close()" />
  </div>
</template>

<style scoped>
.bar {
  border-top: 1px solid var(--line);
  border-bottom: 0;
}
.count {
  white-space: nowrap;
}
.caption {
  width: 130px;
}
</style>
