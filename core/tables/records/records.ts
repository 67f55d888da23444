import { OaklingError } from '../../errors'
import { MAX_CHANNELS } from '../../signals/channel'
import type { TableNotes } from '../notes'
import type { ColumnPlan, TableRow } from '../plan'

/** A file whose rows can't be streamed, since they must be parsed or put in order all at once, is limited to this. */
export const MAX_HELD_BYTES = 100_000_000

export interface TextLine {
  /** Counted from 1. */
  line: number
  text: string
  /** The file ends in it, without a line end. */
  isOpen: boolean
}

/** Reads a format whose lines describe themselves. A row is as wide as `columns` were when it was read. */
export interface RecordReader {
  /** Only grows. A column of kind `blank` is left for its cells to settle. */
  readonly columns: ColumnPlan[]
  read(lines: TextLine[]): TableRow[]
  finish(): TableRow[]
}

export type RecordReaderClass = new (notes: TableNotes) => RecordReader

/** Formats that programs write always have decimal points. */
export function addColumn(
  columns: ColumnPlan[],
  line: number,
  name: string,
  kind: ColumnPlan['kind'],
  unit = '',
): number {
  if (columns.length === MAX_CHANNELS) {
    throw new OaklingError('table-too-wide', `Line ${line} adds a column past the limit of ${MAX_CHANNELS}.`)
  }
  return columns.push({ name, heading: name, unit, kind, thousands: ',' }) - 1
}

export function noteCutRow(notes: TableNotes, line: number): void {
  notes.add('cut', () => `Left out the last row, on line ${line}, which is cut short`, true)
}

export function malformedLine(line: number, cause: string): OaklingError {
  return new OaklingError('table-malformed', `Line ${line} ${cause}.`, 'Correct or delete that line.')
}
