import { OaklingError } from '../errors'
import { readsBothWays, type ThousandsMark } from './cells'
import { splitHeading } from './header'
import type { TableRow } from './plan'

export function refuseAmbiguousCommas(body: TableRow[], index: number, thousands: ThousandsMark): void {
  if (thousands) return
  const row = body.find(({ cells }) => cells[index]?.includes(',') && readsBothWays(cells[index]))
  if (!row) return
  throw new OaklingError(
    'table-ambiguous',
    `On line ${row.line}, the comma in "${row.cells[index]}" could be a decimal comma or a thousands separator.`,
    'Choose the decimal mark, or save the table without thousands separators.',
  )
}

/** One name above rows like `1,25` may head a column of decimals, or be a title above two columns. */
export function refuseSplitDecimals(above: TableRow | undefined, data: TableRow[], delimiter: string): void {
  if (delimiter !== ',' || above?.cells.length !== 1 || above.line !== data[0].line - 1) return
  if (!/^\p{L}[\p{L}\d_]*$/u.test(splitHeading(above.cells[0]).name)) return
  if (
    !data.every(({ cells }) => /^-?\d+(?:,\d+)?$/.test(cells.join())) ||
    data.every(({ cells }) => cells.length === 1)
  )
    return
  throw new OaklingError(
    'table-ambiguous',
    `Line ${above.line} has one name, so the commas below it could be decimal commas or separate two columns.`,
    'Name both columns, or save the numbers with decimal points.',
  )
}
