import type { Device } from '../description/device'
import { deviceFromYaml } from '../description/device-yaml'
import create2 from './create2.yaml?raw'
import dynamixel from './dynamixel.yaml?raw'
import epuck from './epuck.yaml?raw'
import ld19 from './ld19.yaml?raw'
import nmea from './nmea.yaml?raw'
import so101 from './so101.yaml?raw'
import witmotion from './witmotion.yaml?raw'

/** The descriptions that come with Oakling, by the names that `--device` takes. */
export const PRESETS = { create2, epuck, so101, dynamixel, witmotion, ld19, nmea }

export type PresetName = keyof typeof PRESETS
export const PRESET_NAMES = Object.keys(PRESETS) as PresetName[]

export const PRESET_CAVEAT = 'The presets were tested against simulated devices, not against hardware.'

export function presetDevice(name: PresetName): Device {
  return deviceFromYaml(PRESETS[name], name)
}
