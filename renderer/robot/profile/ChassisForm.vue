<script setup lang="ts">
import { computed } from 'vue'
import { asRangeSensor, DEFAULT_BRAKING_CM_PER_S2, isLengthUnit } from '../../../core/robot/guess-chassis'
import { DIRECTION_NAMES, directionText } from '../../../core/robot/wording'
import type { Channel } from '../../../core/signals/channel'
import { type Chassis, CM_PER_UNIT, type RangeSensor } from '../../../core/robot/profile'
import { MAX_BRAKING_CM_PER_S2, MAX_TRACK_CM } from '../../../core/wire/description/drive'
import AdvancedSettings from '../../ui/AdvancedSettings.vue'

const USES = {
  other: 'Something else',
  range: 'Distance (range)',
  left: 'The left wheel’s speed',
  right: 'The right wheel’s speed',
}
type Use = keyof typeof USES

const props = defineProps<{ channels: Channel[]; isGuess: boolean }>()
const chassis = defineModel<Chassis>({ required: true })

/** The robot's channels of numbers, then those that are declared but not being sent. */
const rows = computed(() => {
  const { wheels, rangeSensors } = chassis.value
  const seen = props.channels.filter(({ kind, role }) => kind === 'number' && role !== 'clock')
  const names = new Set([
    ...seen.map(({ name }) => name),
    ...[...rangeSensors, ...wheels].map(({ channel }) => channel),
  ])
  return [...names].map((name) => {
    const sensor = rangeSensors.find(({ channel }) => channel === name)
    const use: Use = sensor ? 'range' : (wheels.find(({ channel }) => channel === name)?.side ?? 'other')
    const channel: Channel = seen.find((each) => each.name === name) ?? {
      name,
      kind: 'number',
      unit: '',
      role: 'sensor',
    }
    const directions = new Set([null, ...DIRECTION_NAMES.keys(), sensor?.directionDeg ?? null])
    return { channel, sensor, use, directions, isSeen: seen.includes(channel) }
  })
})

const hasOwnBraking = chassis.value.brakingCmPerS2 !== DEFAULT_BRAKING_CM_PER_S2
const textOf = ({ target }: Event): string => (target as HTMLInputElement).value

function change(changes: Partial<Chassis>): void {
  chassis.value = { ...chassis.value, ...changes }
}

function setUse(channel: Channel, use: Use): void {
  const isOther = (each: { channel: string }): boolean => each.channel !== channel.name
  const [wheels, rangeSensors] = [chassis.value.wheels.filter(isOther), chassis.value.rangeSensors.filter(isOther)]
  if (use === 'range') rangeSensors.push(asRangeSensor(channel))
  else if (use !== 'other') wheels.push({ channel: channel.name, side: use })
  change({ wheels, rangeSensors })
}

function setSensor(sensor: RangeSensor, changes: Partial<RangeSensor>): void {
  const rangeSensors = chassis.value.rangeSensors.map((each) =>
    each.channel === sensor.channel ? { ...each, ...changes } : each,
  )
  change({ rangeSensors })
}
</script>

<template>
  <div class="column">
    <p v-if="isGuess" class="callout">
      Oakling guessed these settings from the names and units of the channels. Correct any that are wrong.
    </p>
    <div class="row">
      <label class="field">
        Distance between the wheels (cm)
        <input
          type="number"
          step="any"
          min="1"
          required
          :max="MAX_TRACK_CM"
          :value="chassis.trackCm"
          @change="change({ trackCm: Number(textOf($event)) })"
        />
      </label>
    </div>
    <p class="muted">
      When the robot drives by itself, the safety guard uses its range sensors to stop it before an obstacle.
    </p>
    <p v-if="rows.length === 0" class="muted">Connect the robot to see its channels.</p>
    <table v-else aria-label="Wheels and range sensors">
      <thead>
        <tr>
          <th>Channel</th>
          <th>Measures</th>
          <th>Direction</th>
          <th>Unit</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="{ channel, sensor, use, directions, isSeen } in rows" :key="channel.name">
          <td class="ellipsis">
            {{ channel.name }} <span v-if="!isSeen && channels.length > 0" class="badge warning">not received</span>
          </td>
          <td>
            <select
              :aria-label="`What ${channel.name} measures`"
              :value="use"
              @change="setUse(channel, textOf($event) as Use)"
            >
              <option v-for="(title, value) in USES" :key="value" :value="value">{{ title }}</option>
            </select>
          </td>
          <td>
            <select
              v-if="sensor"
              :aria-label="`Direction of ${channel.name}`"
              :value="String(sensor.directionDeg)"
              @change="setSensor(sensor, { directionDeg: JSON.parse(textOf($event)) })"
            >
              <option v-for="each in directions" :key="String(each)" :value="String(each)">
                {{ directionText(each) }}
              </option>
            </select>
          </td>
          <td>
            <select
              v-if="sensor && !isLengthUnit(channel.unit)"
              :aria-label="`Unit of ${channel.name}`"
              :value="sensor.unit"
              @change="setSensor(sensor, { unit: textOf($event) as RangeSensor['unit'] })"
            >
              <option v-for="(_, unit) in CM_PER_UNIT" :key="unit">{{ unit }}</option>
            </select>
            <template v-else>{{ channel.unit }}</template>
          </td>
        </tr>
      </tbody>
    </table>
    <AdvancedSettings :open="hasOwnBraking"
      ><div class="row">
        <label class="field"
          >Braking deceleration (cm/s²)
          <input
            type="number"
            step="any"
            min="1"
            required
            :max="MAX_BRAKING_CM_PER_S2"
            :value="chassis.brakingCmPerS2"
            @change="change({ brakingCmPerS2: Number(textOf($event)) })"
        /></label>
      </div>
      <p class="muted">
        How quickly the robot slows down after a stop command. A lower value is safer: the safety guard stops it
        earlier.
      </p></AdvancedSettings
    >
  </div>
</template>

<style scoped>
table {
  table-layout: fixed;
}
td {
  padding-block: 2px;
}
td select {
  width: 100%;
}
</style>
