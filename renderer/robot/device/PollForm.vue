<script setup lang="ts">
import { Plus, X } from '@lucide/vue'
import { computed } from 'vue'
import { DEFAULT_POLL, type Frame, type Poll, type Request } from '../../../core/wire/description/device'
import AdvancedSettings from '../../ui/AdvancedSettings.vue'
import IconButton from '../../ui/IconButton.vue'
import MessageInput from './MessageInput.vue'
import PayloadFields from './PayloadFields.vue'
import TypedInput from './TypedInput.vue'

/** Replies are frames where there is a `frame`. A bus of servos has `ownRequests`. */
const props = defineProps<{ frame: Frame | undefined; hasOwnRequests: boolean }>()
const poll = defineModel<Poll | undefined>({ required: true })
const shown = computed(() => poll.value ?? DEFAULT_POLL)

const hasRareSettings = computed(() => Boolean(shown.value.echo) || shown.value.timeoutS !== DEFAULT_POLL.timeoutS)

function change(part: Partial<Poll>): void {
  const changed = { ...shown.value, ...part }
  poll.value = changed.requests.length > 0 || props.hasOwnRequests ? changed : undefined
}

function changeRequest(index: number, part: Partial<Request>): void {
  change({ requests: shown.value.requests.with(index, { ...shown.value.requests[index], ...part }) })
}

function add(): void {
  change({ requests: [...shown.value.requests, { ...(props.frame ? { hex: '' } : { text: '' }), fields: [] }] })
}
</script>

<template>
  <div class="row heading">
    <h3>Requests</h3>
    <span class="grow muted">{{
      poll ? 'sent in order; together their replies make one row' : 'for a device that must be polled for its readings'
    }}</span>
    <IconButton v-if="!hasOwnRequests" :icon="Plus" label="Add a request" @click="add" />
  </div>
  <div v-if="poll || hasOwnRequests" class="cells">
    <label class="field"
      >Polling rate (Hz)
      <TypedInput
        :model-value="shown.rateHz"
        is-number
        :placeholder="String(DEFAULT_POLL.rateHz)"
        @update:model-value="change({ rateHz: $event })"
    /></label>
  </div>
  <AdvancedSettings v-if="poll || hasOwnRequests" :open="hasRareSettings"
    ><div class="cells">
      <label class="field"
        >Reply timeout (s)
        <TypedInput
          :model-value="shown.timeoutS"
          is-number
          :placeholder="String(DEFAULT_POLL.timeoutS)"
          @update:model-value="change({ timeoutS: $event })"
      /></label>
    </div>
    <p class="muted">A reply that takes longer than the timeout counts as missed.</p>
    <label class="row">
      <input type="checkbox" :checked="shown.echo" @change="change({ echo: !shown.echo })" />The device echoes each
      request <span class="muted">(most echoes are detected without this)</span></label
    ></AdvancedSettings
  >
  <div
    v-for="(request, index) in shown.requests"
    :key="index"
    class="column request"
    role="group"
    :aria-label="`Request ${index + 1}`"
  >
    <div class="row">
      <MessageInput
        :model-value="request"
        :label="`Request ${index + 1}`"
        @update:model-value="changeRequest(index, $event)"
      />
      <label v-if="!frame" class="row reply muted">
        The reply starts with
        <TypedInput
          :model-value="request.startsWith"
          class="mono"
          placeholder="anything"
          @update:model-value="changeRequest(index, { startsWith: $event })"
        />
      </label>
      <label v-else-if="frame.header.some(({ role }) => role === 'kind')" class="row reply muted">
        Frame kind of the reply
        <TypedInput
          :model-value="request.kind"
          is-number
          placeholder="any"
          @update:model-value="changeRequest(index, { kind: $event })"
        />
      </label>
      <IconButton
        :icon="X"
        :label="`Remove request ${index + 1}`"
        @click="change({ requests: shown.requests.toSpliced(index, 1) })"
      />
    </div>
    <PayloadFields
      :model-value="request.fields"
      :label="`Fields of reply ${index + 1}`"
      :frame="frame"
      @update:model-value="changeRequest(index, { fields: $event })"
    />
  </div>
</template>

<style scoped>
.request {
  gap: 4px;
  padding-left: 8px;
  border-left: 2px solid var(--line-strong);
}
.reply {
  white-space: nowrap;
}
.reply input {
  width: 90px;
  color: var(--text);
}
</style>
