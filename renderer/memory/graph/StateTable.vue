<script setup lang="ts">
import { ChevronLeft, ChevronRight } from '@lucide/vue'
import { computed, shallowRef, watch } from 'vue'
import type { CallInput } from '../../../core/api'
import { counted } from '../../../core/wording'
import { call } from '../../ui/api'
import IconButton from '../../ui/IconButton.vue'
import { useQuery } from '../../ui/use-query'
import { useEditor } from '../editor/editor-store'
import { actionsInWords, chanceInWords, stepsInWords } from '../meaning'
import { useMemories } from '../memories-store'
import { factsInWords, kindOf } from '../wording'

const PAGE_ROWS = 50
/** `isWhole` gives it all the room, and so lets its cells wrap. */
const props = defineProps<{ search: string; isWhole?: boolean }>()
const [memories, editor] = [useMemories(), useEditor()]
const order = shallowRef({ column: 2, descending: true })
const offset = shallowRef(0)
const columns = computed((): { title: string; sort: CallInput<'memories.states'>['sort'] }[] => [
  { title: 'State', sort: 'number' },
  { title: 'Facts', sort: 'facts' },
  { title: 'Visits', sort: 'visits' },
  ...memories.needs.map((need) => ({ title: `Action for ${need}`, sort: { need } })),
])
const page = useQuery(
  [],
  () =>
    memories.at &&
    call('memories.states', {
      ...memories.at,
      search: props.search,
      sort: columns.value[order.value.column]?.sort ?? 'visits',
      descending: order.value.descending,
      offset: offset.value,
      limit: PAGE_ROWS,
    }),
  null,
).data
watch([() => props.search, () => memories.trial, order], () => (offset.value = 0))

function sortBy(column: number): void {
  order.value = { column, descending: column === order.value.column ? !order.value.descending : column >= 2 }
}
</script>

<template>
  <div class="states" :class="{ whole: isWhole }">
    <table v-if="page" aria-label="States">
      <thead>
        <tr>
          <th
            v-for="({ title }, column) in columns"
            :key="column"
            :class="{ number: column === 2, wide: column === 1 }"
            :aria-sort="column === order.column ? (order.descending ? 'descending' : 'ascending') : undefined"
          >
            <button type="button" class="quiet" @click="sortBy(column)">
              {{ title }}<template v-if="column === order.column"> {{ order.descending ? '↓' : '↑' }}</template>
            </button>
          </th>
        </tr>
      </thead>
      <tbody>
        <tr
          v-for="state in page.states"
          :key="state.id"
          :aria-current="state.id === editor.focus?.id"
          @click="editor.selectState(state.id)"
        >
          <td>
            <button type="button" class="quiet">S{{ state.number }}</button>
          </td>
          <td class="wide" :class="{ ellipsis: !isWhole }" :title="factsInWords(state.facts)">
            <span v-if="kindOf(state)" class="badge">{{ kindOf(state) }}</span>
            <span v-if="state.instruction !== null" class="badge warning">instructed</span>
            <span v-else-if="state.edited" class="badge warning">edited</span>
            {{ factsInWords(state.facts) }}
          </td>
          <td class="number">{{ state.visits }}</td>
          <td v-for="{ need, actions, prospect } in state.potentials" :key="need" class="does">
            <template v-if="state.meets.includes(need)">need is met</template>
            <template v-else>
              {{ actionsInWords(actions) || 'none known' }}
              <p v-if="isWhole && prospect" class="muted">
                {{ stepsInWords(prospect) }}, works {{ chanceInWords(prospect.chance) }}
              </p>
            </template>
          </td>
        </tr>
      </tbody>
    </table>
    <div v-if="page" class="row muted pages">
      <span v-if="page.total === 0" class="grow">{{
        search ? 'No state has such a fact or action.' : 'This memory has no states yet.'
      }}</span>
      <span v-else class="grow"
        >{{ offset + 1 }}–{{ offset + page.states.length }} of {{ counted(page.total, 'state') }}</span
      >
      <IconButton
        :icon="ChevronLeft"
        label="Previous page"
        data-repeats
        :disabled="offset === 0"
        @click="offset -= PAGE_ROWS"
      />
      <IconButton
        :icon="ChevronRight"
        label="Next page"
        data-repeats
        :disabled="offset + PAGE_ROWS >= page.total"
        @click="offset += PAGE_ROWS"
      />
    </div>
  </div>
</template>

<style scoped>
.states {
  flex: 0 0 30%;
  overflow: auto;
  border-top: 1px solid var(--line);
}
th,
.pages {
  position: sticky;
  inset: 0;
  background: var(--panel);
}
.pages {
  padding: 0 8px;
}
table button {
  min-height: 0;
  padding: 0 2px;
}
td,
th {
  padding-block: 1px;
}
.wide {
  width: 100%;
  max-width: 0;
}
.does {
  white-space: nowrap;
}
.whole {
  flex: 1 1 0;
  border-top: 0;
}
.whole td {
  padding-block: 4px;
  vertical-align: top;
}
.whole .wide {
  width: 36%;
  min-width: 160px;
}
.whole .does {
  white-space: normal;
}
.does p {
  font-size: 11px;
}
tbody tr {
  cursor: pointer;
}
tbody tr:hover {
  background: var(--hover);
}
tbody tr[aria-current='true'] {
  background: var(--accent-soft);
}
</style>
