import { useLocalStorage } from '@vueuse/core'
import { defineStore } from 'pinia'
import { computed, ref, watch } from 'vue'
import { suggestTemplate } from '../../core/wire/line-template'
import { DEFAULT_BAUD, type RobotProfile, robotProfile } from '../../core/wire/profile'
import { call } from '../ui/api'
import { inform } from '../ui/notices'
import { useQuery } from '../ui/use-query'
import { useRobot } from './robot-store'

/** The person's robot profiles, and the port, rate and profile that Connect uses. */
export const useProfiles = defineStore('profiles', () => {
  const robot = useRobot()
  const { data: list } = useQuery([], () => call('profiles.list'), { profiles: [], problems: [] })
  const path = useLocalStorage('port.path', '')
  const baud = useLocalStorage('port.baud', DEFAULT_BAUD)
  const chosenId = useLocalStorage('port.profile', '')
  /** The connected robot's, or else the one that is chosen. */
  const current = computed(() => {
    const wanted = robot.isConnected ? robot.status?.profileId : chosenId.value
    return list.value.profiles.find(({ id }) => id === wanted)
  })
  /** What the dialog shows: a draft, and perhaps a console line to make a template of. */
  const editing = ref<{ draft: RobotProfile; isNew: boolean; line?: string } | null>(null)
  const isFindingBaud = ref(false)

  watch(
    () => robot.isConnected && robot.status?.target?.kind === 'serial' && robot.status.target.path,
    (connectedPath) => connectedPath && (path.value = connectedPath),
  )

  function choose(id: string): void {
    chosenId.value = id
    const profile = list.value.profiles.find((each) => each.id === id)
    path.value = profile?.port || path.value
    baud.value = profile?.baud ?? baud.value
  }

  function connect(): Promise<void> {
    return robot.connect({ kind: 'serial', path: path.value, baud: baud.value, profileId: current.value?.id })
  }

  /** A profile with a port belongs to a real robot. */
  function simulate(): Promise<void> {
    return robot.connect({ kind: 'simulator', profileId: current.value?.port === '' ? current.value.id : undefined })
  }

  function create(): void {
    const target = robot.isConnected
      ? robot.status?.target
      : { kind: 'serial' as const, path: path.value, baud: baud.value }
    const blank = robotProfile.parse({ id: crypto.randomUUID(), name: 'Robot' })
    const port = target?.kind === 'serial' ? { port: target.path, baud: target.baud } : {}
    editing.value = { draft: { ...blank, ...port, name: robot.status?.boardName ?? '' }, isNew: true }
  }

  function edit(): void {
    if (current.value) editing.value = { draft: structuredClone(current.value), isNew: false }
    else create()
  }

  function startTemplate(line: string): void {
    edit()
    const { templates } = editing.value!.draft.decode
    if (!templates.includes(suggestTemplate(line))) templates.push(suggestTemplate(line))
    editing.value!.line = line
  }

  async function save(profile: RobotProfile): Promise<void> {
    await call('profiles.save', profile)
    list.value = await call('profiles.list')
    choose(profile.id)
    editing.value = null
    if (robot.isRecording)
      inform('The profile is saved.', 'This recording keeps the decoding and port that it began with.')
    else if (robot.isConnected && !robot.isSimulated) await connect()
  }

  async function remove(id: string): Promise<void> {
    await call('profiles.delete', { id })
    list.value = await call('profiles.list')
    editing.value = null
  }

  async function findBaud(): Promise<void> {
    const profile = current.value
    isFindingBaud.value = true
    try {
      baud.value = await call('robot.findBaud', { path: path.value, profileId: profile?.id })
    } finally {
      isFindingBaud.value = false
    }
    inform(`The board prints at ${baud.value} baud.`)
    if (profile) await save({ ...profile, port: path.value, baud: baud.value })
    await connect()
  }

  return {
    list,
    path,
    baud,
    current,
    editing,
    isFindingBaud,
    choose,
    connect,
    simulate,
    create,
    edit,
    startTemplate,
    save,
    remove,
    findBaud,
  }
})
