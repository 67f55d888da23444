<script setup lang="ts">
import { ArrowRight, X } from '@lucide/vue'
import { computed, ref } from 'vue'
import { GENERALIZATION_RULES, type GeneralizationRule } from '../../../core/memory/graph/edit'
import { counted } from '../../../core/wording'
import { call } from '../../ui/api'
import IconButton from '../../ui/IconButton.vue'
import ModalDialog from '../../ui/ModalDialog.vue'
import { useQuery } from '../../ui/use-query'
import { useEditor } from '../editor/editor-store'
import { useMemories } from '../memories-store'
import ProblemNote from '../ProblemNote.vue'
import { useRefusal } from '../use-refusal'
import { factsInWords } from '../wording'

const RULE_TITLES: Record<GeneralizationRule, string> = {
  variables: 'Objects of any kind',
  intervals: 'Numbers in a range',
  classes: 'Objects of one class',
  similarity: 'Objects that look alike',
  need: 'Objects that meet the same need',
  action: 'Objects with the same action',
}
const emit = defineEmits<{ close: [] }>()
const [memories, editor] = [useMemories(), useEditor()]
const { refusal, attempt } = useRefusal()
const rules = ref<GeneralizationRule[]>(['variables', 'intervals', 'classes'])
const [member, parent] = [ref(''), ref('')]
const preview = useQuery(
  [],
  () =>
    memories.at && rules.value.length > 0
      ? call('memories.previewGeneralization', { memoryId: memories.at.memoryId, rules: rules.value })
      : null,
  null,
).data
/** What all of a group's states share is said once. */
const groups = computed(() =>
  preview.value?.groups.map(({ before, after, reason }) => {
    const shared = after.filter((fact) => before.every(({ facts }) => facts.includes(fact)))
    const rest = (facts: string[]): string =>
      factsInWords(facts.filter((fact) => !shared.includes(fact))) || 'nothing more'
    return { reason, shared: factsInWords(shared), before: before.map(({ facts }) => rest(facts)), after: rest(after) }
  }),
)

const addClass = (): Promise<void> =>
  attempt(async () => {
    await editor.apply({ kind: 'set-class', member: member.value, parent: parent.value })
    member.value = ''
  })
const removeClass = (name: string): Promise<void> =>
  attempt(() => editor.apply({ kind: 'set-class', member: name, parent: null }))
const apply = (): Promise<void> =>
  attempt(async () => {
    await editor.apply({ kind: 'generalize', rules: rules.value })
    emit('close')
  })
</script>

<template>
  <ModalDialog title="Generalize" :width-px="860" close-label="Close" @close="$emit('close')" @submit="apply">
    <p class="muted">Generalizing merges similar states, so that what was learned in one applies to them all.</p>
    <div class="halves">
      <div class="column">
        <h3>Merge states that differ only in</h3>
        <label v-for="rule in GENERALIZATION_RULES" :key="rule" class="row">
          <input v-model="rules" type="checkbox" :value="rule" />{{ RULE_TITLES[rule] }}
        </label>
        <h3>Classes</h3>
        <div class="row" @keydown.enter.prevent="addClass">
          <input v-model="member" class="grow" aria-label="Member" placeholder="apple" />is
          <input v-model="parent" class="grow" aria-label="Class" placeholder="fruit" />
          <button type="button" :disabled="!member.trim() || !parent.trim()" @click="addClass">Add</button>
        </div>
        <ul>
          <li v-for="each in memories.overview?.classes" :key="each.member" class="row">
            <span class="grow ellipsis">{{ each.member }} <span class="muted">is</span> {{ each.parent }}</span>
            <IconButton :icon="X" :label="`Take ${each.member} out of its class`" @click="removeClass(each.member)" />
          </li>
        </ul>
      </div>
      <div class="column" role="region" aria-label="Preview" tabindex="0">
        <p v-if="rules.length === 0" class="muted">Tick at least one rule for merging.</p>
        <p v-else-if="!preview" class="muted">Looking for states to merge…</p>
        <p v-else-if="preview.groupCount === 0" class="muted">
          No states would merge. Add a class, or tick more rules.
        </p>
        <h3 v-else>
          {{ counted(preview.statesBefore, 'state') }} before, {{ preview.statesAfter }} after
          <span class="muted">· {{ counted(preview.groupCount, 'group') }}, largest first</span>
        </h3>
        <div v-for="(group, index) in groups" :key="index" class="group">
          <p class="muted">{{ group.reason }}</p>
          <ul>
            <li v-for="(facts, row) in group.before" :key="row" class="callout">{{ facts }}</li>
          </ul>
          <ArrowRight aria-label="become" />
          <div class="callout after">{{ group.after }}</div>
          <p v-if="group.shared" class="muted">In all of them: {{ group.shared }}</p>
        </div>
      </div>
    </div>
    <ProblemNote :problem="refusal" />
    <template #actions><button class="primary" :disabled="!preview?.groupCount">Merge states</button></template>
  </ModalDialog>
</template>

<style scoped>
.halves {
  display: grid;
  grid-template: 400px / 240px minmax(0, 1fr);
  gap: 20px;
}
.halves > * {
  overflow-y: auto;
}
.group {
  display: grid;
  grid-template-columns: 1fr auto 1fr;
  align-items: center;
  gap: 4px 8px;
  padding-top: 8px;
  border-top: 1px solid var(--line);
}
.group p {
  grid-column: 1 / -1;
}
.group li + li {
  margin-top: 3px;
}
.after {
  background: var(--accent-soft);
}
</style>
