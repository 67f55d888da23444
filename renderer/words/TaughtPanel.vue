<script setup lang="ts">
import { counted } from '../../core/wording'
import type { LinkChange, Taught } from '../../core/words/teaching'
import PanelSection from '../ui/PanelSection.vue'

const MAX_BAD_SHOWN = 50

defineProps<{ taught: Taught }>()

function verbOf({ before, after }: LinkChange): string {
  if (before === null) return 'appeared'
  if (after === null) return 'removed'
  if (after.toFixed(2) === before.toFixed(2)) return 'unchanged'
  return after > before ? 'grew' : 'weakened'
}
</script>

<template>
  <PanelSection title="What changed">
    <p v-if="taught.changes.length === 0" role="status">
      {{ taught.lessonCount === 0 ? 'Nothing changed.' : `Learned ${counted(taught.lessonCount, 'lesson')}.` }}
    </p>
    <p v-else class="muted">Links from words to meanings, with their strength from 0 to 1:</p>
    <ul v-if="taught.changes.length > 0" class="scrolled" tabindex="0" aria-label="Changed links">
      <li v-for="(change, at) in taught.changes" :key="at" class="row">
        <span class="grow ellipsis" :title="change.other">“{{ change.word }}” – {{ change.other }}</span>
        <span class="badge" :class="verbOf(change)">{{ verbOf(change) }}</span>
        <span class="muted" :title="`Before: ${change.before?.toFixed(2) ?? 'no link'}`">{{
          (change.after ?? 0).toFixed(2)
        }}</span>
      </li>
    </ul>
    <p v-if="taught.remark" class="callout" role="status">{{ taught.remark }}</p>
    <div v-if="taught.bad.length > 0" class="callout warning scrolled" role="alert">
      <h3>Skipped {{ counted(taught.bad.length, 'line') }}</h3>
      <p v-for="{ line, cause } in taught.bad.slice(0, MAX_BAD_SHOWN)" :key="line">Line {{ line }}: {{ cause }}.</p>
    </div>
  </PanelSection>
</template>

<style scoped>
.scrolled {
  max-height: 180px;
  overflow-y: auto;
}
li {
  padding: 1px 0;
}
.appeared,
.grew {
  background: var(--accent-soft);
  color: var(--accent);
}
.removed {
  background: var(--danger-soft);
  color: var(--danger);
}
</style>
