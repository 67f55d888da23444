<script setup lang="ts">
import { computed, ref } from 'vue'
import { plainWords } from '../../../core/words/terms'

/** Ticks any number of a world's terms. `isOpen` also takes typed ones, and `scene` offers a set to start from. */
const props = defineProps<{
  label: string
  options: string[]
  isOpen: boolean
  takesConditions?: boolean
  scene?: string[]
}>()
const text = defineModel<string>({ required: true })
const MOST_SHOWN = 300
const FEWEST_SEARCHED = 12
const search = ref('')
const ticked = computed({
  get: () => text.value.split('\n').filter(Boolean),
  set: (terms) => (text.value = terms.join('\n')),
})
const typed = computed(() => search.value.trim())
const takesTyped = computed(() => props.isOpen || props.takesConditions)
const hint = computed(
  () => `Find one, or type ${props.takesConditions ? 'a condition: sonar_front < 80' : 'a new one'}`,
)
const all = computed(() => [...new Set([...props.options, ...ticked.value])])
const shown = computed(() => {
  const words = plainWords(typed.value).toLowerCase()
  const found = all.value.filter((term) => plainWords(term).toLowerCase().includes(words))
  return [...new Set([...found.slice(0, MOST_SHOWN), ...ticked.value])]
})

function tickTyped(): void {
  const known = all.value.find((term) => plainWords(term) === plainWords(typed.value))
  const term = known ?? (takesTyped.value ? typed.value : '')
  if (!term) return
  ticked.value = [...new Set([...ticked.value, term])]
  search.value = ''
}
</script>

<template>
  <div class="field" role="group" :aria-label="label">
    {{ label }}
    <div v-if="takesTyped || scene || options.length > FEWEST_SEARCHED" class="row">
      <input
        v-model="search"
        class="grow"
        type="search"
        maxlength="500"
        :placeholder="takesTyped ? hint : 'Find'"
        :aria-label="`Find in ${label}`"
        @keydown.enter.prevent="tickTyped"
      />
      <button v-if="takesTyped" type="button" :disabled="!typed" @click="tickTyped">Add</button>
      <button v-if="scene" type="button" @click="ticked = scene.filter((fact) => isOpen || options.includes(fact))">
        Tick what is true now
      </button>
    </div>
    <div class="terms">
      <label v-for="term in shown" :key="term" class="row" :title="term">
        <input v-model="ticked" type="checkbox" :value="term" />
        <span class="ellipsis">{{ plainWords(term) }}</span>
      </label>
    </div>
    <p v-if="shown.length === 0" class="muted">
      {{
        takesConditions
          ? 'Press Add to make this condition a fact of the memory.'
          : typed && !isOpen
            ? 'Nothing in this world matches.'
            : 'The agent has seen nothing that matches yet.'
      }}
    </p>
  </div>
</template>

<style scoped>
.terms {
  display: grid;
  grid-template-columns: repeat(3, minmax(0, 1fr));
  gap: 2px 8px;
  max-height: 230px;
  overflow-y: auto;
  color: var(--text);
}
</style>
