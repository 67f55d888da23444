<script setup lang="ts">
import { Pencil, Plus, Trash2, X } from '@lucide/vue'
import { computed, ref, useId, useTemplateRef } from 'vue'
import { defaultSensorName, type TypedSensor } from '../../../core/concepts/typed-sensor'
import { MAX_NAME_LENGTH } from '../../../core/fields'
import { formulaText } from '../../../core/signals/formula-text'
import { call } from '../../ui/api'
import IconButton from '../../ui/IconButton.vue'
import { useLab } from '../../ui/lab-store'
import PanelSection from '../../ui/PanelSection.vue'
import FormulaMath from '../FormulaMath.vue'
import SensorPreview from './SensorPreview.vue'
import { useSensors } from './store'
import { useSensorDraft } from './use-sensor-draft'

const lab = useLab()
const store = useSensors()
const { name, text, sensor, fault, preview } = useSensorDraft()
const field = useTemplateRef('field')
const helpId = useId()
/** The name of the sensor that is being edited. */
const formerName = ref<string>()
const action = computed(() => {
  if (formerName.value) return 'Save'
  return store.sensors.some((each) => each.name === sensor.value?.name) ? 'Replace' : 'Add'
})

function clear(): void {
  name.value = text.value = ''
  formerName.value = undefined
}

async function save(): Promise<void> {
  if (!sensor.value) return
  await call('sensors.save', { ...sensor.value, formerName: formerName.value })
  clear()
}

function change(chosen: TypedSensor): void {
  formerName.value = chosen.name
  name.value = chosen.name === defaultSensorName(chosen.formula) ? '' : chosen.name
  text.value = formulaText(chosen.formula)
  field.value?.focus()
}

function startFrom({ formula }: TypedSensor): void {
  clear()
  text.value = formulaText(formula)
  field.value?.focus()
}
</script>

<template>
  <PanelSection title="Derived sensors">
    <ul v-if="store.sensors.length > 0" aria-label="Derived sensors">
      <li v-for="each in store.sensors" :key="each.name">
        <div class="row">
          <strong class="grow ellipsis" :title="each.name">{{ each.name }}</strong>
          <IconButton :icon="Pencil" :label="`Edit ${each.name}`" :disabled="lab.isReadOnly" @click="change(each)" />
          <IconButton
            :icon="Trash2"
            :label="`Delete ${each.name}`"
            :disabled="lab.isReadOnly"
            @click="call('sensors.delete', { name: each.name })"
          />
        </div>
        <FormulaMath :formula="each.formula" />
      </li>
    </ul>
    <ul v-if="store.plotted.length > 0" aria-label="Plotted features">
      <li v-for="each in store.plotted" :key="each.name" class="row">
        <span class="grow ellipsis" :title="each.name">{{ each.name }}</span>
        <IconButton :icon="Plus" :label="`Make a derived sensor from ${each.name}`" @click="startFrom(each)" />
        <IconButton :icon="X" :label="`Stop plotting ${each.name}`" @click="store.unplot(each.name)" />
      </li>
    </ul>
    <form class="column" @submit.prevent="save">
      <input
        ref="field"
        v-model="text"
        class="mono"
        aria-label="Formula"
        placeholder="(left - right) / front"
        spellcheck="false"
        :aria-invalid="fault !== null"
        :aria-describedby="helpId"
      />
      <div :id="helpId" class="help" aria-live="polite">
        <template v-if="fault">
          <p class="mono place">
            {{ text.slice(Math.max(0, fault.start - 20), fault.start)
            }}<mark>{{ text.slice(fault.start, Math.min(fault.end, fault.start + 60)) }}</mark
            >{{ text.slice(fault.end, fault.end + 20) }}
          </p>
          <p>{{ fault.message }} {{ fault.remedy }}</p>
        </template>
        <p v-else-if="!sensor" class="muted">
          A derived sensor is a formula of channels. It is plotted under the traces, and concepts can use it. It can
          also summarize recent time: deviation(left, 2) is the standard deviation of left over 2 s, and likeness(left,
          "wave", 2) is its similarity to the first label called wave.
        </p>
        <p v-else-if="!preview" class="muted">No session has all of these channels.</p>
      </div>
      <SensorPreview v-if="preview" v-bind="preview" />
      <div v-if="text || formerName" class="row">
        <input v-model="name" class="grow" aria-label="Sensor name" placeholder="Name" :maxlength="MAX_NAME_LENGTH" />
        <button type="submit" :disabled="!sensor || lab.isReadOnly">{{ action }}</button>
        <button v-if="formerName" type="button" @click="clear">Cancel</button>
      </div>
    </form>
  </PanelSection>
</template>

<style scoped>
form {
  gap: 6px;
}
.help {
  overflow-wrap: anywhere;
}
mark {
  background: color-mix(in srgb, var(--danger) 16%, transparent);
  color: inherit;
  text-decoration: underline wavy var(--danger);
  white-space: pre-wrap;
}
</style>
