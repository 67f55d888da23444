import { ABSENT, INVALID } from '../signals/channel'
import { isInBrackets, readNumber } from './cells'
import { quote, type TableNotes } from './notes'
import type { ColumnPlan, TableRow } from './plan'

/** The cell without the unit that its column writes after every number. */
export function numberText(cell: string, { cellUnit }: ColumnPlan): string {
  return cellUnit && cell.endsWith(cellUnit) ? cell.slice(0, -cellUnit.length).trimEnd() : cell
}

/** The readings among a column's cells. */
export function numbersIn(rows: TableRow[], index: number, column: ColumnPlan): number[] {
  return rows
    .map((row) => readNumber(numberText(row.cells[index], column), column.thousands) ?? NaN)
    .filter(Number.isFinite)
}

/** Reads a column of numbers, and reports the cells that hold something else. `onWord` hears of each stray word. */
export function numberReader(
  column: ColumnPlan,
  index: number,
  notes: TableNotes,
  onWord?: (row: TableRow) => void,
): (row: TableRow) => number {
  return (row) => {
    const cell = row.cells[index]
    const value = readNumber(numberText(cell, column), column.thousands)
    if (value! < 0 && isInBrackets(cell))
      notes.add('brackets', () => `Line ${row.line} has ${quote(cell)}, which is read as ${value}, as in accounting`)
    if (Number.isFinite(value)) return value!
    if (Number.isNaN(value) && !cell.startsWith('#')) return ABSENT
    if (value === undefined && !cell.includes('\ufffd')) onWord?.(row)
    const describe = (): string =>
      `Line ${row.line} has ${quote(cell)} among the numbers of ${quote(column.name)}; it counts as a missing value`
    notes.add(value === undefined ? `stray ${index}` : 'no-reading', describe, value === undefined)
    return value ?? INVALID
  }
}
