/** A failure as it crosses a thread or process boundary: the cause, and what to do about it. */
export interface Problem {
  code: string
  message: string
  remedy: string
}

export type Result<Value> = { ok: true; value: Value } | { ok: false; problem: Problem }

/** A failure that a user can act on. `message` names the cause in one sentence; `remedy` says what to do. */
export class OaklingError extends Error implements Problem {
  readonly code: string
  readonly remedy: string

  constructor(code: string, message: string, remedy = '') {
    super(message)
    this.name = 'OaklingError'
    this.code = code
    this.remedy = remedy
  }
}

/** The code of work that a person stopped. It is no failure, so it is not reported as one. */
export const CANCELLED = 'cancelled'

export function toProblem(error: unknown): Problem {
  if (error instanceof OaklingError) return { code: error.code, message: error.message, remedy: error.remedy }
  return { code: 'unexpected', message: error instanceof Error ? error.message : String(error), remedy: '' }
}

/** Runs `work` and returns its outcome as plain data, since a thrown error loses its fields between threads. */
export async function settle<Value>(work: () => Value | Promise<Value>): Promise<Result<Value>> {
  try {
    return { ok: true, value: await work() }
  } catch (error) {
    return { ok: false, problem: toProblem(error) }
  }
}

export function unwrap<Value>(result: Result<Value>): Value {
  if (result.ok) return result.value
  throw new OaklingError(result.problem.code, result.problem.message, result.problem.remedy)
}
