import type { Command } from 'commander'
import { DEFAULT_BAUD, type RobotProfile, robotProfile } from '../../core/robot/profile'
import { MAX_DEVICES } from '../../core/sessions/devices'
import { PRESET_NAMES } from '../../core/wire/presets'
import { dataDir } from '../disk/data-dir'
import { findDevice } from '../robot/find-device'
import { findProfile } from '../robot/profiles'
import { SerialSource } from '../robot/sources/serial-source'
import type { OpenPort } from '../robot/stations'
import { baudRate } from './options'

const KEYS = ['port', 'baud', 'profile', 'device'] as const

type PortFlags = { port?: string; baud?: number; profile?: string; device?: string }

export interface ChosenPort {
  path: string
  baud: number
  profile: RobotProfile | null
}

/**
 * Lets `--port` be repeated, each with the `--baud`, `--profile` and `--device` that follow it. With one port the order
 * does not matter. Call its answer in the action.
 */
export function addPortOptions(command: Command): () => Promise<ChosenPort[]> {
  command
    .option(
      '--port <PATH>',
      'the serial port (default: the profile’s). For several devices, repeat it, and put each port’s options after it',
    )
    .option('--baud <N>', `the baud rate (default: the profile’s, or ${DEFAULT_BAUD})`, baudRate)
    .option('--profile <NAME>', 'the name of a robot profile saved in the window')
    .option(
      '--device <NAME|FILE>',
      `a device description file, or a preset: ${PRESET_NAMES.join(', ')} (default: a board that prints lines of text)`,
    )
  const given: PortFlags[] = []
  for (const key of KEYS)
    command.on(`option:${key}`, () => given.push({ [key]: command.getOptionValue(key) as unknown }))
  return async () => {
    const ports: ChosenPort[] = []
    for (const flags of grouped(given, command)) ports.push(await choosePort(flags, command))
    const twin = ports.find(({ path }, place) => ports.findIndex((other) => other.path === path) < place)
    if (twin) command.error(`error: the port ${twin.path} is given twice.`)
    return ports
  }
}

/** Opens the ports before `work` makes a lab, so that a wrong one leaves no empty lab. They are read once connected. */
export async function withOpenPorts<Value>(
  ports: ChosenPort[],
  work: (openPort: OpenPort) => Promise<Value>,
): Promise<Value> {
  const sources = new Map<string, SerialSource>()
  try {
    for (const { path, baud, profile } of ports) sources.set(path, await SerialSource.open(path, baud, profile ?? {}))
    return await work((path) => Promise.resolve(sources.get(path)!))
  } finally {
    await Promise.all([...sources.values()].map((source) => source.close()))
  }
}

function grouped(given: PortFlags[], command: Command): PortFlags[] {
  const paths = new Set(given.flatMap(({ port }) => port ?? []))
  if (paths.size < 2) return [Object.assign({}, ...given) as PortFlags]
  if (paths.size > MAX_DEVICES) command.error(`error: at most ${MAX_DEVICES} ports can be recorded at once.`)
  const groups: PortFlags[] = []
  for (const flag of given) {
    const [[key], last] = [Object.keys(flag), groups.at(-1)]
    if (key === 'port') groups.push({ ...flag })
    else if (!last) command.error(`error: with several ports, --${key} must follow the --port that it belongs to.`)
    else if (key in last) command.error(`error: --${key} is given twice for ${last.port}.`)
    else Object.assign(last, flag)
  }
  return groups
}

async function choosePort(flags: PortFlags, command: Command): Promise<ChosenPort> {
  let profile = flags.profile === undefined ? null : await findProfile(dataDir(), flags.profile)
  if (flags.device !== undefined) {
    const device = await findDevice(flags.device)
    const baud = device.baud ?? profile?.baud
    profile = robotProfile.parse({ id: crypto.randomUUID(), name: device.name, ...profile, device, baud })
  }
  const path = flags.port ?? profile?.port
  if (!path) return command.error('error: give --port <PATH>, or a --profile that has a port.')
  return { path, baud: flags.baud ?? profile?.baud ?? DEFAULT_BAUD, profile }
}
