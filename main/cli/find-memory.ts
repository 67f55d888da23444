import { OaklingError } from '../../core/errors'
import { counted, listed } from '../../core/wording'
import type { Lab } from '../lab/lab'

/** The id of the memory that a person gives by name or id. */
export async function findMemory(lab: Lab, wanted: string): Promise<string> {
  const all = await lab.read('memories.list')
  const found = all.filter(({ id, name }) => id === wanted || name === wanted)
  if (found.length === 0) {
    const remedy = all.length > 0 ? `Its memories are ${listed(all.map(({ name }) => name))}.` : ''
    throw new OaklingError('no-memory', `This lab has no memory "${wanted}".`, remedy)
  }
  if (found.length > 1) {
    const message = `${counted(found.length, 'memory', 'memories')} are called "${wanted}".`
    throw new OaklingError(
      'ambiguous-memory',
      message,
      `Give one of their ids: ${found.map(({ id }) => id).join(', ')}.`,
    )
  }
  return found[0].id
}
