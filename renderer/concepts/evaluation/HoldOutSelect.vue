<script setup lang="ts">
import { useEvaluation } from './store'

const evaluation = useEvaluation()
</script>

<template>
  <label class="field">
    Hold out by
    <select v-model="evaluation.holdOut">
      <option :value="{ by: 'auto' }" title="By session where there are enough, and otherwise by blocks of time">
        Automatic
      </option>
      <option :value="{ by: 'session' }">Session</option>
      <option :value="{ by: 'time' }">Blocks of time</option>
      <option
        v-for="attribute in evaluation.attributes.keys()"
        :key="attribute"
        :value="{ by: 'attribute', attribute }"
      >
        Attribute: {{ attribute }}
      </option>
    </select>
  </label>
</template>
