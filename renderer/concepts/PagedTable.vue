<script setup lang="ts" generic="Row">
import { shallowRef } from 'vue'

const PAGE_ROWS = 100

/** A table that grows on request. The slot gives the cells of one row. */
defineProps<{ label: string; headings: string[]; rows: Row[] }>()
const shownCount = shallowRef(PAGE_ROWS)
</script>

<template>
  <table :aria-label="label">
    <thead>
      <tr>
        <th v-for="heading in headings" :key="heading">{{ heading }}</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="(row, index) in rows.slice(0, shownCount)" :key="index">
        <slot :row="row" />
      </tr>
    </tbody>
  </table>
  <button v-if="rows.length > shownCount" type="button" class="quiet" @click="shownCount += PAGE_ROWS">
    Show more rows ({{ rows.length - shownCount }} not shown)
  </button>
</template>
