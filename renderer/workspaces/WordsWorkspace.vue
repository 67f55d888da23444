<script setup lang="ts">
import { MessageSquareText } from '@lucide/vue'
import { computed, ref } from 'vue'
import { counted } from '../../core/wording'
import type { Network } from '../../core/words/vocabulary'
import TellPanel from '../memory/telling/TellPanel.vue'
import { call } from '../ui/api'
import EmptyState from '../ui/EmptyState.vue'
import PanelSection from '../ui/PanelSection.vue'
import TabStrip from '../ui/TabStrip.vue'
import { useQuery } from '../ui/use-query'
import WorkspaceLayout from '../ui/WorkspaceLayout.vue'
import ClassTree from '../words/ClassTree.vue'
import SceneComposer from '../words/SceneComposer.vue'
import TaughtPanel from '../words/TaughtPanel.vue'
import WordInspector from '../words/WordInspector.vue'
import WordList from '../words/WordList.vue'
import WordNetwork from '../words/WordNetwork.vue'
import { useWords, WORD_VIEWS } from '../words/words-store'

const words = useWords()
const isComposing = ref(false)
const isEmpty = computed(() => words.vocabulary.teachings.length === 0 && !isComposing.value)
const { data: around } = useQuery<{ word: string; network: Network } | null>(
  ['lessons'],
  async () => {
    const word = words.entry?.word
    return word === undefined ? null : { word, network: await call('words.network', { word }) }
  },
  null,
)
const guesses = computed(() => {
  const { nodes = [], links = [] } = around.value?.network ?? {}
  const labelOf = (id: string): string => nodes.find((node) => node.id === id)!.label
  return links
    .filter(({ to, tentative }) => tentative && labelOf(to) === words.entry?.word)
    .map(({ from }) => labelOf(from))
})
const topClasses = computed(() => {
  const { classes } = words.vocabulary
  const members = new Set(classes.map(({ member }) => member))
  return [...new Set(classes.map(({ parent }) => parent))].filter((name) => !members.has(name))
})
</script>

<template>
  <WorkspaceLayout name="words">
    <template #list>
      <PanelSection v-if="!isEmpty" title="Teach">
        <button type="button" :disabled="words.isTeaching" @click="words.runCurriculum()">
          Teach the built-in lessons
        </button>
        <button type="button" :disabled="words.isTeaching" @click="words.teachFile()">Open a lessons file…</button>
      </PanelSection>
      <WordList v-if="words.isLoaded" />
    </template>
    <EmptyState v-if="isEmpty && words.isLoaded" :icon="MessageSquareText" title="Teach the agent words">
      A lesson is a scene and a short description, such as “red apple”. From many lessons the agent works out which word
      names which object, quality or relation. The built-in lessons teach English words for the example kitchen.
      <template #actions>
        <button type="button" class="primary" :disabled="words.isTeaching" @click="words.runCurriculum()">
          Teach the built-in lessons
        </button>
        <button type="button" :disabled="words.isTeaching" @click="words.teachFile()">Open a lessons file…</button>
        <button type="button" @click="isComposing = true">Compose a scene</button>
      </template>
    </EmptyState>
    <p v-else-if="!words.isLoaded" class="page muted">
      The lab's words are not loaded yet. <button type="button" @click="words.refresh()">Load them</button>
    </p>
    <template v-else>
      <SceneComposer />
      <TabStrip v-model="words.view" label="What the agent has learned" :tabs="WORD_VIEWS" />
      <WordNetwork v-if="words.view === 'Network' && around" v-bind="around" />
      <section v-else-if="words.view === 'Class tree'" class="grow page" tabindex="0" aria-label="Class tree">
        <ClassTree class="roots" :names="topClasses" :path="[]" />
        <p v-if="topClasses.length === 0" class="muted">
          No classes yet. Leave the scene empty, and teach “an apple is a fruit”.
        </p>
      </section>
      <ul v-else-if="words.view === 'Lessons' && words.entry" class="grow page" tabindex="0" aria-label="Lessons">
        <li v-for="{ id, title, lessonCount } in [...words.vocabulary.teachings].reverse()" :key="id" class="row">
          <span class="grow ellipsis">{{ title }}</span>
          <span class="muted">{{ lessonCount > 0 ? counted(lessonCount, 'lesson') : 'correction' }}</span>
          <button type="button" class="quiet" :aria-label="`Remove: ${title}`" @click="words.takeBack(id)">
            Remove
          </button>
        </li>
      </ul>
      <p v-else class="page muted">Teach a lesson above, and what the agent learns appears here.</p>
    </template>
    <template v-if="!isEmpty || words.taught" #inspector>
      <WordInspector v-if="words.entry" :entry="words.entry" :guesses="guesses" />
      <TellPanel />
      <TaughtPanel v-if="words.taught" :taught="words.taught" />
    </template>
  </WorkspaceLayout>
</template>

<style scoped>
.page {
  padding: 8px 10px;
  overflow: auto;
}
.roots {
  display: flex;
  flex-wrap: wrap;
  gap: 8px 40px;
}
</style>
