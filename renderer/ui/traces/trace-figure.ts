import type { Figure, FigurePanel } from '../../../core/figures/figure'
import { paletteIndexOf } from '../colors'
import type { TimeRange } from './time-range'
import type { Pane } from './use-traces'

/** The traces in view, at the resolution of the screen. */
export function traceFigure(title: string, view: TimeRange, panes: Pane[]): Figure {
  const panels = panes.map((pane): FigurePanel => {
    const { points, overlaid, words, bands = [] } = pane.draw()
    const color = paletteIndexOf(pane.key)
    return {
      y: { title: pane.unit ? `${pane.title} (${pane.unit})` : pane.title, categories: words },
      series: [
        { name: pane.title, color, style: 'line', points },
        ...(overlaid ? [{ name: 'Original', color, style: 'dashed' as const, points: overlaid }] : []),
      ],
      boxes: bands.map(([fromY, toY]) => ({ color, fromY, toY })),
    }
  })
  return { title, x: { title: 'Time (s)', min: view.fromS, max: view.toS }, panels }
}
