<script setup lang="ts">
import { Video, VideoOff } from '@lucide/vue'
import PanelSection from '../ui/PanelSection.vue'
import { useCamera } from './camera-store'

const camera = useCamera()
</script>

<template>
  <PanelSection title="Camera">
    <template #actions>
      <button type="button" :disabled="camera.isSwitching" @click="camera.stream ? camera.turnOff() : camera.turnOn()">
        <component :is="camera.stream ? VideoOff : Video" aria-hidden="true" />Turn {{ camera.stream ? 'off' : 'on' }}
      </button>
    </template>
    <template v-if="camera.stream">
      <video :srcObject.prop="camera.stream" autoplay muted disablepictureinpicture aria-label="What the camera sees" />
      <select
        v-if="camera.devices.length > 1"
        :value="camera.deviceId"
        aria-label="Which camera"
        @change="camera.choose(($event.target as HTMLSelectElement).value)"
      >
        <option v-for="{ deviceId, label } in camera.devices" :key="deviceId" :value="deviceId">{{ label }}</option>
      </select>
      <p class="muted">
        {{ camera.isFilming ? 'The camera is filming this session' : 'The camera will film each recording' }},
        {{ camera.hasSound ? 'with' : 'without' }} sound.
      </p>
    </template>
    <label v-else class="row">
      <input v-model="camera.hasSound" type="checkbox" :disabled="camera.isSwitching" />With sound
    </label>
  </PanelSection>
</template>

<style scoped>
video {
  width: 100%;
  border-radius: var(--radius);
}
</style>
