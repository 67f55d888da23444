export interface Column<Row> {
  title: string
  alignRight?: boolean
  cell(row: Row): string
}

export function tabulate<Row>(layout: Column<Row>[], rows: Row[]): string {
  const columns = layout.map(({ title, alignRight, cell }) => {
    const cells = [title, ...rows.map(cell)]
    const width = Math.max(...cells.map((text) => text.length))
    return cells.map((text) => (alignRight ? text.padStart(width) : text.padEnd(width)))
  })
  return columns[0]
    .map(
      (_, line) =>
        `${columns
          .map((cells) => cells[line])
          .join('  ')
          .trimEnd()}\n`,
    )
    .join('')
}
