<script setup lang="ts">
import { FlaskConical } from '@lucide/vue'
import type { Run } from './store'

/** The slot holds the choices. A null `run` means that they are not complete. */
defineProps<{ run: Run<unknown> | null; action: string }>()
</script>

<template>
  <div class="row choices">
    <slot />
    <button
      type="button"
      :class="{ primary: !run?.result || run.isStale }"
      :disabled="!run"
      :aria-busy="run?.isRunning"
      @click="run?.start()"
    >
      <FlaskConical aria-hidden="true" />{{ run?.isRunning ? 'Working…' : action }}
    </button>
  </div>
  <p v-if="run?.problem" class="callout danger" role="alert">{{ run.problem.message }} {{ run.problem.remedy }}</p>
  <p v-else-if="run?.isRunning" class="callout" role="status">
    You can see the progress, or cancel, in the status bar below.
  </p>
  <p v-else-if="run?.isStale" class="callout warning" role="status">
    <strong>Out of date.</strong> Labels, sessions or derived sensors have changed. Press {{ action }} to bring this up
    to date.
  </p>
</template>

<style scoped>
.choices {
  flex-wrap: wrap;
  align-items: end;
}
.choices :deep(select) {
  max-width: 190px;
}
</style>
