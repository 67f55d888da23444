<script setup lang="ts">
import { FoldVertical, Play, UnfoldVertical } from '@lucide/vue'
import type { Macro } from '../../../core/memory/graph/views'
import { plainWords } from '../../../core/words/terms'
import { call } from '../../ui/api'
import IconButton from '../../ui/IconButton.vue'
import SavedText from '../../ui/SavedText.vue'
import { useQuery } from '../../ui/use-query'
import { useAgent } from '../agent-store'
import { useEditor } from '../editor/editor-store'
import { useMemories } from '../memories-store'
import ProblemNote from '../ProblemNote.vue'
import { macroOutcomeInWords, useTelling } from '../telling/use-telling'

const [memories, editor, agent] = [useMemories(), useEditor(), useAgent()]
const macros = useQuery([], () => memories.at && call('memories.macros', memories.at), null).data
const { answer, refusal, tell } = useTelling()

const rename = ({ actions }: Macro, name: string): Promise<void> =>
  editor.apply({ kind: 'name-macro', actions, name: name.trim() || null })
const isClosed = ({ key }: Macro): boolean => editor.closedMacros.includes(key)
const isDrawn = ({ key }: Macro): boolean => editor.graph?.links.some(({ macro }) => macro?.key === key) ?? false
</script>

<template>
  <section v-if="macros" class="column macros" aria-label="Macros">
    <div class="row bar">
      <span class="grow" :class="{ muted: !answer }" role="status">{{
        answer?.kind === 'macro'
          ? macroOutcomeInWords(answer)
          : macros.length > 0
            ? 'A macro is a sequence of actions that works reliably. Name one to keep it.'
            : 'No macros yet. A sequence of actions that meets a need becomes one once it has worked three times.'
      }}</span>
      <button
        type="button"
        :disabled="macros.every(isClosed)"
        @click="editor.closedMacros = macros.map(({ key }) => key)"
      >
        Collapse all
      </button>
      <button type="button" :disabled="!macros.some(isClosed)" @click="editor.closedMacros = []">Expand all</button>
    </div>
    <ProblemNote :problem="refusal" />
    <ul class="grow">
      <li v-for="macro in macros" :key="macro.key" class="row">
        <IconButton
          :icon="isClosed(macro) ? UnfoldVertical : FoldVertical"
          :label="`${isClosed(macro) ? 'Expand' : 'Collapse'} ${macro.name}`"
          :class="{ closed: isClosed(macro) }"
          @click="editor.toggleMacro(macro.key)"
        />
        <SavedText
          class="name"
          :class="{ given: macro.isNamed }"
          :aria-label="`Name of ${macro.name}`"
          maxlength="500"
          :value="macro.name"
          :save="(name) => rename(macro, name)"
          :disabled="memories.isLocked"
        />
        <span class="grow parts">
          <span v-for="({ name, key }, at) in macro.parts" :key="at">
            <span :class="{ badge: key !== null }">{{ name }}</span>
          </span>
          <span v-if="macro.forbiddenAction !== null" class="badge danger"
            >{{ plainWords(macro.forbiddenAction) }} is forbidden</span
          >
        </span>
        <span
          v-if="isClosed(macro) && !isDrawn(macro)"
          class="muted parts"
          title="It is inside another collapsed macro, or its states are not in the visible graph."
          >not visible</span
        >
        <IconButton :icon="Play" :label="`Do ${macro.name}`" :disabled="!agent.canAct" @click="tell(macro.name)" />
      </li>
    </ul>
  </section>
</template>

<style scoped>
.macros {
  flex: 0 0 30%;
  gap: 0;
  min-height: 0;
  border-top: 1px solid var(--line);
}
.bar {
  padding: 2px 8px;
  background: var(--panel);
}
ul {
  overflow-y: auto;
}
li {
  padding: 1px 4px;
}
.closed {
  color: var(--lit);
}
.name {
  flex: 0 0 36%;
  min-width: 0;
  text-overflow: ellipsis;
}
.given {
  font-weight: 600;
}
.parts {
  font-size: 11.5px;
  overflow-wrap: anywhere;
}
.parts > span:not(:first-child, .danger)::before {
  color: var(--muted);
  content: ' › ';
}
.danger {
  display: inline-block;
  margin-left: 6px;
}
</style>
