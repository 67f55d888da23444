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
