export interface FigurePoint {
  x: number
  /** NaN breaks a line. */
  y: number
  /** The spread around `y`, drawn as a band. */
  low?: number
  high?: number
}

export interface FigureSeries {
  name: string
  /** An index into the palette, which has a light and a dark form. */
  color: number
  style: 'line' | 'dashed' | 'dots' | 'rings' | 'crosses'
  points: FigurePoint[]
}

/** A shaded rectangle. A side that is left out, or infinite, reaches the edge of the plot. */
export interface FigureBox {
  color: number
  fromX?: number
  toX?: number
  fromY?: number
  toY?: number
  caption?: string
}

export interface Axis {
  /** With its unit, as in "Time (s)". */
  title: string
  /** Ends that are left out fit the data. */
  min?: number
  max?: number
  /** Names for the whole numbers from 0, shown in their place. */
  categories?: string[]
}

export interface FigurePanel {
  y: Axis
  series: FigureSeries[]
  boxes?: FigureBox[]
}

/** A plot as plain data: panels stacked on one x axis. The screen and every export draw from this. */
export interface Figure {
  /** Names the exported file, and the plot for a screen reader. It is not drawn, since a paper has captions. */
  title: string
  x: Axis
  panels: FigurePanel[]
}

export function isLine({ style }: FigureSeries): boolean {
  return style === 'line' || style === 'dashed'
}

/** One series of each name, or none where every panel has a single series, which its axis names. */
export function legendOf({ panels }: Figure): FigureSeries[] {
  if (panels.every(({ series }) => series.length <= 1)) return []
  return [...new Map(panels.flatMap(({ series }) => series.map((each) => [each.name, each]))).values()]
}

/** The plotted numbers as a long table with a header: a row a point. */
export function figureTable({ x, panels }: Figure): (string | number)[][] {
  const rows = panels.flatMap(({ y: axis, series }) =>
    series.flatMap(({ name, points }) =>
      points
        .filter(({ y }) => Number.isFinite(y))
        .map((point) => [
          name,
          axis.title,
          x.categories?.[point.x] ?? point.x,
          axis.categories?.[point.y] ?? point.y,
          point.low ?? '',
          point.high ?? '',
        ]),
    ),
  )
  return [['series', 'quantity', x.title, 'value', 'low', 'high'], ...rows]
}
