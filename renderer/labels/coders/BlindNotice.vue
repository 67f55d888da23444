<script setup lang="ts">
import { EyeOff } from '@lucide/vue'
import EmptyState from '../../ui/EmptyState.vue'
</script>

<template>
  <div class="notice">
    <EmptyState :icon="EyeOff" title="Hidden while you code blind">
      This view could reveal other coders' labels. To see it, click your name at the bottom of the window and untick
      Code blind.
    </EmptyState>
  </div>
</template>

<style scoped>
.notice {
  display: flex;
  height: 100%;
}
</style>
