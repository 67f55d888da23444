<script setup lang="ts">
import { Shapes, X } from '@lucide/vue'
import { computed } from 'vue'
import { GROUP_COUNTS } from '../../core/concepts/patterns/pattern'
import { counted } from '../../core/wording'
import { colorOf } from '../ui/colors'
import { formatDuration } from '../ui/format'
import IconButton from '../ui/IconButton.vue'
import PanelSection from '../ui/PanelSection.vue'
import GroupCard from './GroupCard.vue'
import { usePatterns } from './store'

const store = usePatterns()
const patterns = computed(() => store.search.patterns)
</script>

<template>
  <PanelSection title="Patterns">
    <template v-if="patterns" #actions
      ><IconButton :icon="X" label="Close the patterns" @click="store.close"
    /></template>
    <form class="row" @submit.prevent="store.find">
      <label class="row">
        Groups
        <input v-model="store.groupCount" type="number" required :min="GROUP_COUNTS.least" :max="GROUP_COUNTS.most" />
      </label>
      <button class="grow" :aria-busy="store.search.isRunning">
        <Shapes aria-hidden="true" />{{ store.search.isRunning ? 'Working…' : 'Find patterns' }}
      </button>
    </form>
    <p v-if="store.search.problem" class="callout danger" role="alert">
      {{ store.search.problem.message }} {{ store.search.problem.remedy }}
    </p>
    <template v-else-if="patterns">
      <p class="muted" role="status">
        {{ counted(patterns.groups.length, 'group') }}, from windows of {{ formatDuration(patterns.windowS) }}. You can
        give several groups the same name. The small traces show, from the top:
        <span
          v-for="channel in patterns.shownChannels"
          :key="channel"
          class="key"
          :style="{ borderColor: colorOf(channel) }"
          >{{ channel }}</span
        >
      </p>
      <ul class="column" aria-label="Groups of intervals">
        <GroupCard
          v-for="(group, place) in patterns.groups"
          :key="`${place} ${group.durationS}`"
          :group="group"
          :place="place"
          :channels="patterns.shownChannels"
        />
      </ul>
    </template>
    <p v-else class="muted">
      Find patterns groups the intervals that look alike (clustering), so that you can label a whole group at once.
    </p>
  </PanelSection>
</template>

<style scoped>
input {
  width: 56px;
}
.key {
  display: inline-block;
  margin-right: 6px;
  border-bottom: 2px solid;
  overflow-wrap: anywhere;
}
</style>
