import { randomUUID } from 'node:crypto'
import { basename, parse } from 'node:path'
import { OaklingError } from '../../../../core/errors'
import { name as nameRule } from '../../../../core/fields'
import type { ImportOutcome, ImportPreview } from '../../../../core/files/import-request'
import { badLabel, lookalikeNotes, type FileLabel, type FileTime } from '../../../../core/files/labels/file-label'
import { spelledAsKnown } from '../../../../core/labels/coders'
import type { Session } from '../../../../core/sessions/session'
import { quote, TableNotes } from '../../../../core/tables/notes'
import { counted, listed } from '../../../../core/wording'
import { listCoders } from '../../../../db/coders'
import type { Database } from '../../../../db/connection'
import type { NewLabel } from '../../../../db/label-writes'
import { listLabelNames, listLabels } from '../../../../db/labels'
import { getSession, listSessions } from '../../../../db/sessions'
import { openSignals } from '../../../../db/signals'
import type { JobContext } from '../../../jobs/job'
import { asNotes, type FileToImport, type Importer } from '../../importer'
import { labelClock } from './label-clock'
import { isLabelFile, readLabelFile } from './read'

const LABELS_PER_WRITE = 250
const PREVIEW_LABELS = 6
/** Tools round their times to about this. */
const ROUNDING_S = 1e-6

/** Adds the labels of a table or a Label Studio export that the lab lacks, as one edit. */
export const labelImporter: Importer<string, ImportOutcome> = {
  kind: 'labels',
  title: 'Labels for a session',
  filter: { name: 'Label Studio labels', extensions: ['json'] },
  options: ['timeUnit', 'session'],
  recognizes: isLabelFile,
  preview: previewLabels,
  stage: stageLabels,
  async commit(lab, stage) {
    const idPrefix = randomUUID().slice(0, -8)
    try {
      const outcome = await stage(idPrefix)
      await lab.write('labels.finishImport', { idPrefix })
      return outcome
    } catch (error) {
      // What cannot be cleared stays hidden.
      await lab.write('staging.abandonLabels', { idPrefix }).catch(() => undefined)
      throw error
    }
  },
}

/** Label Studio stores an upload with `_` for each space, and without brackets and the like. */
function uploadName(name: string): string {
  return name
    .normalize()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\s_.-]/gu, '')
    .replace(/[\s_]+/g, '_')
}

/** Finds a label's session by its id, its name, or the name of the file that it was imported from. */
function sessionFinder(sessions: Session[]): (label: FileLabel) => Session | undefined {
  const fileOf = ({ source }: Session): string => (source.kind === 'file' ? parse(source.detail).name : '')
  const [byId, byName, byFile, byUpload, byFileUpload] = [
    ({ id }: Session) => id,
    ({ name }: Session) => name,
    fileOf,
    ({ name }: Session) => uploadName(name),
    (session: Session) => uploadName(fileOf(session)),
  ].map((keyOf) => {
    const groups = Map.groupBy(sessions, keyOf)
    return (key: string) => (key ? groups.get(key) : undefined)
  })
  return ({ sessionId, sessionName }) => {
    const [name, upload] = [sessionName.normalize(), uploadName(sessionName)]
    const found = byId(sessionId) ?? byName(name) ?? byUpload(upload) ?? byFile(name) ?? byFileUpload(upload)
    return found?.length === 1 ? found[0] : undefined
  }
}

function notesOnNames(labels: FileLabel[], db: Database): string[] {
  const [arriving, known] = [labels, listLabelNames(db)].map((all) => all.map(({ name }) => name))
  return lookalikeNotes(arriving, known)
}

function byRecording(labels: FileLabel[]): FileLabel[][] {
  return [...Map.groupBy(labels, (label) => label.sessionId || label.sessionName).values()]
}

async function previewLabels({ db }: JobContext, { path, request }: FileToImport): Promise<ImportPreview> {
  const { format, labels, notes } = await readLabelFile(path)
  const sessions = listSessions(db)
  const recordings = byRecording(labels).map(([first]) => first)
  const matches = recordings.map(sessionFinder(sessions))
  const named = recordings.map(({ sessionName }) => sessionName).filter(Boolean)
  const namesItsSessions = recordings.some(({ sessionName }, at) => sessionName && matches[at])
  const source = format === 'table' ? 'A table' : 'A Label Studio export'
  const nameCount = new Set(labels.map(({ name }) => name)).size
  const owners = named.length > 0 ? `, for ${listed(named)}` : ''
  const ask = sessions.length > 0 ? 'Choose the session that these labels belong to.' : 'Import their session first.'
  const lacksSome = !request.sessionId && namesItsSessions && matches.includes(undefined)
  return {
    summary: `${source} of ${counted(labels.length, 'label')} with ${counted(nameCount, 'name')}${owners}.`,
    sample: {
      headers: ['Start', 'End', 'Name', 'Positive or negative'],
      rows: labels
        .slice(0, PREVIEW_LABELS)
        .map(({ start, end, name, polarity }) => [start.written, end.written, name, polarity]),
    },
    labels: { namesItsSessions },
    refusal: request.sessionId || namesItsSessions ? undefined : ask,
    guesses: lacksSome ? ['Some of its sessions are not in this lab.'] : [],
    notes: asNotes([...notes, ...notesOnNames(labels, db)]),
  }
}

