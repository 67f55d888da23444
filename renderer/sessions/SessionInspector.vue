<script setup lang="ts">
import { computed, ref } from 'vue'
import type { Session } from '../../core/sessions/session'
import { hasRecordedWorld } from '../../core/simulator/recorded-world'
import SensorsPanel from '../concepts/sensors/SensorsPanel.vue'
import PanelSection from '../ui/PanelSection.vue'
import TabStrip from '../ui/TabStrip.vue'
import ChannelPanel from './ChannelPanel.vue'
import OverlayPanel from './measure/OverlayPanel.vue'
import StatisticsPanel from './measure/StatisticsPanel.vue'
import XyPanel from './measure/XyPanel.vue'
import ReplayRoom from './ReplayRoom.vue'
import ReplaySurroundings from './ReplaySurroundings.vue'
import SessionConsole from './SessionConsole.vue'
import SessionPanel from './SessionPanel.vue'

const TABS = ['Label', 'Analyse', 'XY', 'Replay', 'Session'] as const

/** The slot is the first tab. It stays mounted, so that what is typed there survives a look at another. */
const props = defineProps<{ session: Session }>()
const tab = ref<(typeof TABS)[number]>('Label')
const numeric = computed(() => props.session.channels.filter(({ kind, role }) => kind === 'number' && role !== 'clock'))
</script>

<template>
  <TabStrip v-model="tab" label="Inspector" :tabs="TABS" />
  <div v-show="tab === 'Label'" role="tabpanel" class="tab"><slot /></div>
  <div v-if="tab !== 'Label'" :key="`${tab} ${session.id} ${session.rowsId}`" role="tabpanel" class="tab">
    <template v-if="tab === 'Analyse'">
      <OverlayPanel :session="session" />
      <StatisticsPanel :channels="numeric" />
    </template>
    <template v-else-if="tab === 'XY'">
      <XyPanel v-if="numeric.length > 1" :channels="numeric" />
      <PanelSection v-else title="XY view"
        ><p class="muted">The XY view needs a session with two numeric channels.</p></PanelSection
      >
    </template>
    <template v-else-if="tab === 'Replay'">
      <ReplayRoom v-if="hasRecordedWorld(session.channels)" :session="session" />
      <ReplaySurroundings v-if="session.devices || !hasRecordedWorld(session.channels)" :session="session" />
      <SessionConsole :session-id="session.id" />
    </template>
    <template v-else>
      <SessionPanel :session="session" />
      <SensorsPanel />
      <ChannelPanel :session="session" />
    </template>
  </div>
</template>

<style scoped>
[role='tablist'] :deep(button) {
  min-height: 37px;
  padding-inline: 7px;
}
.tab {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-height: 0;
  overflow-y: auto;
}
</style>
