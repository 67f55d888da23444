import type { MemoryInfo } from '../../core/api/memories'
import { KITCHEN_TEXT } from '../../core/childlike/worlds/kitchen'
import { MAX_WORLD_FILE_LENGTH, parseWorldFile } from '../../core/childlike/worlds/world-file'
import { OaklingError } from '../../core/errors'
import type { NewMemory } from '../../db/memories'
import { readText } from '../files/read-text'
import type { LabConnection } from './stored-memory'

export interface MemoryRequest extends Pick<NewMemory, 'name' | 'settings' | 'seed'> {
  world: 'kitchen' | 'program' | { path: string }
}

const MAX_BYTES_PER_CHARACTER = 3

/** Adds an empty memory to the lab, with a copy of its world file once that has been checked. */
export async function createMemory(lab: LabConnection, { world, ...memory }: MemoryRequest): Promise<MemoryInfo> {
  if (world === 'program') return lab.write('memories.create', { ...memory, world: 'Program', worldText: null })
  const worldText = world === 'kitchen' ? KITCHEN_TEXT : await readWorldText(world.path)
  return lab.write('memories.create', { ...memory, world: parseWorldFile(worldText).name, worldText })
}

function readWorldText(path: string): Promise<string> {
  const tooLarge = new OaklingError(
    'world-file',
    `${path} has over ${MAX_WORLD_FILE_LENGTH} characters.`,
    'Choose a world file.',
  )
  return readText(path, MAX_BYTES_PER_CHARACTER * MAX_WORLD_FILE_LENGTH, tooLarge)
}