/** Labels of several recordings never land on one session. */
function assign(
  labels: FileLabel[],
  sessions: Session[],
  chosen: Session | undefined,
  notes: string[],
): [Session, FileLabel[]][] {
  const groups = byRecording(labels)
  if (chosen && groups.length === 1) return [[chosen, labels]]
  const matched: [Session, FileLabel[]][] = []
  const others: string[] = []
  const sessionFor = sessionFinder(sessions)
  for (const group of groups) {
    const session = sessionFor(group[0])
    if (session && (!chosen || session.id === chosen.id)) matched.push([session, group])
    else others.push(group[0].sessionName)
  }
  if (matched.length === 0) {
    const cause = others.some(Boolean) ? `These labels are for ${listed(others)}` : 'These labels name no session'
    const remedy =
      groups.length > 1
        ? 'Give the sessions those names, or split the file.'
        : 'Choose the session that they belong to.'
    throw new OaklingError('labels-need-session', `${cause}, so they cannot be placed.`, remedy)
  }
  if (others.length > 0) notes.push(`The labels of ${listed(others)} are left out, since they are for other sessions.`)
  return matched
}

function keyOf({ name, polarity, startS, endS }: NewLabel): string {
  return [polarity, Math.round(startS / ROUNDING_S), Math.round(endS / ROUNDING_S), name.normalize()].join()
}

/** Stages the labels, with ids that start with `idPrefix`. */
async function stageLabels(
  { db, write, progress }: JobContext,
  { path, request }: FileToImport,
  idPrefix: string,
): Promise<ImportOutcome> {
  const file = await readLabelFile(path)
  const result = { added: 0, duplicates: 0, outside: 0, notes: [...file.notes, ...notesOnNames(file.labels, db)] }
  const notes = new TableNotes()
  const chosen = request.sessionId === undefined ? undefined : getSession(db, request.sessionId)
  const assigned = assign(file.labels, listSessions(db), chosen, result.notes)
  const coder = request.coder && spelledAsKnown(request.coder, listCoders(db).names)
  for (const [session, labels] of assigned) {
    const toS = labelClock(db, session, labels, request.timeUnit, notes)
    const present = Map.groupBy(listLabels(db, { sessionId: session.id }), keyOf)
    // An imported selection keeps its times, and so has nothing before its first row.
    const firstS = session.source.kind === 'file' && session.rowCount > 0 ? openSignals(db, session.id).time.at(0) : 0
    const extent = `${quote(session.name)} (${[firstS, session.durationS].map((timeS) => Number(timeS.toFixed(3))).join(' to ')} s)`
    const fresh: (NewLabel & { id: string })[] = []
    for (const { place, start, end, name, polarity, note, classSet, author } of labels) {
      const [fromS, untilS] = [start, end].map((time: FileTime) => toS(time, place) + (request.shiftS ?? 0))
      if (untilS < fromS) throw badLabel(place, `ends at ${end.written}, before its start at ${start.written}`)
      if (!nameRule.safeParse(name).success)
        throw badLabel(place, `has the name ${quote(name)}, which is too long or not plain text`)
      const [startS, endS] = [fromS, untilS].map((timeS) => Math.min(Math.max(timeS, firstS), session.durationS))
      const isCut = Math.abs(startS - fromS) > ROUNDING_S || Math.abs(endS - untilS) > ROUNDING_S
      if (isCut && startS === endS) {
        result.outside++
        notes.add(
          'outside',
          () => `${place} (${start.written} to ${end.written}) lies outside ${extent}, and is left out`,
        )
        continue
      }
      if (isCut) notes.add('cut', () => `${place} reaches beyond ${extent}, and is cut to fit`)
      const named = author.normalize() || coder
      const label = { name, polarity, note, classSet, startS, endS, author: named ?? basename(path) }
      // Two coders may well make the same label. One that names no author may be anyone's.
      const alike = present.get(keyOf(label)) ?? []
      const at = alike.findIndex((each) => !named || each.author.normalize() === named)
      if (at < 0) {
        fresh.push({ ...label, id: idPrefix + (result.added++).toString(16).padStart(8, '0') })
        continue
      }
      result.duplicates++
      const [twin] = alike.splice(at, 1)
      if (!named && twin.author !== label.author) {
        const remedy = "If the file is another coder's, undo this and name its coder"
        notes.add('twin', () => `${place} is left out, since ${quote(twin.author)} has the same label. ${remedy}`)
      }
    }
    for (let start = 0; start < fresh.length; start += LABELS_PER_WRITE) {
      await write('staging.labels', { sessionId: session.id, labels: fresh.slice(start, start + LABELS_PER_WRITE) })
      progress(start / fresh.length)
    }
  }
  result.notes.push(...notes.list().map((note) => note.text))
  if (result.added + result.duplicates === 0) {
    throw new OaklingError(
      'labels-outside',
      `No label lies within its session. ${result.notes.join(' ')}`,
      'Check the session and the unit of time.',
    )
  }
  const known = result.duplicates > 0 ? `; the lab already had ${result.duplicates} more` : ''
  return {
    summary: `Imported ${counted(result.added, 'label')}${known}.`,
    notes: asNotes(result.notes, result.outside > 0),
    sessionId: assigned[0][0].id,
  }
}
