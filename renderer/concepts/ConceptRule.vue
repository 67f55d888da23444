<script setup lang="ts">
import { computed, shallowRef } from 'vue'
import type { Concept } from '../../core/concepts/concept'
import type { InstancePlace } from '../../core/concepts/dataset'
import { describeConcept } from '../../core/concepts/rule'
import { counted } from '../../core/wording'
import RuleCondition from './RuleCondition.vue'

/** `maxRegions` of each class are shown at first. `compact` suits a side panel. */
const props = defineProps<{ concept: Concept; maxRegions: number; places?: InstancePlace[]; compact?: boolean }>()
const rule = computed(() => describeConcept(props.concept))
const hasCentres = computed(() => rule.value.sums !== null && props.concept.classes.length > 2)
const pages = shallowRef(1)
const shownCount = computed(() => pages.value * props.maxRegions)
</script>

<template>
  <div class="column rule" :class="{ compact }" role="group" aria-label="Rule">
    <p v-if="hasCentres" class="region">
      <strong>{{ concept.name }}</strong> is the class whose centre (average example) is nearest, measured on
      {{ counted(concept.sensors.length, 'weighted sum') }} of {{ counted(concept.usual!.length, 'feature') }}.
    </p>
    <template v-for="{ title, regions } in hasCentres ? [] : rule.classes" :key="title">
      <div v-for="({ conditions, support }, index) in regions.slice(0, shownCount)" :key="index" class="region">
        <div class="row">
          <span class="grow">
            <strong>{{ index === 0 ? title : 'or' }}</strong> {{ conditions.length > 0 ? 'when' : 'always' }}
          </span>
          <span class="muted">{{ support }}</span>
        </div>
        <ul>
          <li v-for="(condition, place) in conditions" :key="condition.sensor">
            <span v-if="place > 0" class="muted">and </span>
            <RuleCondition :condition="condition" :inputs="concept.recipe.inputs" :places="places" />
          </li>
        </ul>
      </div>
      <button v-if="regions.length > shownCount" type="button" class="quiet" @click="pages++">
        Show {{ counted(regions.length - shownCount, 'more region') }}
      </button>
    </template>
    <p v-if="!concept.usual || concept.otherwise" class="muted">{{ rule.otherwise }}</p>
  </div>
</template>

<style scoped>
.rule {
  gap: 5px;
  overflow-wrap: anywhere;
}
.region {
  padding: 5px 10px 6px;
  border: 1px solid var(--line);
  border-radius: var(--radius);
  background: var(--raised);
}
ul {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 2px 10px;
}
li {
  min-width: 0;
}
.rule:not(.compact) ul {
  justify-content: center;
  font-size: 15px;
}
</style>
