import type { Session } from '../sessions/session'

/** The parts of a session that a format may have no place for, each with whether a session has it. */
const PARTS = {
  readings: ({ rowCount }) => rowCount > 0,
  'text channels': ({ channels }) => channels.some(({ kind }) => kind === 'text'),
  'channel roles': ({ channels }) => channels.some(({ role }) => role !== 'sensor'),
  labels: ({ labelCount }) => labelCount > 0,
  'times of rows': ({ rowCount }) => rowCount > 0,
  'console lines and gaps': ({ hasBytes }) => hasBytes,
  'raw bytes': ({ hasBytes }) => hasBytes,
  'start times': ({ startedAt }) => startedAt !== null,
  'session notes': ({ notes }) => notes !== '',
  'session attributes': ({ attributes }) => attributes.length > 0,
} satisfies Record<string, (session: Session) => boolean>

export type SessionPart = keyof typeof PARTS

export const SESSION_DETAILS: SessionPart[] = ['start times', 'session notes', 'session attributes']

/** A sentence that names what these sessions have and a format cannot hold, or none. */
export function leftOutNotes(notHeld: SessionPart[], sessions: Session[]): string[] {
  const lost = notHeld.filter((part) => sessions.some(PARTS[part]))
  return lost.length > 0 ? [`This format cannot store: ${lost.join(', ')}. To keep them, export a lab file.`] : []
}
