import { parentPort, workerData, type MessagePort } from 'node:worker_threads'
import { explained, openForReading } from '../../db/connection'
import type { JobContext } from '../jobs/job'
import { Caller, reply, type Request } from '../jobs/threads'
import { OpenMemories } from './open-memories'
import { operations } from './operations'
import { RemoteWorlds } from './remote-worlds'

export interface HostSetup {
  path: string
  writePort: MessagePort
  eventPort: MessagePort
  worldPort: MessagePort
}

const { path, writePort, eventPort, worldPort } = workerData as HostSetup
const memories = new OpenMemories({
  db: openForReading(path),
  write: new Caller(writePort).call as JobContext['write'],
  worlds: new RemoteWorlds(worldPort),
  announce: (event) => eventPort.postMessage(event),
})

async function answer({ name, input }: Request): Promise<unknown> {
  try {
    const operation = operations[name as keyof typeof operations] as (memories: OpenMemories, input: unknown) => unknown
    return await operation(memories, input)
  } catch (error) {
    throw explained(error, path)
  }
}

parentPort!.on('message', (request: Request) => reply(parentPort!, request, () => answer(request)))
