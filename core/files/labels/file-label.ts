import { OaklingError } from '../../errors'
import type { Label } from '../../labels/label'
import { quote } from '../../tables/notes'
import type { TimeUnit } from '../../tables/time-units'
import { listed } from '../../wording'

/** A number, whose unit the file may not give, or a date with a time of day. */
export type FileTime = { written: string } & ({ value: number; unit?: TimeUnit } | { date: string })

/** A label as a file gives it, before it is placed in a session. */
export interface FileLabel extends Pick<Label, 'name' | 'polarity' | 'note' | 'classSet'> {
  /** For messages, as in "Line 4". */
  place: string
  /** Empty where the file does not say. */
  author: string
  /** The recording that it belongs to. Empty where the file does not say. */
  sessionName: string
  sessionId: string
  start: FileTime
  end: FileTime
}

export interface LabelFile {
  format: 'table' | 'label-studio'
  labels: FileLabel[]
  notes: string[]
}

export type ExportedLabel = Label & { sessionName: string }

export function badLabel(
  place: string,
  cause: string,
  remedy = 'Correct it, and import the file again.',
): OaklingError {
  return new OaklingError('bad-labels', `${place} ${cause}.`, remedy)
}

/** A heading without its letter case, accents, spaces and punctuation. */
export function headingKey(heading: string): string {
  return heading
    .normalize('NFD')
    .toLowerCase()
    .replace(/[^\p{L}\d]/gu, '')
}

export function readPolarity(word: string, place: string): Label['polarity'] {
  if (/^(?:|positive|pos|\+|1|true|yes)$/i.test(word)) return 'positive'
  if (/^(?:negative|neg|-|-1|0|false|no)$/i.test(word)) return 'negative'
  throw badLabel(place, `has the polarity ${quote(word)}`, 'Write positive or negative.')
}

/** Reads `mm:ss`, `h:mm:ss` and ISO dates. */
export function readClockTime(written: string): FileTime | undefined {
  if (/^\d{4}-\d\d-\d\d[T ]\d\d:\d\d/.test(written)) return { written, date: written.replace(' ', 'T') }
  const [, hours = '0', minutes, seconds] = /^(?:(\d+):)?(\d+):([0-5]?\d(?:[.,]\d+)?)$/.exec(written) ?? []
  if (minutes === undefined) return undefined
  return { written, value: Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds.replace(',', '.')), unit: 's' }
}

/** Notes on those of `names` that differ from another, or from one of `known`, only as a slip of the hand would. */
export function lookalikeNotes(names: string[], known: string[]): string[] {
  const keyOf = (name: string): string =>
    name
      .normalize('NFKC')
      .toLowerCase()
      .replace(/(?<=[\p{L}\d])[.,;:!?]+$/u, '')
      .replace(/(?<=\p{L})[\s_-]+(?=\p{L})|(?<=\p{L})[\s_]+(?=\d)/gu, '')
  const arriving = new Set(names)
  return [...Map.groupBy(new Set([...names, ...known]), keyOf).values()]
    .filter((alike) => alike.length > 1 && arriving.has(alike[0]))
    .map((alike) => `The names ${listed(alike)} are treated as different names. If they mean the same, rename them.`)
}
