<script setup lang="ts">
import { Plus, Trash2 } from '@lucide/vue'
import { computed } from 'vue'
import { DEFAULT_COMMANDS, MAX_WHEEL_SPEED_CM_PER_S as TOP } from '../../../core/robot/driving'
import type { NamedCommand } from '../../../core/robot/profile'
import { RUNS_ON_WARNING } from '../../../core/robot/wording'
import { driveLine, faultOfTemplates } from '../../../core/wire/lines/drive-templates'
import { type DriveTemplates, driveTemplates, LINE_ENDINGS } from '../../../core/wire/settings'
import AdvancedSettings from '../../ui/AdvancedSettings.vue'
import IconButton from '../../ui/IconButton.vue'

/** `isDescribed` is set where the device's description says how it is driven. */
defineProps<{ isDescribed: boolean }>()
const driving = defineModel<DriveTemplates | null>('driving', { required: true })
const commands = defineModel<NamedCommand[]>('commands', { required: true })

const FIRST_TEMPLATES = driveTemplates.parse({ drive: 'm {left} {right}', stop: 'm 0 0' })
const NUMBER_COLUMNS = [
  { key: 'leftCmPerS', title: 'Left (cm/s)', min: -TOP, max: TOP },
  { key: 'rightCmPerS', title: 'Right (cm/s)', min: -TOP, max: TOP },
  { key: 'durationS', title: 'Duration (s)', min: 0.05, max: 120 },
] as const

const { decimals, ending } = driving.value ?? FIRST_TEMPLATES
const hasOwnFormat = decimals !== FIRST_TEMPLATES.decimals || ending !== FIRST_TEMPLATES.ending
const fault = computed(() => driving.value && faultOfTemplates(driving.value))
const example = computed(() => {
  const templates = driveTemplates.safeParse(driving.value).data
  return templates && driveLine(templates, { leftCmPerS: 20, rightCmPerS: 10 }, 0.2)
})

function valueOf({ target }: Event): string | number {
  const field = target as HTMLInputElement
  return field.type === 'number' && field.value !== '' ? field.valueAsNumber : field.value
}

function set(key: keyof DriveTemplates, event: Event): void {
  driving.value = { ...driving.value!, [key]: valueOf(event) }
}

function setCommand(index: number, key: keyof NamedCommand, event: Event): void {
  commands.value = commands.value.with(index, { ...commands.value[index], [key]: valueOf(event) })
}

function addCommand(): void {
  const added = commands.value.length > 0 ? [{ ...DEFAULT_COMMANDS[0], name: '' }] : structuredClone(DEFAULT_COMMANDS)
  commands.value = [...commands.value, ...added]
}
</script>

<template>
  <div class="column">
    <label v-if="!isDescribed" class="row">
      <input type="checkbox" :checked="driving !== null" @change="driving = driving ? null : { ...FIRST_TEMPLATES }" />
      Drive the robot with its own firmware’s commands
    </label>
    <template v-if="isDescribed">
      <p class="muted">This robot’s drive commands are defined in the Device description tab.</p>
      <p class="callout warning">{{ RUNS_ON_WARNING }}</p>
    </template>
    <p v-else-if="!driving" class="muted">
      A board with Oakling’s firmware can be driven without this. Any other board can only be recorded until you enter
      its commands.
    </p>
    <template v-else>
      <div class="row">
        <label class="field grow">
          Drive command <input class="mono" required :value="driving.drive" @input="set('drive', $event)" />
        </label>
        <label class="field grow">
          Stop command <input class="mono" required :value="driving.stop" @input="set('stop', $event)"
        /></label>
        <label class="field grow"
          >Value sent for 1 cm/s
          <input type="number" step="any" required :value="driving.scale" @change="set('scale', $event)" />
        </label>
      </div>
      <p v-if="fault" class="callout danger" role="alert">{{ fault }}</p>
      <p v-else-if="example" class="muted">
        For example, 20 cm/s on the left wheel and 10 cm/s on the right is sent as
        <span class="mono">{{ example.trim() }}</span>. If the firmware takes a duration, add
        <span class="mono">{ms}</span> or <span class="mono">{s}</span> to the drive command.
      </p>
      <AdvancedSettings :open="hasOwnFormat"
        ><div class="row">
          <label class="field"
            >Decimal places
            <input type="number" min="0" max="6" required :value="driving.decimals" @change="set('decimals', $event)"
          /></label>
          <label class="field"
            >Line ending
            <select :value="driving.ending" @change="set('ending', $event)">
              <option v-for="(_, name) in LINE_ENDINGS" :key="name">{{ name }}</option>
            </select></label
          >
        </div>
        <p class="muted">
          Speeds are rounded to this many decimal places, and the line ending is added to every command.
        </p></AdvancedSettings
      >
    </template>

    <table v-if="commands.length > 0" aria-label="Motion buttons">
      <thead>
        <tr>
          <th class="name">Motion button</th>
          <th v-for="{ title } in NUMBER_COLUMNS" :key="title">{{ title }}</th>
          <th class="remove" />
        </tr>
      </thead>
      <tbody>
        <tr v-for="(command, index) in commands" :key="index">
          <td>
            <input
              required
              :aria-label="`Name of button ${index + 1}`"
              :value="command.name"
              @input="setCommand(index, 'name', $event)"
            />
          </td>
          <td v-for="{ key, title, min, max } in NUMBER_COLUMNS" :key="key">
            <input
              v-bind="{ min, max }"
              type="number"
              step="any"
              required
              :aria-label="`${title} of button ${index + 1}`"
              :value="command[key]"
              @change="setCommand(index, key, $event)"
            />
          </td>
          <td>
            <IconButton
              :icon="Trash2"
              :label="`Remove button ${index + 1}`"
              @click="commands = commands.toSpliced(index, 1)"
            />
          </td>
        </tr>
      </tbody>
    </table>
    <div class="row">
      <button type="button" @click="addCommand">
        <Plus aria-hidden="true" />{{ commands.length > 0 ? 'Add a motion button' : 'Edit the motion buttons' }}
      </button>
      <span class="muted">Each button in the Drive panel runs the wheels at fixed speeds for a fixed time.</span>
    </div>
  </div>
</template>

<style scoped>
table {
  table-layout: fixed;
}
td {
  padding: 2px;
}
td input {
  width: 100%;
}
.name {
  width: 34%;
}
.remove {
  width: 32px;
}
</style>
