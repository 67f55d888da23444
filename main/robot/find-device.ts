import { existsSync } from 'node:fs'
import { OaklingError } from '../../core/errors'
import { codecFor } from '../../core/wire/codecs'
import type { Device } from '../../core/wire/description/device'
import { deviceFromYaml, MAX_DEVICE_FILE_BYTES } from '../../core/wire/description/device-yaml'
import { PRESET_NAMES, presetDevice } from '../../core/wire/presets'
import { readText } from '../disk/read-text'

export function readDeviceText(path: string): Promise<string> {
  const tooLarge = new OaklingError('bad-device', `${path} is over 1 MB, which is too large for a device description.`)
  return readText(path, MAX_DEVICE_FILE_BYTES, tooLarge)
}

export async function readDeviceFile(path: string): Promise<Device> {
  const device = deviceFromYaml(await readDeviceText(path), path)
  codecFor(device)
  return device
}

/** A preset by its name, or else the description in a file. */
export async function findDevice(nameOrPath: string): Promise<Device> {
  const preset = PRESET_NAMES.find((name) => name === nameOrPath.toLowerCase())
  if (preset) return presetDevice(preset)
  if (existsSync(nameOrPath)) return readDeviceFile(nameOrPath)
  const remedy = `Give the path of a description, or one of: ${PRESET_NAMES.join(', ')}.`
  throw new OaklingError('no-device', `There is no preset or file "${nameOrPath}".`, remedy)
}
