<script setup lang="ts">
import { computed } from 'vue'
import { guardingSensorsText } from '../../../core/robot/wording'
import { call } from '../../ui/api'
import { useQuery } from '../../ui/use-query'
import { useProfiles } from '../profile-store'
import { useRobot } from '../robot-store'

const robot = useRobot()
const profiles = useProfiles()
const { data: chassis } = useQuery([], () => robot.status && call('robot.chassis'), null)
const isGuess = computed(() => {
  const driven = profiles.withId(robot.status?.profileId)
  return !driven?.chassis && !driven?.device?.drive?.trackCm
})
</script>

<template>
  <div v-if="chassis" class="row" role="group" aria-label="Wheels and sensors">
    <p class="grow muted">
      The wheels are {{ isGuess ? 'assumed to be' : '' }} {{ chassis.trackCm }} cm apart. Range sensors:
      {{ guardingSensorsText({ ...chassis, obstacleSensors: [] }) }}.
      <template v-if="chassis.obstacleSensors?.length">
        Obstacle sensors stop the robot when it drives by itself, but not when you drive it.
      </template>
    </p>
    <button type="button" @click="profiles.edit({ firstPage: 'Wheels and sensors' })">Edit…</button>
  </div>
</template>

<style scoped>
p {
  overflow-wrap: anywhere;
}
</style>
