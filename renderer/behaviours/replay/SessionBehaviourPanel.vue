<script setup lang="ts">
import { computed } from 'vue'
import { isRun } from '../../../core/behaviours/run'
import type { Session } from '../../../core/sessions/session'
import PanelSection from '../../ui/PanelSection.vue'
import LearnBehaviourButton from '../learning/LearnBehaviourButton.vue'
import { useBehaviourReplay } from './replay-store'

defineProps<{ session: Session }>()
const replay = useBehaviourReplay()
const shownId = computed({ get: () => replay.stored?.id ?? null, set: (id) => (replay.chosenId = id) })
</script>

<template>
  <PanelSection v-if="!isRun(session) || replay.fitting.length > 0" title="Behaviour">
    <template v-if="!isRun(session)" #actions><LearnBehaviourButton :session-id="session.id" /></template>
    <label v-if="replay.fitting.length > 0" class="row">
      Show the states of
      <select v-model="shownId" class="grow">
        <option :value="null">none</option>
        <option v-for="{ id, behaviour } in replay.fitting" :key="id" :value="id">{{ behaviour.name }}</option>
      </select>
    </label>
    <p v-if="replay.stored" class="muted">
      Version {{ replay.stored.version }},
      {{ replay.isAsDriven ? 'which drove the robot in this session' : 'applied to the recorded readings' }}.
    </p>
  </PanelSection>
</template>
