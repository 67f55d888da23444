<script setup lang="ts">
import { computed, onWatcherCleanup, ref, watch } from 'vue'
import type { Session } from '../../../core/sessions/session'
import { counted } from '../../../core/wording'
import { colorOf } from '../../ui/colors'
import { formatDuration } from '../../ui/format'
import { fetchPreview, knownPreview, PREVIEW, previewChannel, previewKey } from './preview'

/** A row that is only scrolled past asks for nothing. */
const PREVIEW_DELAY_MS = 80

const props = defineProps<{ session: Session }>()
const path = ref('')
const attributes = computed(() => props.session.attributes.map((pair) => pair.join(': ')).join(' · '))
const size = computed(() => {
  const { firstRowS, durationS, channels, labelCount } = props.session
  return `${formatDuration(durationS - firstRowS)} · ${counted(labelCount, 'label')} · ${counted(channels.length, 'channel')}`
})

watch(
  () => previewKey(props.session),
  () => {
    const known = knownPreview(props.session)
    if (known !== undefined) return void (path.value = known)
    const draw = async (): Promise<string> => (path.value = await fetchPreview(props.session).catch(() => ''))
    const timer = setTimeout(() => void draw(), PREVIEW_DELAY_MS)
    onWatcherCleanup(() => clearTimeout(timer))
  },
  { immediate: true },
)
</script>

<template>
  <button class="list-item" :title="[session.name, attributes].join('\n').trim()">
    <span class="row">
      <span class="name ellipsis">{{ session.name }}</span>
      <span v-if="session.status !== 'complete'" class="badge warning">{{ session.status }}</span>
      <svg
        v-else
        :width="PREVIEW.widthPx"
        :height="PREVIEW.heightPx"
        :viewBox="`0 0 ${PREVIEW.widthPx} ${PREVIEW.heightPx}`"
        preserveAspectRatio="none"
        aria-hidden="true"
      >
        <path :d="path" :stroke="colorOf(previewChannel(session) ?? '')" />
      </svg>
    </span>
    <span class="muted ellipsis" :title="session.channels.map(({ name }) => name).join(', ')">{{ size }}</span>
    <span v-if="attributes" class="muted ellipsis">{{ attributes }}</span>
  </button>
</template>

<style scoped>
button.list-item {
  height: 100%;
  padding-block: 0;
}
/* The preview gives way to a long name, whose end is often what tells sessions apart. */
svg {
  flex: 0 1000 auto;
  min-width: 0;
  fill: none;
  stroke-linejoin: round;
}
.name {
  flex: 1 1 auto;
}
.muted {
  font-size: 11.5px;
  line-height: 16px;
}
</style>
