import { join } from 'node:path'
import { Worker, type MessagePort, type WorkerOptions } from 'node:worker_threads'
import { OaklingError, settle, unwrap, type Result } from '../../core/errors'

/** The built `NAME.worker.ts`. Tests run from source, and so say where the built workers are. */
export function workerPath(name: string): string {
  return join(process.env.OAKLING_WORKERS_DIR ?? import.meta.dirname, `${name}.worker.js`)
}

export function startWorker(name: string, options?: WorkerOptions): Worker {
  return new Worker(workerPath(name), options)
}

export interface Request {
  id: number
  name: string
  input: unknown
}

export interface Reply {
  id: number
  result: Result<unknown>
}

/** Calls the operations of a table such as `writes` by name, from another thread. */
export type Remote<Table extends Record<keyof Table, (context: never, input: never) => unknown>> = <
  Name extends keyof Table & string,
>(
  name: Name,
  ...input: Parameters<Table[Name]> extends [unknown, ...infer Rest] ? [...Rest, transfer?: ArrayBuffer[]] : []
) => Promise<Awaited<ReturnType<Table[Name]>>>

/** The asking end of a channel to another thread. Requests are answered in order, or all fail when the thread ends. */
export class Caller {
  private readonly port: Worker | MessagePort
  private readonly waiting = new Map<number, (result: Result<unknown>) => void>()
  private nextId = 0
  private failure: OaklingError | null = null

  constructor(port: Worker | MessagePort) {
    this.port = port
    port.on('message', ({ id, result }: Reply) => {
      this.waiting.get(id)?.(result)
      this.waiting.delete(id)
    })
    port.on('error', (error: Error) => this.fail(`The lab stopped answering: ${error.message}`))
    for (const ending of ['exit', 'close']) port.on(ending, () => this.fail('The lab has been closed.'))
  }

  /** The answer is `never` so that this fits any `Remote`, which supplies the types. */
  readonly call = async (
    name: string,
    input?: unknown,
    transfer: (MessagePort | ArrayBuffer)[] = [],
  ): Promise<never> => {
    if (this.failure) throw this.failure
    const id = this.nextId++
    this.port.postMessage({ id, name, input } satisfies Request, transfer)
    return unwrap(await new Promise<Result<unknown>>((resolve) => this.waiting.set(id, resolve))) as never
  }

  private fail(message: string): void {
    const problem = (this.failure ??= new OaklingError('lab-closed', message, 'Open the lab again.'))
    for (const resolve of this.waiting.values()) resolve({ ok: false, problem })
    this.waiting.clear()
  }
}

/** The answering end. `work` runs before this returns, so that requests take effect in the order served. */
export function reply(port: MessagePort, request: Request, work: () => unknown): void {
  void settle(work).then((result) => port.postMessage({ id: request.id, result } satisfies Reply))
}
