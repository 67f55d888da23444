<script setup lang="ts">
import { CircleHelp, Undo2, X } from '@lucide/vue'
import { until } from '@vueuse/core'
import { computed, nextTick, watch } from 'vue'
import { POSITIVE } from '../../../core/concepts/dataset'
import { formatTime } from '../../ui/format'
import IconButton from '../../ui/IconButton.vue'
import { useKeys } from '../../ui/keys'
import { useNavigation } from '../../ui/navigation'
import { reportProblem } from '../../ui/notices'
import type { TimeRange } from '../../ui/traces/time-range'
import MomentPicture from '../../video/MomentPicture.vue'
import { useWhy } from '../explaining/why-store'
import { useProposals } from './proposal-store'

const LONGEST_OPENING_MS = 5000

/** `sessionId` and `view` are what the traces show. */
const props = defineProps<{ sessionId: string; view: TimeRange }>()
const proposals = useProposals()
const navigation = useNavigation()
const why = useWhy()

const ACCEPT = { key: 'a', title: 'Accept', hint: 'Keep it as a label', act: () => proposals.keep('positive') }
const NEGATIVE = {
  key: 'n',
  title: 'Negative',
  hint: 'Reject it, and keep it as a negative example',
  act: () => proposals.keep('negative'),
}
const REJECT = { key: 'r', title: 'Reject', hint: 'Reject it, and store nothing', act: proposals.reject }
/** A class set learns nothing from a negative: there a wrong proposal gets its right class. */
const choices = computed(() => (proposals.review?.classNames ? [ACCEPT, REJECT] : [ACCEPT, NEGATIVE, REJECT]))

const isOnScreen = computed(() => {
  const { current } = proposals
  return current?.sessionId === props.sessionId && current.startS <= props.view.toS && current.endS >= props.view.fromS
})

function show(): void {
  if (proposals.current) navigation.openSession(proposals.current.sessionId, { ...proposals.current })
}
watch(() => proposals.current, show, { immediate: true })

let decisions = Promise.resolve()

/** Each decision waits for its proposal to open. One whose proposal the person has moved away from brings it back. */
function decide(act: () => unknown): void {
  decisions = decisions
    .then(async () => {
      await nextTick()
      await until(() => navigation.moment).toBeNull({ timeout: LONGEST_OPENING_MS })
      await nextTick()
      if (navigation.workspace !== 'sessions') return
      if (!isOnScreen.value) return show()
      why.close()
      await act()
    })
    .catch(reportProblem)
}

useKeys(
  Object.fromEntries(
    [ACCEPT, NEGATIVE, REJECT].flatMap((choice) =>
      [choice.key, choice.key.toUpperCase()].map((key) => [
        key,
        (event: KeyboardEvent) => !event.repeat && choices.value.includes(choice) && decide(choice.act),
      ]),
    ),
  ),
)

function keepAs({ target }: Event): void {
  const select = target as HTMLSelectElement
  const className = select.value
  select.value = ''
  decide(() => proposals.keep('positive', className))
}

function askWhy(): void {
  const { review, current } = proposals
  if (!review || !current) return
  const { sessionId, startS, endS, name } = current
  why.ask({
    conceptId: review.conceptId,
    sessionId,
    startS,
    endS,
    of: 'lane',
    className: review.classNames ? name : POSITIVE,
  })
}
</script>

<template>
  <section v-if="proposals.review" class="proposal-bar" aria-label="Proposals">
    <div class="row">
      <template v-if="proposals.current">
        <MomentPicture
          :session-id="proposals.current.sessionId"
          :start-s="proposals.current.startS"
          :end-s="proposals.current.endS"
        />
        <div class="row grow asked">
          <button class="quiet question" title="Show it in the traces" @click="show">
            <span class="ellipsis">{{ proposals.current.name }} at {{ formatTime(proposals.current.startS) }}?</span>
          </button>
          <span class="muted grow ellipsis" role="status">
            confidence {{ proposals.current.confidence.toFixed(2) }} · {{ proposals.waiting.length }} left
          </span>
        </div>
        <IconButton :icon="CircleHelp" label="Why this proposal?" @click="askWhy" />
        <select v-if="proposals.review.classNames" aria-label="Keep it as another class" @change="keepAs">
          <option value="" selected hidden>Change class…</option>
          <option v-for="name in proposals.review.classNames" :key="name" :value="name">{{ name }}</option>
        </select>
        <button
          v-for="{ key, title, hint, act } in choices"
          :key="key"
          :title="hint"
          :aria-keyshortcuts="key"
          @click="decide(act)"
        >
          {{ title }}<kbd aria-hidden="true">{{ key.toUpperCase() }}</kbd>
        </button>
      </template>
      <span v-else class="grow" role="status"
        >You have reviewed every proposed label of {{ proposals.review.name }}.</span
      >
      <IconButton
        :icon="Undo2"
        label="Bring back the last rejected proposal"
        :disabled="proposals.rejected.length === 0"
        @click="proposals.takeBack"
      />
      <IconButton :icon="X" label="End the review" @click="proposals.close" />
    </div>
    <p v-if="proposals.review.notes.length > 0" class="muted ellipsis" :title="proposals.review.notes.join('\n')">
      {{ proposals.review.notes.join(' ') }}
    </p>
  </section>
</template>

<style scoped>
.proposal-bar {
  flex: none;
  padding: 4px 8px;
  border-bottom: 1px solid var(--line);
  background: var(--accent-soft);
}
select {
  width: 130px;
}
.asked {
  flex-wrap: wrap;
  row-gap: 0;
}
.asked [role='status'] {
  flex-basis: auto;
}
.question {
  min-width: 0;
  max-width: 100%;
  font-weight: 600;
}
</style>
