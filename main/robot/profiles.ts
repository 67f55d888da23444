import { existsSync, readFileSync } from 'node:fs'
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { OaklingError, toProblem } from '../../core/errors'
import { MAX_NAME_LENGTH } from '../../core/fields'
import { type ProfileList, type NamedCommand, type RobotProfile, robotProfile } from '../../core/robot/profile'
import { codecFor } from '../../core/wire/codecs'
import { faultOfDevice } from '../../core/wire/description/device-faults'
import { faultOfTemplates } from '../../core/wire/lines/drive-templates'
import { faultOfSettings } from '../../core/wire/lines/settings-faults'
import { explainFileError } from '../disk/file-errors'
import { readText } from '../disk/read-text'
import { writeWhole } from '../disk/write-whole'

const MAX_FILE_BYTES = 4_000_000

const folderOf = (dataDir: string): string => join(dataDir, 'profiles')
/** A file each, so that two windows never overwrite each other's profiles and damage spoils only one. */
const fileOf = (dataDir: string, id: string): string => join(folderOf(dataDir), `${id}.json`)
const isSameName = (a: string, b: string): boolean => a.localeCompare(b, 'en', { sensitivity: 'accent' }) === 0

/** Format 1 let two commands share a name. The later ones get a number. */
function withDistinctNames(commands: NamedCommand[]): NamedCommand[] {
  const taken = new Set(commands.map(({ name }) => name))
  return commands.map((command, index) => {
    if (commands.findIndex(({ name }) => name === command.name) === index) return command
    let name = command.name
    for (let number = 2; taken.has(name); number++) name = `${command.name.slice(0, MAX_NAME_LENGTH - 4)} ${number}`
    taken.add(name)
    return { ...command, name }
  })
}

function parseProfile(text: string, id: string): RobotProfile {
  const profile = robotProfile.parse({ ...JSON.parse(text), id })
  return { ...profile, commands: withDistinctNames(profile.commands) }
}

/** Empty where the profile names none, or cannot be read. */
export function storedPort(dataDir: string, id: string): string {
  try {
    return parseProfile(readFileSync(fileOf(dataDir, id), 'utf8'), id).port
  } catch {
    return ''
  }
}

function faultOfCommands(commands: NamedCommand[]): string | undefined {
  const twin = commands.find(({ name }, index) => commands.slice(0, index).some((other) => other.name === name))
  return twin && `Two motion buttons are named “${twin.name}”. Give each a name of its own.`
}

async function readProfile(dataDir: string, id: string): Promise<RobotProfile> {
  const path = fileOf(dataDir, id)
  const damaged = new OaklingError('bad-profile', `${path} is not a robot profile.`, 'Correct the file, or remove it.')
  const text = await readText(path, MAX_FILE_BYTES, damaged)
  try {
    const profile = parseProfile(text, id)
    if (profile.device && faultOfDevice(profile.device)) throw damaged
    return profile
  } catch {
    throw damaged
  }
}

export async function listProfiles(dataDir: string): Promise<ProfileList> {
  const folder = folderOf(dataDir)
  const list: ProfileList = { profiles: [], problems: [] }
  if (!existsSync(folder)) return list
  const files = await readdir(folder).catch((error: unknown) => Promise.reject(explainFileError(error, 'read', folder)))
  for (const file of files.filter((name) => /^[^.].*\.json$/.test(name))) {
    await readProfile(dataDir, file.slice(0, -'.json'.length)).then(
      (profile) => list.profiles.push(profile),
      (error: unknown) => list.problems.push(toProblem(error)),
    )
  }
  list.profiles.sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }))
  return list
}

export async function findProfile(dataDir: string, nameOrId: string): Promise<RobotProfile> {
  const { profiles, problems } = await listProfiles(dataDir)
  const found = profiles.find(({ id, name }) => id === nameOrId || isSameName(name, nameOrId.trim()))
  if (found) return found
  const names = profiles.map(({ name }) => name).join(', ')
  const remedy = names ? `Choose one of: ${names}.` : 'Create one in the window, under Record.'
  const causes = problems.map(({ message }) => ` ${message}`).join('')
  throw new OaklingError('no-profile', `There is no robot profile “${nameOrId}”.${causes}`, remedy)
}

export async function saveProfile(dataDir: string, profile: RobotProfile): Promise<void> {
  const { id, ...settings } = profile
  codecFor(profile.device)
  const fault =
    (profile.device && faultOfDevice(profile.device)?.message) ??
    faultOfSettings(profile.decode) ??
    faultOfCommands(profile.commands) ??
    (profile.driving && faultOfTemplates(profile.driving))
  if (fault) throw new OaklingError('bad-profile', fault)
  const { profiles } = await listProfiles(dataDir)
  if (profiles.some((other) => other.id !== id && isSameName(other.name, profile.name))) {
    throw new OaklingError('name-taken', `There is a profile “${profile.name}” already.`, 'Choose another name.')
  }
  const folder = folderOf(dataDir)
  await mkdir(folder, { recursive: true }).catch((error: unknown) =>
    Promise.reject(explainFileError(error, 'write', folder)),
  )
  const text = `${JSON.stringify(settings, null, 2)}\n`
  await writeWhole(fileOf(dataDir, id), (path) => writeFile(path, text, { flush: true }))
}

export async function deleteProfile(dataDir: string, id: string): Promise<void> {
  const path = fileOf(dataDir, id)
  await rm(path, { force: true }).catch((error: unknown) => Promise.reject(explainFileError(error, 'write', path)))
}
