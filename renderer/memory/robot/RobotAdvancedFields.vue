<script setup lang="ts">
import { call } from '../../ui/api'
import { useQuery } from '../../ui/use-query'
import type { RobotDraft } from './draft'

const draft = defineModel<RobotDraft>({ required: true })
const simulation = useQuery([], () => call('simulator.get'), null).data
</script>

<template>
  <label class="row">
    Run tests and simulated training on
    <select v-model="draft.simulation">
      <option :value="undefined">the simulated rover, in a new furnished room each trial</option>
      <option v-if="simulation" :value="simulation">the simulator’s current robot and room</option>
    </select>
  </label>
  <div class="limits">
    <label class="field"
      >Pause after each action (s) <input v-model="draft.pauseS" type="number" step="any" min="0" max="30" required
    /></label>
    <label class="field"
      >Maximum repeats of a command <input v-model="draft.maxRepeats" type="number" min="1" max="100" required
    /></label>
    <label class="field"
      >Maximum steps per trial <input v-model="draft.maxSteps" type="number" min="1" required
    /></label>
    <small class="muted">The robot stands still for this long before it reads its sensors.</small>
    <small class="muted">A drive command is repeated until a fact changes, up to this many times.</small>
    <small class="muted">A trial ends after this many actions, even if no need is met.</small>
  </div>
</template>

<style scoped>
.limits {
  display: grid;
  grid-template-columns: repeat(3, 1fr);
  gap: 2px 12px;
}
</style>
