<script setup lang="ts">
import { defineAsyncComponent } from 'vue'
import { useWelcome } from './store'

/** The tour reaches into most workspaces, so it is loaded only when it is taken. */
const TourCard = defineAsyncComponent(() => import('./TourCard.vue'))
const welcome = useWelcome()
</script>

<template>
  <TourCard v-if="welcome.tourLabPath" :key="welcome.tourLabPath" />
</template>
