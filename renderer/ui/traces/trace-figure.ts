import type { Figure, FigurePanel, FigureSeries } from '../../../core/figures/figure'
import { paletteIndexOf } from '../colors'
import type { TimeRange } from './time-range'
import type { Line } from './use-traces'

function seriesOf({ key, title: name, drawing }: Line): FigureSeries[] {
  const { points, overlaid, text } = drawing.value!
  const color = paletteIndexOf(key)
  const steps = text?.runs.flatMap(({ code: y, fromS, toS }) => [
    { x: fromS, y },
    { x: toS, y },
    { x: toS, y: NaN },
  ])
  const own: FigureSeries = { name, color, style: 'line', points: steps ?? points }
  return overlaid ? [own, { name: `${name}, overlaid`, color, style: 'dashed', points: overlaid }] : [own]
}

function panelOf(lines: Line[]): FigurePanel {
  const units = new Set(lines.map(({ unit }) => unit))
  const withUnit = (title: string, unit: string): string => (unit ? `${title} (${unit})` : title)
  const title =
    units.size === 1
      ? withUnit(lines.map((line) => line.title).join(', '), lines[0].unit)
      : lines.map((line) => withUnit(line.title, line.unit)).join(', ')
  return {
    y: { title, categories: lines[0].drawing.value!.text?.words },
    series: lines.flatMap(seriesOf),
    boxes: lines.flatMap(({ key, drawing }) =>
      (drawing.value!.bands ?? []).map(([fromY, toY]) => ({ color: paletteIndexOf(key), fromY, toY })),
    ),
  }
}

/** The panes that have rows, at the resolution of the screen. */
export function traceFigure(title: string, view: TimeRange, panes: Line[][]): Figure {
  const panels = panes.filter((lines) => lines.every(({ drawing }) => drawing.value)).map(panelOf)
  return { title, x: { title: 'Time (s)', min: view.fromS, max: view.toS }, panels }
}
