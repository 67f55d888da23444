<script setup lang="ts">
import { X } from '@lucide/vue'
import { computed, ref } from 'vue'
import { counted } from '../../core/wording'
import { wordsOf } from '../../core/words/lesson'
import type { WordEntry } from '../../core/words/vocabulary'
import IconButton from '../ui/IconButton.vue'
import PanelSection from '../ui/PanelSection.vue'
import { useWords } from './words-store'

const props = defineProps<{ entry: WordEntry; guesses: string[] }>()
const words = useWords()
const kind = ref<'link' | 'class'>('link')
const other = ref('')
const links = computed(() => [
  ...[...props.entry.features, ...props.guesses].map((name) => ({ kind: 'link' as const, name })),
  ...words.vocabulary.classes
    .filter(({ member }) => member === props.entry.word)
    .map(({ parent }) => ({ kind: 'class' as const, name: parent })),
])
const suggestions = computed(() => {
  const { words: entries, classes } = words.vocabulary
  return new Set(
    kind.value === 'link' ? entries.flatMap(({ features }) => features) : classes.map(({ parent }) => parent),
  )
})

function correct(link: { kind: 'link' | 'class'; name: string }, linked: boolean): Promise<void> {
  const { word } = props.entry
  return words.correct(
    link.kind === 'link'
      ? { kind: 'link', word, feature: link.name, linked }
      : { kind: 'class', member: word, parent: wordsOf(link.name).join('_'), linked },
  )
}

async function add(): Promise<void> {
  await correct({ kind: kind.value, name: other.value.trim() }, true)
  other.value = ''
}
</script>

<template>
  <PanelSection :title="`“${entry.word}”`">
    <template #actions>
      <span v-if="entry.corrected" class="badge warning">corrected</span>
      <span class="badge">{{ entry.kind === 'filler' ? 'no meaning yet' : entry.kind }}</span>
    </template>
    <dl class="facts">
      <dt>Meaning</dt>
      <dd>{{ entry.meaning || 'None found yet' }}</dd>
      <dt>Heard</dt>
      <dd>{{ counted(entry.heard, 'time') }}</dd>
      <template v-if="entry.kind !== 'class' && entry.meaning">
        <dt>Strength</dt>
        <dd>The meaning fits {{ Math.round(entry.strength * 100) }}% of its uses</dd>
      </template>
    </dl>
    <ul aria-label="Links">
      <li v-for="link in links" :key="link.kind + link.name" class="row">
        <span class="muted">{{
          link.kind === 'class' ? 'Class' : guesses.includes(link.name) ? 'Guess' : 'Feature'
        }}</span>
        <span class="grow ellipsis">{{ link.name }}</span>
        <IconButton :icon="X" :label="`Delete the link to ${link.name}`" @click="correct(link, false)" />
      </li>
    </ul>
    <form class="row" @submit.prevent="add()">
      <select v-model="kind" aria-label="Kind of link">
        <option value="link">Feature</option>
        <option value="class">Class</option>
      </select>
      <input v-model="other" class="grow" list="link-ends" maxlength="100" aria-label="Link to" placeholder="Name" />
      <datalist id="link-ends"><option v-for="name in suggestions" :key="name" :value="name" /></datalist>
      <button :disabled="!other.trim()">Add link</button>
    </form>
  </PanelSection>
</template>
