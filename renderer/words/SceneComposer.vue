<script setup lang="ts">
import { Trash2 } from '@lucide/vue'
import { computed, nextTick, ref, useTemplateRef } from 'vue'
import { COLOURS, draw, place, QUALITIES, THINGS } from '../../core/words/draw'
import { call } from '../ui/api'
import IconButton from '../ui/IconButton.vue'
import { useQuery } from '../ui/use-query'
import SceneStage from './SceneStage.vue'
import SceneView from './SceneView.vue'
import { STAGE, useStage } from './stage-store'
import { useWords } from './words-store'

const CHOICES = [
  { title: 'Colour', isColour: true, options: COLOURS },
  { title: 'State', isColour: false, options: [...QUALITIES.keys()].filter((quality) => !COLOURS.includes(quality)) },
]

const [stage, words] = [useStage(), useWords()]
const root = useTemplateRef('root')
const utterance = ref('')
const isBare = computed(() => stage.things.length === 0)
const { data: facts } = useQuery<string[]>(['lessons'], () => call('words.describe', { scene: stage.scene }), [])
const valueOf = (event: Event): string => (event.target as HTMLInputElement).value

async function add(thing: string): Promise<void> {
  stage.add(thing)
  await nextTick()
  root.value?.querySelector<SVGElement>('g[aria-pressed=true]')?.focus()
}

const say = (): Promise<void> =>
  words.say({ utterance: utterance.value, ...(isBare.value ? {} : { scene: stage.scene }) })
</script>

<template>
  <section ref="root" class="column composer" aria-label="Compose a lesson">
    <div class="row palette" role="group" aria-label="Palette">
      <button
        v-for="thing in THINGS"
        :key="thing"
        type="button"
        class="quiet"
        :aria-label="`Add ${thing}`"
        :disabled="stage.things.length >= STAGE.maxThings"
        @click="add(thing)"
      >
        <SceneView :scene="draw([place(thing, 0, 0, 1)])" aria-hidden="true" />{{ thing }}
      </button>
    </div>
    <div class="bench">
      <SceneStage class="stage" />
      <div v-if="stage.selected" class="column">
        <div class="row">
          <h3 class="grow">{{ stage.selected.thing }}</h3>
          <button type="button" class="quiet" @click="stage.clear()">Clear scene</button>
          <IconButton :icon="Trash2" label="Remove from the scene" @click="stage.remove()" />
        </div>
        <div class="row">
          <label v-for="{ title, isColour, options } in CHOICES" :key="title" class="field grow">
            {{ title }}
            <select
              :value="stage.selected.qualities.find((quality) => options.includes(quality)) ?? ''"
              @change="stage.setQuality(valueOf($event), isColour)"
            >
              <option value="">none</option>
              <option v-for="option in options" :key="option">{{ option }}</option>
            </select>
          </label>
        </div>
        <label class="field">
          Size
          <input
            type="range"
            :min="STAGE.minSize"
            :max="STAGE.maxSize"
            step="0.5"
            :value="stage.selected.size"
            @input="stage.resize(Number(valueOf($event)))"
          />
        </label>
        <p class="muted">To move it, drag it or use the arrow keys.</p>
      </div>
      <p v-else class="muted">Select an object in the scene to move, resize or colour it.</p>
    </div>
    <div class="row description" role="status" aria-label="Description">
      <span class="muted">The agent sees:</span>
      <span v-for="(fact, at) in facts" :key="at" class="badge mono">{{ fact }}</span>
      <span v-if="facts.length === 0" class="muted">{{ isBare ? 'no scene' : 'nothing that it has a word for' }}</span>
    </div>
    <form class="row" @submit.prevent="say()">
      <input
        v-model="utterance"
        class="grow"
        aria-label="Sentence to teach"
        :placeholder="
          isBare
            ? 'Teach a class without a scene, such as: a peach is a fruit'
            : 'Describe the scene, such as: red apple'
        "
      />
      <button class="primary" :disabled="!utterance.trim()">Teach</button>
    </form>
  </section>
</template>

<style scoped>
.composer {
  flex: none;
  gap: 6px;
  padding: 6px 10px 10px;
  border-bottom: 1px solid var(--line);
}
.palette,
.description {
  flex-wrap: wrap;
  gap: 2px 4px;
}
.description {
  max-height: 56px;
  overflow-y: auto;
}
.palette button {
  flex: 1;
  flex-direction: column;
  gap: 0;
  min-width: 44px;
  padding: 2px;
}
.palette svg {
  width: 24px;
  height: 24px;
}
.bench {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 180px;
  gap: 10px;
}
.stage {
  width: 100%;
  height: 24vh;
}
</style>
