<script setup lang="ts">
import { computed } from 'vue'
import { counted } from '../../core/wording'
import type { Scene } from '../../core/words/lesson'
import type { Network } from '../../core/words/vocabulary'
import { layOut, type Layout } from './network-layout'
import SceneView from './SceneView.vue'
import { useWords } from './words-store'

const props = defineProps<{ network: Network; word: string }>()
const words = useWords()
const layout = computed(() => layOut(props.network, props.word))

const partsOf = (id: string): Scene => props.network.links.flatMap(({ to, part }) => (to === id && part ? [part] : []))

const hasGrown = ({ source, target }: Layout['links'][number]): boolean =>
  words.taught?.changes.some(
    ({ word, other, before, after }) =>
      (after ?? 0) > (before ?? 0) && [word, other].every((label) => [source.label, target.label].includes(label)),
  ) ?? false
</script>

<template>
  <div class="grow column network" role="group" :aria-label="`Network around ${word}`">
    <div class="layers muted">
      <span
        v-for="(x, title) in { Features: 11, Compounds: 40, Words: 69, Classes: 90 }"
        :key="title"
        :style="{ left: `${x}%` }"
        >{{ title }}</span
      >
    </div>
    <div class="grow picture">
      <svg aria-hidden="true">
        <line
          v-for="(link, at) in layout.links"
          :key="at"
          :x1="`${link.source.x}%`"
          :y1="`${link.source.y}%`"
          :x2="`${link.target.x}%`"
          :y2="`${link.target.y}%`"
          :class="{ tentative: link.tentative, grown: hasGrown(link) }"
          :style="{ strokeWidth: 0.75 + 2.5 * link.weight }"
        >
          <title>{{ link.source.label }} → {{ link.target.label }}: {{ link.weight.toFixed(2) }}</title>
        </line>
      </svg>
      <template v-for="{ id, kind, label, x, y } in layout.nodes" :key="id">
        <button
          v-if="kind === 'word'"
          type="button"
          class="node"
          :aria-pressed="label === word"
          :style="{ left: `${x}%`, top: `${y}%` }"
          @click="words.showWord(label)"
        >
          <span class="ellipsis">“{{ label }}”</span>
        </button>
        <span v-else class="node ellipsis" :class="kind" :title="label" :style="{ left: `${x}%`, top: `${y}%` }">
          <SceneView v-if="kind === 'compound'" :scene="partsOf(id)" />{{ label }}
        </span>
      </template>
    </div>
    <p class="muted">
      A compound is a group of visual features. Thicker links are stronger, dashed ones are guesses, and green ones have
      just grown.
      <template v-if="layout.hiddenCount > 0">{{ counted(layout.hiddenCount, 'more node') }} not shown.</template>
    </p>
  </div>
</template>

<style scoped>
.network {
  gap: 2px;
  padding: 6px 10px;
}
.layers,
.picture {
  position: relative;
  min-height: 18px;
}
.layers span {
  position: absolute;
  translate: -50% 0;
}
svg {
  position: absolute;
  width: 100%;
  height: 100%;
}
line {
  stroke: var(--line-strong);
  transition: stroke-width 0.4s;
}
.tentative {
  stroke-dasharray: 4;
}
.grown {
  stroke: var(--accent);
}
.node {
  position: absolute;
  max-width: 20%;
  min-height: 0;
  padding: 1px 8px;
  border: 1px solid var(--line-strong);
  background: var(--panel);
  translate: -50% -50%;
}
.feature {
  border-radius: 12px;
}
.compound {
  max-width: 32%;
}
.compound svg {
  position: static;
  width: 22px;
  height: 22px;
  margin-right: 4px;
  vertical-align: middle;
}
</style>
