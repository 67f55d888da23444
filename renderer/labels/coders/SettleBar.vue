<script setup lang="ts">
import { ChevronLeft, ChevronRight, X } from '@lucide/vue'
import { useEventListener } from '@vueuse/core'
import { computed, watch } from 'vue'
import type { Label } from '../../../core/labels/label'
import { counted } from '../../../core/wording'
import { useOpenSession } from '../../sessions/store'
import { formatTime } from '../../ui/format'
import IconButton from '../../ui/IconButton.vue'
import { isKeyTaken } from '../../ui/keys'
import { useNavigation } from '../../ui/navigation'
import { useCoders } from './store'

const [coders, open, navigation] = [useCoders(), useOpenSession(), useNavigation()]

function describe({ name, startS, endS }: Label): string {
  return `${name} ${formatTime(startS, 2)}${endS > startS ? `–${formatTime(endS, 2)}` : ''}`
}

const versions = computed(() =>
  (coders.current?.versions ?? []).map(({ coder, labels }) => ({
    coder,
    summary: labels.length > 1 ? counted(labels.length, 'label') : labels[0] ? describe(labels[0]) : 'no label',
    detail: labels.map(describe).join('\n'),
  })),
)

function show(): void {
  const { sessionId, startS = 0, endS = 0 } = coders.current ?? {}
  if (sessionId) navigation.openSession(sessionId, { startS, endS })
}
watch(() => `${coders.current?.sessionId} ${coders.current?.startS}`, show, { immediate: true })

/** A disagreement that the person has moved away from comes back into view, and is not decided unseen. */
async function decide(coder: string | null): Promise<void> {
  const { current } = coders
  if (!current || navigation.moment) return
  const isInView =
    current.sessionId === open.session?.id && current.startS <= open.view.toS && current.endS >= open.view.fromS
  return isInView ? coders.decide(coder) : show()
}

function actionOf({ key, code }: KeyboardEvent): (() => unknown) | undefined {
  const digit = /^(?:Digit|Numpad)([1-9])$/.exec(code)?.[1]
  // No digit falls through to a hotkey, which would make a label.
  if (digit) return () => Number(digit) <= versions.value.length && decide(versions.value[Number(digit) - 1].coder)
  return { n: () => decide(null), j: () => coders.step(1), k: () => coders.step(-1) }[key.toLowerCase()]
}

useEventListener(
  'keydown',
  (event) => {
    const action = event.ctrlKey || event.metaKey || event.altKey || isKeyTaken(event) ? undefined : actionOf(event)
    if (!action) return
    event.preventDefault()
    event.stopImmediatePropagation()
    return event.repeat || action()
  },
  { capture: true },
)
</script>

<template>
  <section class="column settle-bar" aria-label="Disagreements">
    <div class="row">
      <strong class="grow ellipsis" role="status">
        <template v-if="coders.current">
          {{ coders.settling?.name }}: disagreement {{ coders.place + 1 }} of {{ coders.queue?.length }}. Which version
          is correct?
        </template>
        <template v-else-if="coders.queue">Every disagreement about {{ coders.settling?.name }} is resolved.</template>
      </strong>
      <template v-if="coders.current">
        <IconButton :icon="ChevronLeft" label="Previous disagreement (K)" data-repeats @click="coders.step(-1)" />
        <IconButton :icon="ChevronRight" label="Next disagreement (J)" data-repeats @click="coders.step(1)" />
      </template>
      <IconButton :icon="X" label="Stop resolving disagreements" @click="coders.stop" />
    </div>
    <div v-if="coders.current" class="row choices">
      <button
        v-for="({ coder, summary, detail }, at) in versions"
        :key="coder"
        :title="detail"
        :aria-keyshortcuts="at < 9 ? String(at + 1) : undefined"
        @click="decide(coder)"
      >
        <kbd v-if="at < 9" aria-hidden="true">{{ at + 1 }}</kbd>
        <span class="ellipsis">{{ coder }}: {{ summary }}</span>
      </button>
      <button aria-keyshortcuts="n" @click="decide(null)"><kbd aria-hidden="true">N</kbd>No event here</button>
    </div>
  </section>
</template>

<style scoped>
.settle-bar {
  flex: none;
  gap: 2px;
  padding: 4px 8px;
  border-bottom: 1px solid var(--line);
  background: var(--accent-soft);
}
.choices {
  flex-wrap: wrap;
}
.choices button {
  max-width: 100%;
}
</style>
