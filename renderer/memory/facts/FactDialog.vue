<script setup lang="ts">
import { plainWords } from '../../../core/words/terms'
import { call } from '../../ui/api'
import ModalDialog from '../../ui/ModalDialog.vue'
import { useNavigation } from '../../ui/navigation'
import { useQuery } from '../../ui/use-query'
import SceneView from '../../words/SceneView.vue'
import { useWords } from '../../words/words-store'

const props = defineProps<{ fact: string }>()
const emit = defineEmits<{ close: [] }>()
const navigation = useNavigation()
const { data: words, isLoaded } = useQuery([], () => call('perception.meaning', { fact: props.fact }), [])

function openWords(word?: string): void {
  emit('close')
  if (word) useWords().showWord(word)
  else navigation.workspace = 'words'
}
</script>

<template>
  <ModalDialog :title="plainWords(fact)" :width-px="560" close-label="Close" @close="emit('close')">
    <p v-if="!isLoaded" class="muted">Looking up its words…</p>
    <p v-else-if="words.length === 0" class="muted">
      None of the words in this fact has been learned yet. You can teach them in the Words workspace.
    </p>
    <div v-else class="words">
      <div v-for="{ word, kind, meaning, structure } in words" :key="word" class="column">
        <div class="row">
          <button type="button" :aria-label="`Open ${word} in Words`" @click="openWords(word)">{{ word }}</button>
          <span class="muted">{{ kind }}</span>
        </div>
        <SceneView v-if="structure.length > 0" class="structure" :scene="structure" />
        <p class="muted">{{ meaning }}</p>
      </div>
    </div>
    <template #actions>
      <button v-if="isLoaded && words.length === 0" type="button" class="primary" @click="openWords()">
        Open Words
      </button>
    </template>
  </ModalDialog>
</template>

<style scoped>
.words {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(150px, 1fr));
  gap: 12px;
}
.structure {
  height: 140px;
}
</style>
