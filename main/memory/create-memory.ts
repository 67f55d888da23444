import type { MemoryInfo } from '../../core/api/memories'
import type { NewMemory } from '../../db/memories'
import type { LabConnection } from './stored-memory'
import { fileWorld } from './study-setup'

export interface MemoryRequest extends Pick<NewMemory, 'name' | 'settings' | 'seed'> {
  world: 'kitchen' | 'program' | { path: string }
}

/** Adds an empty memory to the lab, with a copy of its world file once that has been checked. */
export async function createMemory(lab: LabConnection, { world, ...memory }: MemoryRequest): Promise<MemoryInfo> {
  if (world === 'program') return lab.write('memories.create', { ...memory, world: 'Program', worldText: null })
  return lab.write('memories.create', { ...memory, ...(await fileWorld(world === 'kitchen' ? world : world.path)) })
}
