<script setup lang="ts">
import { Ban, Merge, Pencil, Pin, PinOff, Play, Split, Trash2 } from '@lucide/vue'
import { computed, watch } from 'vue'
import type { LinkView } from '../../../core/memory/graph/views'
import { counted } from '../../../core/wording'
import { plainWords } from '../../../core/words/terms'
import { call } from '../../ui/api'
import IconButton from '../../ui/IconButton.vue'
import PanelSection from '../../ui/PanelSection.vue'
import { useQuery } from '../../ui/use-query'
import MomentPicture from '../../video/MomentPicture.vue'
import { useAgent } from '../agent-store'
import { changeLinkForm, mergeLinksForm, pinWeightForm, splitLinkForm } from '../editor/edit-forms'
import { useEditor } from '../editor/editor-store'
import { useMemories } from '../memories-store'
import { useMemoryReplay } from '../robot/replay-store'
import { evidenceOf, factsInWords, linkKey } from '../wording'

const CHOOSERS = { agent: 'chosen by the agent', chance: 'chosen at random', person: 'demonstrated' }
const props = defineProps<{ link: LinkView }>()
const [editor, memories] = [useEditor(), useMemories()]
const [agent, replay] = [useAgent(), useMemoryReplay()]
const behind = useQuery(
  [],
  async () => {
    const [{ at }, { link }] = [memories, props]
    return at && { key: linkKey(link), ...(await call('memories.experiences', { ...at, link })) }
  },
  null,
).data
const spans = computed(() => behind.value?.experiences.flatMap(({ span }) => span ?? []).reverse() ?? [])
watch(
  () => behind.value?.key,
  () => agent.activity === 'idle' && replay.show(spans.value),
)
const pictured = computed(() => (replay.session ? replay.spans[replay.index] : spans.value.findLast(replay.isKept)))
const otherOutcomes = computed(() =>
  editor.focusLinks
    .filter(({ action, to }) => action === props.link.action && to !== props.link.to)
    .map((other) => ({ value: String(other.to), title: `${editor.nameOf(other.to)}, ${evidenceOf(other)}` })),
)

const forbid = (state: number | null, forbidden: boolean): Promise<void> =>
  editor.apply({ kind: 'forbid', state, action: props.link.ban ?? props.link.action, forbidden })
const onlyIn = (facts: string[], others: string[]): string =>
  facts
    .filter((fact) => !others.includes(fact))
    .map((fact) => plainWords(fact))
    .join(', ') || 'none'
</script>

<template>
  <PanelSection title="Link">
    <template #actions>
      <fieldset class="row tight" :disabled="memories.isLocked">
        <IconButton
          :icon="Pencil"
          label="Edit the link"
          @click="editor.form = changeLinkForm(link, editor.states.get(link.to))"
        />
        <IconButton :icon="Pin" label="Pin the probability" @click="editor.form = pinWeightForm(link)" />
        <IconButton
          v-if="link.pinned"
          :icon="PinOff"
          class="edit-mark"
          label="Unpin the probability"
          @click="editor.apply({ kind: 'pin-weight', link, weight: null })"
        />
        <IconButton
          :icon="Merge"
          label="Merge with another outcome"
          :disabled="otherOutcomes.length === 0"
          @click="editor.form = mergeLinksForm(link, otherOutcomes)"
        />
        <IconButton :icon="Split" label="Split the link" @click="editor.form = splitLinkForm(link)" />
        <IconButton :icon="Trash2" label="Delete the link" @click="editor.apply({ kind: 'delete-link', link })" />
      </fieldset>
    </template>
    <div class="row">
      <button type="button" @click="editor.selectState(link.from)">{{ editor.nameOf(link.from) }}</button>
      <b class="grow action">{{ plainWords(link.action) }} →</b>
      <button type="button" @click="editor.selectState(link.to)">{{ editor.nameOf(link.to) }}</button>
    </div>
    <p class="row">
      <span class="grow muted"
        >{{ evidenceOf(link)
        }}<template v-if="!link.pinned"> · probability {{ link.weight.toFixed(2) }}</template></span
      >
      <span v-if="link.forbidden" class="badge danger">forbidden</span>
      <span v-else-if="link.edited" class="badge warning">edited</span>
    </p>
    <fieldset class="row" :disabled="memories.isLocked">
      <button v-if="link.ban === null" type="button" @click="forbid(link.from, !link.forbidden)">
        <Ban aria-hidden="true" />{{ link.forbidden ? 'Allow' : 'Forbid' }} here
      </button>
      <button type="button" @click="forbid(null, link.ban === null)">
        {{ link.ban === null ? 'Forbid' : `Allow ${plainWords(link.ban)}` }} everywhere
      </button>
    </fieldset>
    <template v-if="behind">
      <MomentPicture
        v-if="pictured"
        :session-id="pictured.sessionId"
        :start-s="pictured.startS"
        :end-s="pictured.endS"
        class="picture"
      />
      <h3>
        Taken {{ counted(behind.total, 'time') }}
        <span v-if="behind.total > behind.experiences.length" class="muted"
          >· latest {{ behind.experiences.length }} listed</span
        >
      </h3>
      <div class="experiences" role="group" aria-label="Experiences">
        <details v-for="(each, index) in behind.experiences" :key="index">
          <summary>
            Trial {{ each.trial + 1 }}, step {{ each.step + 1 }}
            <span class="muted"
              >· {{ CHOOSERS[each.chosenBy] }}{{ each.trained ? '' : ', not used for learning' }}</span
            >
          </summary>
          <template v-if="each.span">
            <button v-if="replay.isKept(each.span)" type="button" @click="replay.show(spans, each.span)">
              <Play aria-hidden="true" />Replay
            </button>
            <p v-else class="muted">Its session is not in this lab.</p>
            <MomentPicture :session-id="each.span.sessionId" :start-s="each.span.startS" :end-s="each.span.endS" />
          </template>
          <dl class="facts">
            <dt>Facts before</dt>
            <dd>{{ factsInWords(each.facts) }}</dd>
            <dt>Became false</dt>
            <dd>{{ onlyIn(each.facts, each.nextFacts) }}</dd>
            <dt>Became true</dt>
            <dd>{{ onlyIn(each.nextFacts, each.facts) }}</dd>
            <dt>Needs</dt>
            <dd>
              {{
                Object.entries(each.needs)
                  .map(([need, level]) => `${need} ${level.toFixed(2)}`)
                  .join(', ')
              }}
            </dd>
          </dl>
        </details>
      </div>
    </template>
  </PanelSection>
</template>

<style scoped>
.action {
  overflow-wrap: anywhere;
  text-align: center;
}
canvas.picture {
  width: 100%;
  height: 110px;
}
.experiences {
  max-height: 130px;
  overflow-y: auto;
}
</style>
