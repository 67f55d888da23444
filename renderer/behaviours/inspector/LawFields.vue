<script setup lang="ts">
import { X } from '@lucide/vue'
import { computed } from 'vue'
import type { Behaviour } from '../../../core/behaviours/behaviour'
import { controlsOf } from '../../../core/behaviours/edit-controls'
import { sensorsOf } from '../../../core/behaviours/edit-inputs'
import type { BehaviourEdit } from '../../../core/behaviours/edit-request'
import { sensorText, sensorUnit } from '../../../core/behaviours/wording'
import { nameText } from '../../../core/signals/formula-text'
import IconButton from '../../ui/IconButton.vue'
import TypedNumber from './TypedNumber.vue'

/** The law of the state at the place `state`. `apply` answers false where it refuses. */
const props = defineProps<{ behaviour: Behaviour; state: number; apply: (edit: BehaviourEdit) => Promise<boolean> }>()
const law = computed(() => props.behaviour.states[props.state])
const controls = computed(() => controlsOf(law.value, props.behaviour))

async function addTerm(event: Event): Promise<void> {
  const list = event.target as HTMLSelectElement
  const sensor = list.value
  list.value = ''
  await props.apply({ kind: 'add-term', state: props.state, sensor })
}
</script>

<template>
  <label v-for="({ name, unit, read }, control) in controls" :key="control" class="row">
    <span class="grow ellipsis">{{ name }}</span>
    <TypedNumber
      :aria-label="name"
      :value="read(law.base)"
      :save="(value) => apply({ kind: 'base', state, control, value })"
    />
    <span class="muted unit">{{ unit }}</span>
  </label>
  <div
    v-for="(term, at) in law.terms"
    :key="at"
    class="column term"
    role="group"
    :aria-label="`Term of ${sensorText(term.formula)}`"
  >
    <div class="row">
      <span class="grow formula">+ gain × ({{ sensorText(term.formula) }} − set&nbsp;point)</span>
      <IconButton :icon="X" label="Remove the term" @click="apply({ kind: 'remove-term', state, at })" />
    </div>
    <label v-for="({ name, read }, control) in controls" :key="control" class="row">
      <span class="grow ellipsis">{{ name }} gain</span>
      <TypedNumber :value="read(term.gains)" :save="(value) => apply({ kind: 'gain', state, at, control, value })" />
      <span class="unit" />
    </label>
    <label class="row">
      <span class="grow">Set point</span>
      <TypedNumber
        aria-label="Set point"
        :value="term.centre"
        :save="(value) => apply({ kind: 'term', state, at, part: 'centre', value })"
      />
      <span class="muted unit">{{ sensorUnit(term.formula, behaviour) }}</span>
    </label>
    <div class="row" title="A reading outside this range is replaced by the nearer limit">
      <span class="grow">Limits</span>
      <TypedNumber
        aria-label="Lower limit"
        :value="term.low"
        :save="(value) => apply({ kind: 'term', state, at, part: 'low', value })"
      />
      to
      <TypedNumber
        aria-label="Upper limit"
        :value="term.high"
        :save="(value) => apply({ kind: 'term', state, at, part: 'high', value })"
      />
      <span class="muted unit">{{ sensorUnit(term.formula, behaviour) }}</span>
    </div>
  </div>
  <select aria-label="Add a term" @change="addTerm">
    <option value="">Add a term for a sensor…</option>
    <option v-for="{ name } in sensorsOf(behaviour)" :key="name" :value="nameText(name)">{{ name }}</option>
  </select>
</template>

<style scoped>
.unit {
  min-width: 32px;
}
.term {
  gap: 3px;
  padding-left: 8px;
  border-left: 2px solid var(--line-strong);
}
.formula {
  overflow-wrap: anywhere;
}
</style>
