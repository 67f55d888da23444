import type { World } from '../../core/childlike/worlds/world'
import { OaklingError } from '../../core/errors'
import { getWorldText } from '../../db/memories'
import { openWorld } from '../worlds/open-world'
import type { HostContext } from './open-memories'
import type { RunInput } from './runner'

/** Opens a memory's world. The answer has a `command` only where that started a program. */
export async function worldOf(
  { db, worlds }: HostContext,
  { memoryId, command }: RunInput,
): Promise<{ playing: World; command?: string }> {
  const text = getWorldText(db, { memoryId })
  if (text !== null) return { playing: openWorld({ text }) }
  if (!command?.trim()) {
    throw new OaklingError('world-command', 'This memory’s world is a program.', 'Enter the command that starts it.')
  }
  return { playing: await worlds.open(command), command }
}
