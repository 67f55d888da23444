<script setup lang="ts">
import { RotateCcw } from '@lucide/vue'
import { computed } from 'vue'
import { SUMMARIES } from '../../core/concepts/measures'
import { DEFAULT_CHOICES, type InstanceChoices, instanceChoicesSchema, type Recipe } from '../../core/concepts/recipe'
import type { Channel } from '../../core/signals/channel'
import AdvancedSettings from '../ui/AdvancedSettings.vue'
import IconButton from '../ui/IconButton.vue'
import PanelSection from '../ui/PanelSection.vue'
import CheckGroup from './CheckGroup.vue'
import NumberField from './NumberField.vue'
import { INSTANCE_KINDS, recipeText } from './wording'

const MIN_WINDOW_S = 0.001

/** `channels` are those of the labelled sessions. `chosen` is what the learner took when it was left to choose. */
const props = defineProps<{ choices: InstanceChoices; channels: Channel[]; chosen?: Recipe }>()
const emit = defineEmits<{ change: [InstanceChoices] }>()
const pointLimits = instanceChoicesSchema.shape.pointCount.unwrap()

const channelOptions = computed(() =>
  props.channels.map(({ name, unit, role }) => ({ value: name, detail: unit ? `${unit} · ${role}` : role })),
)
const usualChannels = computed(() =>
  props.channels.filter(({ role }) => role === 'sensor' || role === 'actuator').map(({ name }) => name),
)

function set(name: keyof InstanceChoices, value: unknown): void {
  emit('change', instanceChoicesSchema.parse({ ...props.choices, [name]: value }))
}

function setChannels(names: string[]): void {
  set('channels', JSON.stringify(names) === JSON.stringify(usualChannels.value) ? null : names)
}
</script>

<template>
  <PanelSection title="Examples">
    <template #actions>
      <IconButton
        :icon="RotateCcw"
        label="Reset the examples and channels to their defaults"
        @click="emit('change', DEFAULT_CHOICES)"
      />
    </template>
    <div>
      <label class="row">
        <span class="grow">Learn from</span>
        <select :value="choices.kind" @change="set('kind', ($event.target as HTMLSelectElement).value)">
          <option v-for="({ title }, kind) in INSTANCE_KINDS" :key="kind" :value="kind">{{ title }}</option>
        </select>
      </label>
      <p class="muted">{{ INSTANCE_KINDS[choices.kind].help }}</p>
      <p v-if="chosen && choices.kind === 'auto'">Oakling chose {{ recipeText(chosen) }}.</p>
    </div>
    <CheckGroup
      v-if="choices.kind === 'summaries'"
      label="Summaries"
      :options="SUMMARIES.map((value) => ({ value }))"
      :chosen="choices.summaries"
      :columns="3"
      @change="set('summaries', $event)"
    />
    <NumberField
      v-if="choices.kind === 'points'"
      label="Points per label"
      :value="choices.pointCount"
      :min="pointLimits.minValue"
      :max="pointLimits.maxValue"
      @change="set('pointCount', $event)"
    />
    <AdvancedSettings v-if="choices.kind !== 'moments'" :open="choices.windowS !== null">
      <NumberField
        label="Window length (s)"
        placeholder="auto"
        step="any"
        :value="choices.windowS"
        :min="MIN_WINDOW_S"
        @change="set('windowS', $event)"
      />
      <p class="muted">
        How much of a recording the concept reads for each prediction. If empty, it is chosen from your labels.
      </p>
    </AdvancedSettings>
  </PanelSection>
  <PanelSection v-if="channels.length > 0" title="Channels">
    <p class="muted">The concept may use the channels that are ticked.</p>
    <CheckGroup
      label="Input channels"
      :options="channelOptions"
      :chosen="choices.channels ?? usualChannels"
      :columns="1"
      @change="setChannels"
    />
  </PanelSection>
</template>

<style scoped>
p {
  font-size: 11.5px;
}
</style>
