<script setup lang="ts">
import { computed } from 'vue'
import type { Rule } from '../../core/acorn/rule'
import { counted } from '../../core/wording'

/** `maxRegions` is per class. `compact` suits a side panel. */
const props = defineProps<{ rule: Rule; maxRegions: number; compact?: boolean }>()
const classes = computed(() =>
  props.rule.classes.map(({ title, regions }) => ({
    title,
    regions: regions.slice(0, props.maxRegions),
    hiddenCount: regions.length - props.maxRegions,
  })),
)
</script>

<template>
  <div class="column rule" :class="{ compact }" role="group" aria-label="Rule">
    <template v-for="{ title, regions, hiddenCount } in classes" :key="title">
      <div v-for="({ conditions, support }, index) in regions" :key="index" class="region">
        <div class="row">
          <span class="grow"
            ><strong>{{ index === 0 ? title : 'or' }}</strong> when</span
          >
          <span class="muted">{{ support }}</span>
        </div>
        <ul>
          <li v-for="({ text, unit, low, high, orMissing, constructed }, place) in conditions" :key="text">
            <span class="muted">{{ place > 0 ? 'and ' : '' }}</span>
            <span class="low">{{ low !== high ? `${low}&nbsp;≤ ` : '' }}</span>
            <span class="formula" :class="{ constructed }">{{ text }}</span>
            <span>
              {{ high === null ? ' has no value' : ` ${low === high ? '=' : '≤'}&nbsp;${high}` }}
              <span v-if="high !== null" class="muted">{{ unit }}{{ orMissing ? ' (or no value)' : '' }}</span>
            </span>
          </li>
        </ul>
      </div>
      <p v-if="hiddenCount > 0" class="muted">or in {{ counted(hiddenCount, 'smaller region') }}</p>
    </template>
    <p class="muted">{{ rule.otherwise }}</p>
  </div>
</template>

<style scoped>
.rule {
  overflow-wrap: anywhere;
}
.region {
  padding: 6px 10px 8px;
  border: 1px solid var(--line);
  border-radius: var(--radius);
  background: var(--raised);
}
ul {
  margin-top: 4px;
}
.rule:not(.compact) ul {
  display: grid;
  grid-template-columns: 32px max-content minmax(0, max-content) max-content;
  gap: 3px 8px;
  font-size: 14px;
}
.rule:not(.compact) li {
  display: grid;
  grid-column: 1 / -1;
  grid-template-columns: subgrid;
  align-items: baseline;
}
.low {
  text-align: right;
}
.formula {
  font-family: var(--mono);
  font-size: 0.93em;
  text-align: center;
}
.constructed {
  color: var(--accent);
  font-weight: 600;
}
</style>
