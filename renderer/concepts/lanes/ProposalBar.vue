<script setup lang="ts">
import { Undo2, X } from '@lucide/vue'
import { watch } from 'vue'
import { formatTime } from '../../ui/format'
import IconButton from '../../ui/IconButton.vue'
import { useKeys } from '../../ui/keys'
import { useNavigation } from '../../ui/navigation'
import { useProposals } from './proposal-store'

const proposals = useProposals()
const navigation = useNavigation()

const CHOICES = [
  { key: 'a', title: 'Accept', hint: 'Keep it as a positive example', act: () => proposals.keep('positive') },
  {
    key: 'n',
    title: 'Negative',
    hint: 'Reject it, and keep it as a negative example',
    act: () => proposals.keep('negative'),
  },
  { key: 'r', title: 'Reject', hint: 'Reject it, and store nothing', act: proposals.reject },
]

useKeys(
  Object.fromEntries(
    CHOICES.flatMap(({ key, act }) =>
      [key, key.toUpperCase()].map((each) => [each, (event: KeyboardEvent) => event.repeat || act()]),
    ),
  ),
)

function show(): void {
  if (proposals.current) navigation.openSession(proposals.current.sessionId, { ...proposals.current })
}
watch(() => proposals.current, show, { immediate: true })
</script>

<template>
  <section v-if="proposals.review" class="proposal-bar" aria-label="Proposals">
    <div class="row">
      <template v-if="proposals.current">
        <button class="quiet question" title="Show it in the traces" @click="show">
          <span class="ellipsis">{{ proposals.review.name }} at {{ formatTime(proposals.current.startS) }}?</span>
        </button>
        <span class="muted grow ellipsis" role="status">
          {{ proposals.waiting.length }} left · certainty {{ proposals.current.certainty.toFixed(2) }}
        </span>
        <button
          v-for="{ key, title, hint, act } in CHOICES"
          :key="key"
          :title="hint"
          :aria-keyshortcuts="key"
          @click="act"
        >
          {{ title }}<kbd aria-hidden="true">{{ key.toUpperCase() }}</kbd>
        </button>
      </template>
      <span v-else class="grow" role="status">Every proposal of {{ proposals.review.name }} is reviewed.</span>
      <IconButton
        :icon="Undo2"
        label="Take back the last rejection"
        :disabled="proposals.rejected.length === 0"
        @click="proposals.takeBack"
      />
      <IconButton :icon="X" label="End the review" @click="proposals.close" />
    </div>
    <p v-if="proposals.review.notes.length > 0" class="muted ellipsis" :title="proposals.review.notes.join('\n')">
      {{ proposals.review.notes.join(' ') }}
    </p>
  </section>
</template>

<style scoped>
.proposal-bar {
  flex: none;
  padding: 4px 8px;
  border-bottom: 1px solid var(--line);
  background: var(--accent-soft);
}
.question {
  min-width: 0;
  max-width: 35%;
  font-weight: 600;
}
</style>
