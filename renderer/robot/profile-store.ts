import { useLocalStorage } from '@vueuse/core'
import { defineStore } from 'pinia'
import { computed, ref, watch } from 'vue'
import { DEFAULT_BAUD, isForPort, type RobotProfile, robotProfile, sendsCommands } from '../../core/robot/profile'
import { suggestTemplate } from '../../core/wire/lines/forms/line-template'
import { call } from '../ui/api'
import { inform } from '../ui/notices'
import { useQuery } from '../ui/use-query'
import { useRobot } from './robot-store'

export const PROFILE_PAGES = ['Decoding', 'Device description', 'Driving', 'Wheels and sensors'] as const
export type ProfilePage = (typeof PROFILE_PAGES)[number]

/** The person's robot profiles, and the port, rate and profile that Connect uses. */
export const useProfiles = defineStore('profiles', () => {
  const robot = useRobot()
  const { data: list } = useQuery([], () => call('profiles.list'), { profiles: [], problems: [] })
  const path = useLocalStorage('port.path', '')
  const baud = useLocalStorage('port.baud', DEFAULT_BAUD)
  const chosenId = useLocalStorage('port.profile', '')
  const withId = (id?: string | null): RobotProfile | undefined => list.value.profiles.find((each) => each.id === id)
  /** The chosen profile, where it sends to a robot on another port than the one entered. It is then not used. */
  const elsewhere = computed(() => {
    const chosen = withId(chosenId.value)
    return chosen && sendsCommands(chosen) && !isForPort(chosen, path.value.trim()) ? chosen : undefined
  })
  /** The shown device's, or else the one that Connect will use. */
  const current = computed(() => {
    if (robot.shown) return withId(robot.shown.profileId)
    return elsewhere.value ? undefined : withId(chosenId.value)
  })
  /** What the dialog shows: a draft, and perhaps a console line to make a template of. */
  const editing = ref<{ draft: RobotProfile; isNew: boolean; line?: string; firstPage?: ProfilePage } | null>(null)
  const isFindingBaud = ref(false)

  watch(
    () => robot.shown?.target?.kind === 'serial' && robot.shown.target.path,
    () => {
      const { target, profileId } = robot.shown ?? {}
      if (target?.kind !== 'serial') return
      ;[path.value, baud.value, chosenId.value] = [target.path, target.baud, profileId ?? '']
    },
  )

  /** Opens the connection form, empty, for one more device. */
  async function startAdding(): Promise<void> {
    await call('robot.show', { name: null })
    ;[path.value, baud.value, chosenId.value] = ['', DEFAULT_BAUD, '']
  }

  function choose(id: string): void {
    chosenId.value = id
    const profile = withId(id)
    path.value = profile?.port || path.value
    baud.value = profile?.baud ?? baud.value
  }

  function connect(): Promise<void> {
    return robot.connect({ kind: 'serial', path: path.value, baud: baud.value, profileId: current.value?.id })
  }

  /** A profile with a port or a description belongs to a real robot. */
  function simulate(): Promise<void> {
    const { id, port, device } = current.value ?? {}
    return robot.connect({ kind: 'simulator', profileId: port === '' && !device ? id : undefined })
  }

  function newDraft(): RobotProfile {
    const target = robot.shown ? robot.shown.target : { kind: 'serial' as const, path: path.value, baud: baud.value }
    const blank = robotProfile.parse({ id: crypto.randomUUID(), name: 'Robot' })
    const port = target?.kind === 'serial' ? { port: target.path, baud: target.baud } : {}
    return { ...blank, ...port, name: robot.shown?.boardName ?? '' }
  }

  function create(): void {
    editing.value = { draft: newDraft(), isNew: true }
  }

  async function edit({ firstPage, line }: { firstPage?: ProfilePage; line?: string } = {}): Promise<void> {
    // Those who ask for one of the other pages are correcting how the robot is driven.
    if (firstPage && firstPage !== 'Device description' && robot.isConnected)
      await call('robot.show', { name: robot.status!.name })
    // The main process may have filled in the chassis meanwhile.
    list.value = await call('profiles.list')
    const draft = current.value ? structuredClone(current.value) : newDraft()
    const { templates } = draft.decode
    if (line !== undefined && !templates.includes(suggestTemplate(line))) templates.push(suggestTemplate(line))
    editing.value = { draft, isNew: !current.value, firstPage, line }
  }

  /** A live connection stays on its port, and at its rate unless that was just changed. */
  async function save(profile: RobotProfile): Promise<void> {
    const isNewRate = profile.baud !== withId(profile.id)?.baud
    await call('profiles.save', profile)
    list.value = await call('profiles.list')
    editing.value = null
    const { connection, devices, shownName, recording } = await call('robot.status')
    const shown = devices.find(({ name }) => name === shownName)
    if (connection === 'disconnected' || !shown) return choose(profile.id)
    const { target, profileId } = shown
    if (profileId !== profile.id)
      return inform('The profile is saved.', 'It is for a different port, so this connection does not use it.')
    chosenId.value = profile.id
    if (recording)
      inform(
        'The profile is saved.',
        'Changes to decoding, drive commands and baud rate do not affect the current recording.',
      )
    else if (target?.kind === 'serial') {
      baud.value = isNewRate && isForPort(profile, target.path) ? profile.baud : target.baud
      await robot.connect({ ...target, baud: baud.value, profileId })
    }
  }

  async function moveHere(profile: RobotProfile): Promise<void> {
    await save({ ...profile, port: path.value })
  }

  async function remove(id: string): Promise<void> {
    await call('profiles.delete', { id })
    list.value = await call('profiles.list')
    editing.value = null
  }

  return {
    list,
    path,
    baud,
    current,
    elsewhere,
    editing,
    isFindingBaud,
    withId,
    startAdding,
    choose,
    connect,
    simulate,
    create,
    edit,
    startTemplate: (line: string) => edit({ line }),
    moveHere,
    save,
    remove,
  }
})
