import type { TableRow } from './plan'

const SIMPLY_QUOTED = /^"[^"]*"$/

/** Splits whole lines quickly. Undefined where a quote needs a real parser, as when it holds a separator. */
export function plainRows(lines: string[], firstLine: number, delimiter: string): TableRow[] | undefined {
  const rows: TableRow[] = []
  for (const text of lines) {
    const cells = text.split(delimiter)
    const hasQuotes = text.includes('"')
    for (let index = 0; index < cells.length; index++) {
      let cell = cells[index]
      if (hasQuotes && cell.includes('"')) {
        if (!SIMPLY_QUOTED.test(cell)) return undefined
        cell = cell.slice(1, -1)
      }
      cells[index] = cell.trim()
    }
    rows.push({ line: firstLine + rows.length, cells })
  }
  return rows
}
