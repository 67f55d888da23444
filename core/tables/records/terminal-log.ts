import type { RowBatch } from '../../signals/batch'
import { JUST_OPENED } from '../../wire/codec'
import { asHeader, splitBareLine } from '../../wire/lines/forms/bare-lines'
import { nameAndUnit } from '../../wire/lines/forms/fields'
import { pythonBytes } from '../../wire/lines/forms/line-text'
import { LineCodec } from '../../wire/lines/line-codec'
import { ESTIMATED_NOTE } from '../../wire/rows/row-timer'
import { NO_SETTINGS } from '../../wire/settings'
import { quote, type TableNotes } from '../notes'
import type { ColumnPlan, TableRow } from '../plan'
import { readStamp } from '../stamps'
import { addColumn, noteCutRow, type RecordReader, type TextLine } from './records'

export const PUTTY_BANNER = /^(?:=~){3,}= PuTTY log /
/** `stamp -> ` from the Arduino monitor, `stamp⇥` from CoolTerm, `[stamp] ` from PuTTY's forks and others. */
const STAMP_PREFIX = /^(?:(\d[\d:.,/ TAPM-]{6,34}?)(?: ->(?: |$)|\t)|\[(\d[\d:.,/ T-]{6,34})\] ?)/
/** The decoder is told that lines come at this rate, so a row's time gives back its line. */
const LINES_PER_S = 128

const utf8 = new TextEncoder()

/** Parts the stamp that a terminal put before a line from what the board printed. */
export function splitStamp(text: string): { stamp: string; printed: string } {
  const [prefix = '', plain, bracketed] = STAMP_PREFIX.exec(text) ?? []
  const stamp = plain ?? bracketed ?? ''
  return stamp.includes(':') && readStamp(stamp)
    ? { stamp, printed: text.slice(prefix.length) }
    : { stamp: '', printed: text }
}

/** Feeds a terminal's capture to the decoder of a live port. The terminal's stamps become a column. */
export class TerminalLogReader implements RecordReader {
  readonly columns: ColumnPlan[] = []
  private readonly decoder = new LineCodec({
    ...JUST_OPENED,
    cutBeforeS: 0,
    settings: { ...NO_SETTINGS, clock: 'host' },
  })
  /** Of the lines whose rows the decoder may still hold, in order. */
  private readonly stamps = new Map<number, string>()
  private readonly channels: { column: number; words: string[] }[] = []
  private stampColumn: number | undefined
  private lastLine = 0

  constructor(private readonly notes: TableNotes) {}

  read(lines: TextLine[]): TableRow[] {
    // Unlike a port, a file shows ahead that Python's reads hold line ends, so that a first read without one is no line.
    if (this.lastLine === 0 && lines.some(({ text }) => /\\[rn]/.test(text) && pythonBytes(text)))
      this.decoder.push(utf8.encode("b'\\n'\n"), 0)
    for (const { line, text, isOpen } of lines) {
      const { stamp, printed } = splitStamp(text)
      this.lastLine = line
      if (stamp) {
        this.stampColumn ??= this.addUnique('time', 'stamp', '')
        this.stamps.set(line, stamp)
      }
      if (stamp && text.includes('\t') && /^-?\d+,\d+$/.test(printed)) {
        this.notes.add(
          'comma',
          () =>
            `Took ${quote(printed)} on line ${line} as two values. If the comma is a decimal mark, choose the tab as separator`,
        )
      }
      if (PUTTY_BANNER.test(text)) this.notes.add('banner', () => `Skipped PuTTY's banner on line ${line}`)
      else if (isOpen && printed.trim() && !pythonBytes(printed)) noteCutRow(this.notes, line)
      else this.decoder.push(utf8.encode(`${printed}\n`), line / LINES_PER_S)
    }
    return this.rowsOf(this.decoder.drain(this.lastLine / LINES_PER_S))
  }

  finish(): TableRow[] {
    return this.rowsOf(this.decoder.finish())
  }

  private addUnique(name: string, kind: ColumnPlan['kind'], unit: string): number {
    if (this.columns.some((column) => column.name === name)) return this.addUnique(`${name}_board`, kind, unit)
    return addColumn(this.columns, this.lastLine, name, kind, unit)
  }

  /** The decoder shows a header on the console too, though it was used. */
  private isHeader(text: string): boolean {
    const names = asHeader(splitBareLine(text))?.names.map((name) => nameAndUnit(name).name)
    return names?.every((name) => this.decoder.sourceChannels.some((channel) => channel.name === name)) ?? false
  }

  private rowsOf({ channels, columns, timesS, words, events }: RowBatch): TableRow[] {
    for (const { name, kind, unit } of channels.slice(this.channels.length)) {
      this.channels.push({ column: this.addUnique(name, kind, unit), words: [] })
    }
    for (const { channelIndex, code, text } of words) this.channels[channelIndex].words[code] = text
    for (const { kind, timeS, text, count } of events) {
      const line = Math.ceil(timeS * LINES_PER_S)
      const isLoss = kind === 'rejected' || kind === 'dropped'
      const describe = (): string =>
        kind === 'console'
          ? `Skipped text that is not data, near line ${line}: ${quote(text)}`
          : `Line ${line}: ${quote(text)}`
      if (text !== ESTIMATED_NOTE && !this.isHeader(text)) this.notes.add(kind, describe, isLoss, count)
    }
    const rows = Array.from(timesS, (timeS, at): TableRow => {
      const line = Math.ceil(timeS * LINES_PER_S)
      const cells = this.columns.map(() => '')
      if (this.stampColumn !== undefined) cells[this.stampColumn] = this.stamps.get(line) ?? ''
      for (const [index, { column, words }] of this.channels.entries()) {
        const value = columns[index]?.[at] ?? NaN
        if (!Number.isNaN(value)) cells[column] = channels[index].kind === 'text' ? (words[value] ?? '') : String(value)
      }
      return { line, cells }
    })
    for (const line of this.stamps.keys()) {
      if (line >= (rows.at(-1)?.line ?? 0)) break
      this.stamps.delete(line)
    }
    return rows
  }
}
