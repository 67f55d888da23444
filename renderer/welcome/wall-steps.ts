import { shallowRef } from 'vue'
import { ROVER } from '../../core/simulator/robot-model'
import { numberedRoom } from '../../core/simulator/simulation'
import { useRun } from '../behaviours/run/run-store'
import { useBehaviours } from '../behaviours/store'
import { useRobot } from '../robot/robot-store'
import { call } from '../ui/api'
import { ON_SIMULATOR, type TourStep } from './tour-step'

/** The simulated driver takes the next two rooms. */
const FIRST_ROOM_SEED = 1

/** The tour's first part: a behaviour is taught by showing it. */
export function useWallSteps(): TourStep[] {
  const [behaviours, robot, run] = [useBehaviours(), useRobot(), useRun()]
  /** The practice lab keeps the behaviours of earlier tours. */
  const earlierCount = shallowRef(Infinity)

  return [
    {
      title: 'Start the robot',
      text: 'You will show a robot how to follow walls, and it will then do so in a room that it has never seen. This is a practice lab, so your own stays as it is.',
      workspace: 'record',
      control: 'Try the simulator',
      enter: () => call('simulator.set', { room: numberedRoom(FIRST_ROOM_SEED), model: ROVER }),
      isDone: () => robot.isSimulated,
    },
    {
      ...ON_SIMULATOR,
      title: 'Try the keys',
      text: 'Hold ↑ to go forward, and add ← or → to steer. Without ↑, they turn the robot on the spot. The robot stops when you let go.',
      control: 'Room',
      action: { label: 'I am ready', run: () => call('simulator.backToStart') },
    },
    {
      ...ON_SIMULATOR,
      title: 'Record',
      text: 'Nothing is saved yet. Press Record to keep every reading and every command.',
      control: 'Record',
      isDone: () => robot.isRecording,
    },
    {
      ...ON_SIMULATOR,
      title: 'Show it how',
      text: 'Drive with the wall on the robot’s right, a little more than its own width away. At a corner, stop and turn left. It need not be neat. After three or four corners, press Stop recording.',
      control: 'Stop recording',
      isDone: () => !robot.isRecording,
    },
    {
      title: 'Add two more drives',
      text: 'Three drives in different rooms are enough. To save you time, a simulated driver does the other two.',
      workspace: 'sessions',
      action: { label: 'Generate two drives', run: () => call('lab.addDemonstrations') },
    },
    {
      title: 'Learn',
      text: 'Press Learn a behaviour, and then Learn. Oakling needs no labels and no goal: it looks for a few states, such as going straight or turning, that explain how you drove.',
      workspace: 'memory',
      control: 'Learn a behaviour…',
      enter: async () => (earlierCount.value = (await call('behaviours.list')).length),
      isDone: () => behaviours.list.length > earlierCount.value,
    },
    {
      title: 'Read the rule',
      text: 'Each card is a state: when it applies, and what the wheels then do. Click one to change its numbers.',
      workspace: 'memory',
      action: { label: 'Take it to a new room', run: () => call('simulator.newRoom', {}) },
    },
    {
      title: 'Let it drive',
      text: 'Press Run. The state that is driving lights up. Esc stops the robot at any time.',
      workspace: 'memory',
      needsSimulator: true,
      control: 'Run',
      isDone: () => run.status?.isRunning === true,
    },
    {
      title: 'You taught it to follow walls',
      text: 'If it goes wrong, steer it with the arrow keys, and then press Relearn. The Test tab tries it in twenty more rooms. A real robot is taught in the same way, in your own lab.',
      workspace: 'memory',
      action: { label: 'Next: teach a concept', run: () => call('run.end') },
    },
  ]
}
