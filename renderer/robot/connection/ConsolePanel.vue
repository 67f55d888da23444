<script setup lang="ts">
import { SendHorizontal } from '@lucide/vue'
import { useLocalStorage } from '@vueuse/core'
import { computed, ref } from 'vue'
import { MAX_SENT_LINE_LENGTH } from '../../../core/robot/status'
import type { SessionEvent } from '../../../core/signals/batch'
import { eventsOf } from '../../../core/signals/gaps'
import { LINE_ENDINGS } from '../../../core/wire/settings'
import { call } from '../../ui/api'
import ConsoleLog from '../../ui/ConsoleLog.vue'
import IconButton from '../../ui/IconButton.vue'
import PanelSection from '../../ui/PanelSection.vue'
import { useProfiles } from '../profile-store'
import { useRobot } from '../robot-store'

const KEPT_HISTORY = 100

const props = defineProps<{ events: SessionEvent[] }>()

const robot = useRobot()
const profiles = useProfiles()
const shownName = computed(() => robot.shown?.name)
const ownEvents = computed(() => (robot.isConnected ? eventsOf(props.events, [shownName.value]) : props.events))
const title = computed(() => (robot.hasSeveral && robot.shown ? `Console: ${robot.shown.name}` : 'Console'))
const text = ref('')
const ending = useLocalStorage<keyof typeof LINE_ENDINGS>('console.ending', 'LF')
/** The newest first. */
const history = useLocalStorage<string[]>('console.history', [])
/** -1 is the line that is being typed. */
let position = -1
let typed = ''

function recall(step: number): void {
  if (position === -1) typed = text.value
  position = Math.max(-1, Math.min(history.value.length - 1, position + step))
  text.value = history.value[position] ?? typed
}

async function send(): Promise<void> {
  const line = text.value
  await call('robot.sendLine', { text: line, ending: ending.value })
  if (line) history.value = [line, ...history.value.filter((other) => other !== line)].slice(0, KEPT_HISTORY)
  position = -1
  if (text.value === line) text.value = ''
}
</script>

<template>
  <PanelSection :title="title" class="console-section">
    <ConsoleLog
      :events="ownEvents"
      pick-hint="Make a template that reads the values in this line"
      @pick="profiles.startTemplate"
    />
    <form v-if="robot.shown" class="row" @submit.prevent="send">
      <input
        v-model="text"
        class="grow mono line"
        aria-label="Line to send"
        placeholder="Send a line"
        title="Press ↑ or ↓ for the lines that you sent before"
        spellcheck="false"
        :maxlength="MAX_SENT_LINE_LENGTH"
        @keydown.up.prevent="recall(1)"
        @keydown.down.prevent="recall(-1)"
      />
      <select v-model="ending" aria-label="Line ending" title="Line ending">
        <option v-for="(_, name) in LINE_ENDINGS" :key="name">{{ name }}</option>
      </select>
      <IconButton
        :icon="SendHorizontal"
        label="Send"
        type="submit"
        :disabled="robot.shown.connection !== 'connected'"
      />
    </form>
  </PanelSection>
</template>

<style scoped>
.console-section {
  flex: 1 0 auto;
}
.line {
  width: 0;
}
</style>
