<script setup lang="ts">
import { useAgent } from '../agent-store'
import { useMemories } from '../memories-store'

const CHOICES = [
  { manner: 'explore', title: 'Explore', help: 'The agent tries unfamiliar actions, to learn.' },
  { manner: 'perform', title: 'Perform', help: 'The agent takes the best action it knows.' },
] as const
const [agent, memories] = [useAgent(), useMemories()]
</script>

<template>
  <div>
    <div class="row switch" role="radiogroup" aria-label="How the agent chooses">
      <label v-for="{ manner, title } in CHOICES" :key="manner" class="row grow">
        <input
          type="radio"
          name="manner"
          :checked="agent.status?.manner === manner"
          :disabled="agent.activity === 'training' || memories.trial !== null"
          @change="agent.setManner(manner)"
        />
        {{ title }}
      </label>
    </div>
    <p class="muted help">{{ CHOICES.find(({ manner }) => manner === agent.status?.manner)?.help }}</p>
  </div>
</template>

<style scoped>
.switch {
  gap: 0;
  border: 1px solid var(--line-strong);
  border-radius: var(--radius);
  overflow: hidden;
}
label {
  justify-content: center;
  gap: 4px;
  padding: 3px 0;
  cursor: pointer;
}
input {
  margin: 0;
}
label:has(:checked) {
  background: var(--accent-soft);
  font-weight: 600;
}
.help {
  margin-top: 2px;
  font-size: 11.5px;
}
</style>
