import { shallowRef } from 'vue'
import { CANCELLED, toProblem } from '../../core/errors'

export interface Notice {
  kind: 'problem' | 'info'
  /** A later notice on the same topic takes its place. */
  topic: string
  code?: string
  message: string
  detail: string
}

const INFO_SHOWN_MS = 5000
const MAX_SHOWN = 3
/** Why a lab did not open. That is past once one has. */
const OPENING_CODES = ['lab-busy', 'lab-exists', 'no-lab']

export const notices = shallowRef<Notice[]>([])

export function dismiss(notice: Notice): void {
  notices.value = notices.value.filter((other) => other !== notice)
}

function show(notice: Notice): void {
  notices.value = [...notices.value.filter(({ topic }) => topic !== notice.topic), notice].slice(-MAX_SHOWN)
}

/** Says that something happened, and goes away by itself. */
export function inform(message: string, detail = ''): void {
  const notice: Notice = { kind: 'info', topic: message, message, detail }
  show(notice)
  setTimeout(() => dismiss(notice), INFO_SHOWN_MS + 40 * detail.length)
}

/** Stays until it is dismissed. */
export function showProblem({ code, message, remedy }: { code?: string; message: string; remedy: string }): void {
  // Only the latest notice of a move says truly where the lab is.
  show({ kind: 'problem', topic: code === 'lab-moved' ? code : message, code, message, detail: remedy })
}

export function reportProblem(error: unknown): void {
  const problem = toProblem(error)
  if (problem.code === CANCELLED) return
  if (problem.code === 'unexpected') console.error(error)
  showProblem(problem)
}

/** For problems that are past. */
export function dismissCodes(codes: string[]): void {
  notices.value = notices.value.filter(({ code = '' }) => !codes.includes(code))
}

export function dismissOpeningProblems(): void {
  dismissCodes(OPENING_CODES)
}

/** For when the person acts on what the problems said. */
export function dismissProblems(): void {
  notices.value = notices.value.filter(({ kind }) => kind !== 'problem')
}
