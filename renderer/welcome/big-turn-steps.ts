import { shallowRef, watch } from 'vue'
import type { EndedMotion } from '../../core/robot/driving'
import { BIG_TURN } from '../../core/simulator/big-turn'
import { PAPER_SIMULATION } from '../../core/simulator/simulation'
import { useConcepts } from '../concepts/store'
import { useLabels } from '../labels/store'
import { usePerform } from '../perform/store'
import { useDriving } from '../robot/driving/driving-store'
import { useRobot } from '../robot/robot-store'
import { call } from '../ui/api'
import { useNavigation } from '../ui/navigation'
import { useQuery } from '../ui/use-query'
import { useWelcome } from './store'
import { ON_SIMULATOR, type TourStep } from './tour-step'

/** The sonars need a moment to show where the simulator has put the robot. */
const SETTLE_S = 0.15

/** The tour's second part: the example of Hiraki's paper. */
export function useBigTurnSteps(): TourStep[] {
  const concepts = useConcepts()
  const driving = useDriving()
  const labels = useLabels()
  const navigation = useNavigation()
  const perform = usePerform()
  const robot = useRobot()
  const welcome = useWelcome()
  /** The motion that has ended last, since the step began. */
  const lastMotion = shallowRef<EndedMotion | null>(null)
  watch(
    () => JSON.stringify(driving.status?.lastMotion),
    () => {
      const motion = (lastMotion.value = driving.status?.lastMotion ?? null)
      const isWholeLap = motion?.source.kind === 'circle' && motion.end === 'finished'
      if (isWholeLap && robot.isSimulated) welcome.progress.lap ??= motion.recorded
    },
  )
  const lapLabels = useQuery(
    ['labels'],
    () => (welcome.progress.lap ? call('labels.list', { sessionId: welcome.progress.lap.sessionId }) : []),
    [],
  ).data

  function selectLap(): void {
    const { lap } = welcome.progress
    labels.labelName = BIG_TURN
    if (lap) navigation.openSession(lap.sessionId, { startS: lap.startS + SETTLE_S, endS: lap.endS })
  }

  function chooseCommand(): void {
    concepts.selectedName = BIG_TURN
    concepts.tab = 'Rule'
    concepts.changePlan(BIG_TURN, { choices: { ...concepts.entry(BIG_TURN).plan.choices, kind: 'command' } })
  }

  return [
    {
      title: 'Teach it a concept',
      text: 'A concept is a rule learned from labelled examples. You will teach “Big Turn”: a circle that nearly fills the room, whatever the room’s size. This part uses a simpler robot in an empty room.',
      workspace: 'record',
      action: { label: 'Change the robot and the room', run: () => call('simulator.set', PAPER_SIMULATION) },
    },
    {
      ...ON_SIMULATOR,
      title: 'Record',
      text: 'Press Record to start a new session.',
      control: 'Record',
      isDone: () => robot.isRecording,
    },
    {
      ...ON_SIMULATOR,
      title: 'Show it a Big Turn',
      text: 'Press Drive a circle, and wait for the lap to end. A radius of 150 cm nearly fills a 400 cm room.',
      control: 'Drive a circle',
      enter: () => (lastMotion.value = null),
      hint() {
        const isLatched = driving.status?.isLatched
        if (lastMotion.value?.source.kind === 'circle' && !driving.status?.source)
          return `That lap was not recorded completely. ${isLatched ? 'Press Release STOP, then' : 'Press'} Drive a circle again, and let it run to its end.`
        return isLatched
          ? 'STOP is still on. Press Release STOP, at the top right, and then Drive a circle.'
          : undefined
      },
      isDone: () => welcome.progress.lap !== null,
      isUndone: () => !robot.isRecording,
    },
    {
      title: 'End the recording',
      text: 'Press Stop recording. The lap is now a session in the lab.',
      workspace: 'record',
      control: 'Stop recording',
      isDone: () => !robot.isRecording,
    },
    {
      title: 'Label the lap',
      text: 'The tour has selected the lap; you can also select by dragging across the traces. Press Positive to label it as a Big Turn, or Negative if you drove a small circle.',
      workspace: 'sessions',
      control: 'Positive',
      enter: selectLap,
      isDone: () => lapLabels.value.length > 0,
    },
    {
      title: 'Add more examples',
      text: 'One lap is too few. Let the simulator drive big and small circles in other rooms, with generated labels.',
      workspace: 'sessions',
      action: { label: 'Generate drives', run: () => call('lab.addExampleDrives') },
    },
    {
      title: 'Learn',
      text: 'Press Learn. The tour has chosen to learn a command: a rule that relates the first sonar readings to the wheel speeds, so that the robot can perform it.',
      workspace: 'concepts',
      control: 'Learn',
      enter: chooseCommand,
      isDone: () => {
        const { stored, staleReason } = concepts.entry(BIG_TURN)
        return stored !== null && staleReason === null
      },
    },
    {
      title: 'Read the rule',
      text: 'Oakling was never given the size of a room. It searched for a formula over the sonars and wheels that separates big circles from small ones.',
      workspace: 'concepts',
      control: 'Rule',
      action: { label: 'Next' },
    },
    {
      ...ON_SIMULATOR,
      title: 'Ask for a Big Turn',
      text: 'Press Place by a wall. Oakling reads the sonars and solves the rule for wheel speeds. Nothing moves yet.',
      control: 'Place by a wall',
      enter: () => (perform.name = BIG_TURN),
      isDone: () => perform.solved !== null,
    },
    {
      ...ON_SIMULATOR,
      title: 'Let it perform',
      text: 'The dashed path in the room is what it will drive. Press Confirm and drive. Esc stops it at any time.',
      control: 'Confirm and drive',
      isDone: () => perform.hasPerformed,
      isUndone: () => perform.phase === 'idle',
    },
    {
      title: 'You taught it a Big Turn',
      text: 'Change the room’s width and depth, and press Place by a wall again: the circle fits the new size.',
      workspace: 'record',
    },
  ]
}
