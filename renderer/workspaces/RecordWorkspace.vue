<script setup lang="ts">
import { Pause, Play, Tag } from '@lucide/vue'
import { computed, useTemplateRef } from 'vue'
import ControllerPanel from '../behaviours/run/ControllerPanel.vue'
import ConceptLanes from '../concepts/lanes/ConceptLanes.vue'
import { useLanes } from '../concepts/lanes/use-lanes'
import LabelNamesPanel from '../labels/LabelNamesPanel.vue'
import LiveLabelLanes from '../labels/LiveLabelLanes.vue'
import PerformPanel from '../perform/PerformPanel.vue'
import { usePerform } from '../perform/store'
import ConnectionPanel from '../robot/connection/ConnectionPanel.vue'
import ConsolePanel from '../robot/connection/ConsolePanel.vue'
import StreamPanel from '../robot/connection/StreamPanel.vue'
import WaitingForData from '../robot/device/WaitingForData.vue'
import ArmPanel from '../robot/driving/ArmPanel.vue'
import DrivePanel from '../robot/driving/DrivePanel.vue'
import { useDriving } from '../robot/driving/driving-store'
import ProfileDialog from '../robot/profile/ProfileDialog.vue'
import { useProfiles } from '../robot/profile-store'
import { useRobot } from '../robot/robot-store'
import LiveSurroundings from '../robot/room/LiveSurroundings.vue'
import RoomPanel from '../robot/room/RoomPanel.vue'
import { useLive } from '../robot/use-live'
import ExportFigureButton from '../ui/figures/ExportFigureButton.vue'
import { useLab } from '../ui/lab-store'
import { useNavigation } from '../ui/navigation'
import TraceStack from '../ui/traces/TraceStack.vue'
import WorkspaceLayout from '../ui/WorkspaceLayout.vue'
import CameraPanel from '../video/CameraPanel.vue'
import { useWelcome } from '../welcome/store'
import WelcomeView from '../welcome/WelcomeView.vue'

const robot = useRobot()
const driving = useDriving()
const perform = usePerform()
const profiles = useProfiles()
const welcome = useWelcome()
const lab = useLab()
const navigation = useNavigation()
const { channels, view, newestShownS, extent, sessionId, events, isPaused, togglePause, setView } = useLive()
const { lanes, sensors } = useLanes(() => ({
  sessionId: robot.isConnected ? sessionId.value : undefined,
  view: view.value,
}))
const traces = useTemplateRef('traces')
const lastSession = computed(() => lab.sessions.find(({ id }) => id === robot.lastSessionId))
</script>

<template>
  <WorkspaceLayout v-if="robot.status" name="record">
    <template #list>
      <ConnectionPanel />
      <ProfileDialog v-if="profiles.editing" v-bind="profiles.editing" />
      <LabelNamesPanel v-if="robot.isConnected" />
      <CameraPanel v-if="robot.isConnected" />
      <StreamPanel v-if="robot.isConnected" />
    </template>

    <div v-if="robot.isConnected || lastSession" class="toolbar">
      <span v-if="robot.isRecording" class="badge danger">Recording</span>
      <span v-if="robot.isReconnecting" class="badge warning">Waiting to reconnect</span>
      <span class="grow ellipsis muted">
        <template v-if="isPaused"
          >The view is paused. {{ robot.isRecording ? 'Recording continues.' : 'Nothing is being saved.' }}</template
        >
        <template v-else-if="robot.isRecording">{{ lastSession?.name }}</template>
        <template v-else-if="robot.isConnected">Live. Nothing is saved until you press Record.</template>
      </span>
      <button v-if="lastSession && !robot.isRecording" type="button" @click="navigation.openSession(lastSession.id)">
        <Tag aria-hidden="true" />Label the last session
      </button>
      <button v-if="traces" type="button" :class="{ primary: isPaused }" @click="togglePause()">
        <component :is="isPaused ? Play : Pause" aria-hidden="true" />{{ isPaused ? 'Back to live' : 'Pause view' }}
      </button>
      <ExportFigureButton v-if="traces" :figure="() => traces!.figure('Live traces')" />
    </div>
    <WelcomeView v-if="!robot.isConnected || welcome.isAskedFor" />
    <WaitingForData v-else-if="channels.length === 0" />
    <TraceStack
      v-else
      ref="traces"
      :session-id="sessionId"
      :channels="channels"
      :extent="extent"
      :view="view"
      :derived="sensors"
      @update:view="setView"
    >
      <template #lanes><ConceptLanes :lanes="lanes" :view="view" /><LiveLabelLanes :view="view" /></template>
    </TraceStack>

    <template #inspector>
      <RoomPanel v-if="robot.isSimulated" :plan="perform.solved" />
      <LiveSurroundings v-if="robot.isConnected" :channels="channels" :time-s="newestShownS" />
      <PerformPanel v-if="driving.hasWheels || perform.phase !== 'idle' || perform.problem" />
      <DrivePanel v-if="robot.isConnected && driving.hasWheels" />
      <ControllerPanel v-if="driving.isCleared" />
      <ArmPanel v-if="driving.hasArm" />
      <ConsolePanel :events="events" />
    </template>
  </WorkspaceLayout>
</template>
