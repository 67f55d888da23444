<script setup lang="ts">
import { computed, ref } from 'vue'
import type { ImportRequest } from '../../core/files/import-request'
import type { MergeChange, MergeConflict } from '../../core/files/lab-contents'
import { counted } from '../../core/wording'
import { useImport } from './import-store'

const SIDES = ['mine', 'theirs'] as const
const PAGE_ROWS = 200
type Side = (typeof SIDES)[number]

const { changes, conflicts, request } = defineProps<{
  changes: MergeChange[]
  conflicts: MergeConflict[]
  request: ImportRequest
}>()
const importing = useImport()
const shown = ref({ conflicts: PAGE_ROWS, changes: PAGE_ROWS })
const openCount = computed(() => conflicts.filter(({ id }) => !request.sides?.[id]).length)

/** By id, even for all of them, so that no choice reaches a conflict that was not listed. */
function choose(chosen: MergeConflict[], side: Side): void {
  importing.current!.request.sides = { ...request.sides, ...Object.fromEntries(chosen.map(({ id }) => [id, side])) }
}
</script>

<template>
  <template v-if="conflicts.length > 0">
    <div class="row">
      <p class="lead" role="status">
        <b>{{ counted(conflicts.length, 'conflict') }}.</b>
        <template v-if="openCount > 0">
          Choose which version to keep. Where you make no choice ({{ openCount.toLocaleString('en') }} left), yours is
          kept, and the next merge asks again.
        </template>
        <template v-else> You have chosen a version for each.</template>
      </p>
      <button v-for="side in SIDES" :key="side" type="button" @click="choose(conflicts, side)">
        Keep all {{ side }}
      </button>
    </div>
    <div class="scrolling-table list" tabindex="0" role="region" aria-label="Conflicts">
      <table>
        <thead>
          <tr>
            <th>The labs disagree on</th>
            <th>Mine</th>
            <th>Theirs</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="conflict in conflicts.slice(0, shown.conflicts)" :key="conflict.id">
            <td class="sentence">{{ conflict.item }}</td>
            <td v-for="side in SIDES" :key="side" :class="{ chosen: request.sides?.[conflict.id] === side }">
              <label class="row">
                <input
                  type="radio"
                  :name="conflict.id"
                  :aria-label="`${conflict.item}, ${side}: ${conflict[side]}`"
                  :checked="request.sides?.[conflict.id] === side"
                  @change="choose([conflict], side)"
                />
                <span class="sentence">{{ conflict[side] }}</span>
              </label>
            </td>
          </tr>
        </tbody>
      </table>
      <button v-if="conflicts.length > shown.conflicts" type="button" @click="shown.conflicts *= 2">Show more</button>
    </div>
  </template>
  <div
    v-if="changes.length > 0"
    class="scrolling-table list"
    tabindex="0"
    role="region"
    aria-label="What the merge brings"
  >
    <table>
      <thead>
        <tr>
          <th>What the merge brings</th>
          <th>Change</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="({ item, change }, at) in changes.slice(0, shown.changes)" :key="at">
          <td class="sentence">{{ item }}</td>
          <td class="sentence">{{ change }}</td>
        </tr>
      </tbody>
    </table>
    <button v-if="changes.length > shown.changes" type="button" @click="shown.changes *= 2">Show more</button>
  </div>
</template>

<style scoped>
.lead {
  flex: 1;
}
.list {
  flex: none;
  max-height: 210px;
}
.list > button {
  margin: 4px;
}
table {
  table-layout: fixed;
}
td {
  white-space: normal;
}
input {
  flex: none;
}
.sentence::first-letter {
  text-transform: uppercase;
}
.chosen {
  background: var(--accent-soft);
}
</style>
