import { basename, parse } from 'node:path'
import { MAX_NAME_LENGTH } from '../../core/fields'
import { TableNotes, type TableNote } from '../../core/tables/notes'
import { counted, listed } from '../../core/wording'
import { NO_LIMIT } from '../../db/events'
import type { NewLabel } from '../../db/label-writes'
import type { NewSession } from '../../db/session-writes'
import type { JobContext } from '../jobs/job'
import type { Lab } from '../lab/lab'
import type { FileToImport, Importer } from './importer'

type SessionHeading = Pick<NewSession, 'name' | 'notes' | 'attributes'>

export interface FilledSessions {
  /** In the order of their ids. A label without an author gets the file's name. */
  sessions: { startedAt: string | null; labels: (Omit<NewLabel, 'author'> & { author?: string })[] }[]
  notes: TableNote[]
}

/** A file that has been opened as sessions. */
export interface SessionSource {
  /** The sessions that the file names. Where it names none, it is one session. */
  named: SessionHeading[]
  /** Appends each session's rows, with `samples.append`. */
  fill(sessionIds: string[]): Promise<FilledSessions>
}

interface SessionFormat extends Omit<Importer, 'stage' | 'commit'> {
  /** Runs in a job. */
  open(context: JobContext, file: FileToImport): Promise<SessionSource>
  reportsGaps?: boolean
}

/** One session is begun on trust. If the file turns out to name its own, those are begun in its place. */
type Target = { sessionIds: string[]; areNamed: boolean }
type Staged = FilledSessions | Pick<SessionSource, 'named'>

const asName = (text: string): string => text.normalize().slice(0, MAX_NAME_LENGTH).trim() || 'Imported table'
export const sessionNameFor = (path: string): string => asName(parse(path).name)

/** Makes an importer whose sessions appear whole, with their labels, or not at all. Several keep their own names. */
export function sessionImporter(format: SessionFormat): Importer<Target, Staged> {
  return {
    ...format,
    async stage(context, file, { sessionIds, areNamed }) {
      const source = await format.open(context, file)
      return source.named.length > 0 && !areNamed ? { named: source.named } : source.fill(sessionIds)
    },
    async commit(lab, stage, file) {
      const { sessionIds, notes } = await storeSessions(lab, stage, file)
      const [session, ...others] = await Promise.all(sessionIds.map((id) => lab.read('sessions.get', id)))
      if (format.reportsGaps) notes.push(...(await gapNotes(lab, session.id)))
      if (others.length > 0)
        notes.push({
          text: `Also imported ${listed(others.map(({ name }) => name))}.`,
          count: others.length,
          lossy: false,
        })
      const counts = [
        counted(session.rowCount, 'row'),
        counted(session.channels.length, 'channel'),
        counted(session.labelCount, 'label'),
      ]
      return { summary: `Imported "${session.name}": ${counts.join(', ')}.`, notes, sessionId: session.id }
    },
  }
}

async function storeSessions(
  lab: Lab,
  stage: (target: Target) => Promise<Staged>,
  file: FileToImport,
  named?: SessionHeading[],
): Promise<{ sessionIds: string[]; notes: TableNote[] }> {
  const fileName = basename(file.path)
  const headings = named ?? [{ name: sessionNameFor(file.path) }]
  const sessionIds: string[] = []
  // Where even this fails, the next opening of the lab clears the hidden sessions away.
  const abandon = async (): Promise<void> => {
    for (const sessionId of sessionIds.splice(0))
      await lab.write('sessions.abandon', { sessionId }).catch(() => undefined)
  }
  try {
    for (const heading of headings) {
      const name = asName((headings.length === 1 ? file.request.name : undefined) ?? heading.name)
      const source = { kind: 'file' as const, detail: fileName }
      sessionIds.push(
        await lab.write('sessions.begin', { ...heading, name, source, startedAt: null, status: 'importing' }),
      )
    }
    const staged = await stage({ sessionIds, areNamed: named !== undefined })
    if ('named' in staged) {
      await abandon()
      return await storeSessions(lab, stage, file, staged.named)
    }
    const finished = staged.sessions.map(({ startedAt, labels }, at) => ({
      sessionId: sessionIds[at],
      startedAt,
      labels: labels.map((label) => ({ author: fileName, ...label })),
    }))
    await lab.write('sessions.finishAll', finished)
    return { sessionIds, notes: staged.notes }
  } catch (error) {
    await abandon()
    throw error
  }
}

async function gapNotes(lab: Lab, sessionId: string): Promise<TableNote[]> {
  const notes = new TableNotes()
  const rounded = (timeS: number): number => Number(timeS.toFixed(3))
  const marks = await lab.read('sessions.events', { sessionId, which: 'marks', limit: NO_LIMIT })
  for (const { timeS, durationS = 0 } of marks.filter(({ kind }) => kind === 'gap'))
    notes.add(
      'gap',
      () => `There are no rows for ${rounded(durationS)} s after ${rounded(timeS)} s, which is marked as a gap`,
    )
  return notes.list()
}
