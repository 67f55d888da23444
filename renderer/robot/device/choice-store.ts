import { defineStore } from 'pinia'
import { shallowRef, watch } from 'vue'
import { profileOfPreset } from '../../../core/robot/preset-profile'
import { isForPort } from '../../../core/robot/profile'
import { presetDevice, type PresetName } from '../../../core/wire/presets'
import { call } from '../../ui/api'
import { inform } from '../../ui/notices'
import { useProfiles } from '../profile-store'

/** A preset that was chosen for the next connection. It becomes a profile, with its port, once it is used. */
export const useDeviceChoice = defineStore('device-choice', () => {
  const profiles = useProfiles()
  const preset = shallowRef<PresetName>()
  watch(
    () => profiles.current?.id,
    (id) => id && (preset.value = undefined),
  )

  function chooseProfile(id: string): void {
    preset.value = undefined
    profiles.choose(id)
  }

  function choosePreset(name: PresetName, baud = presetDevice(name).baud): void {
    profiles.choose('')
    preset.value = name
    profiles.baud = baud ?? profiles.baud
  }

  async function keepPreset(): Promise<void> {
    if (!preset.value) return
    const place = { port: profiles.path, baud: profiles.baud }
    const profile = profileOfPreset(preset.value, place, profiles.list.profiles, crypto.randomUUID())
    await call('profiles.save', profile)
    profiles.list = await call('profiles.list')
    chooseProfile(profile.id)
  }

  async function connect(): Promise<void> {
    await keepPreset()
    await profiles.connect()
  }

  async function find(): Promise<void> {
    await keepPreset()
    const { current: profile, path } = profiles
    profiles.isFindingBaud = true
    const found = await call('robot.findBaud', { path, profileId: profile?.id }).finally(
      () => (profiles.isFindingBaud = false),
    )
    if (found.preset) {
      choosePreset(found.preset, found.baud)
      const { name, start } = presetDevice(found.preset)
      // Connecting would send it commands, which nobody has asked for yet.
      if (start.length > 0) return inform(`Detected ${name} at ${found.baud} baud.`, 'Press Connect to start it.')
      inform(`Detected ${name} at ${found.baud} baud.`)
    } else {
      profiles.baud = found.baud
      inform(`The ${profile?.device ? 'device sends' : 'board prints'} at ${found.baud} baud.`)
      if (profile && isForPort(profile, path)) await profiles.save({ ...profile, port: path, baud: found.baud })
    }
    await connect()
  }

  return { preset, chooseProfile, choosePreset, connect, find }
})
