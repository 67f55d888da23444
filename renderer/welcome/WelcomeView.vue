<script setup lang="ts">
import { Bot, Cable, Compass, FileInput, FlaskConical } from '@lucide/vue'
import { type Component, computed, shallowRef } from 'vue'
import { useImport } from '../files/import-store'
import { useRobot } from '../robot/robot-store'
import { call } from '../ui/api'
import { useNavigation } from '../ui/navigation'
import { useWelcome } from './store'

interface Start {
  icon: Component
  title: string
  text: string
  button: string
  run(): unknown
  isFirstChoice?: boolean
  isHidden?: boolean
}

const importing = useImport()
const navigation = useNavigation()
const robot = useRobot()
const welcome = useWelcome()
const busyTitle = shallowRef<string | null>(null)

async function openExample(): Promise<void> {
  await call('lab.openExample')
  navigation.workspace = 'sessions'
}

const starts = computed(() => {
  const all: Start[] = [
    {
      icon: Compass,
      title: 'Teach a robot in five minutes',
      text: 'Drive the simulated robot along a wall, read the rule that it learns, and watch it in a new room.',
      button: welcome.progress.stepIndex > 0 ? 'Resume the tour' : 'Take the tour',
      run: welcome.startTour,
      isFirstChoice: true,
      isHidden: welcome.tourLabPath !== null,
    },
    {
      icon: Cable,
      title: 'Connect a robot',
      text: 'Use any board that prints numbers on a serial port.',
      button: 'Choose a port',
      run: () => document.querySelector<HTMLElement>('[aria-label="Connection"] :is(.list-item, input)')?.focus(),
      isHidden: robot.isConnected,
    },
    {
      icon: Bot,
      title: 'Work without a robot',
      text: 'The simulated robot has two wheels, sonars and a choice of rooms.',
      button: 'Try the simulator',
      run: () => robot.connect({ kind: 'simulator' }),
      isHidden: robot.isConnected,
    },
    {
      icon: FlaskConical,
      title: 'Explore an example',
      text: 'A lab is one file that holds your recordings and what was learned from them. This one has simulated data.',
      button: 'Open the example lab',
      run: openExample,
    },
    {
      icon: FileInput,
      title: 'Import a file',
      text: 'A table, a terminal log or an MCAP file. You can also drop it on the window.',
      button: 'Choose a file…',
      run: importing.pick,
    },
  ]
  return all.filter(({ isHidden }) => !isHidden)
})

async function take({ title, run }: Start): Promise<void> {
  if (busyTitle.value === title) return
  busyTitle.value = title
  try {
    await run()
  } finally {
    busyTitle.value = null
  }
}
</script>

<template>
  <div class="welcome grow">
    <div class="column page">
      <h2>Welcome to Oakling</h2>
      <p class="muted">Record a robot, show it what to do, and learn rules that you can read.</p>
      <ul>
        <li v-for="start in starts" :key="start.title" class="row">
          <component :is="start.icon" aria-hidden="true" />
          <div class="grow">
            <h3>{{ start.title }}</h3>
            <p class="muted">{{ start.text }}</p>
          </div>
          <button
            type="button"
            :class="{ primary: start.isFirstChoice }"
            :aria-busy="busyTitle === start.title"
            @click="take(start)"
          >
            {{ start.button }}
          </button>
        </li>
      </ul>
      <button v-if="robot.isConnected" type="button" class="quiet" @click="() => (welcome.isAskedFor = false)">
        Back to the traces
      </button>
    </div>
  </div>
</template>

<style scoped>
.welcome {
  display: flex;
  padding: 20px;
  overflow: auto;
}
.page {
  width: 580px;
  margin: auto;
}
h2 {
  font-size: 20px;
}
ul {
  margin-top: 10px;
  border: 1px solid var(--line);
  border-radius: var(--radius);
  background: var(--panel);
}
li {
  gap: 14px;
  padding: 12px 14px;
}
li + li {
  border-top: 1px solid var(--line);
}
li > svg.lucide {
  flex: none;
  width: 22px;
  height: 22px;
  color: var(--accent);
}
li button {
  flex: none;
  justify-content: center;
  min-width: 160px;
}
</style>
