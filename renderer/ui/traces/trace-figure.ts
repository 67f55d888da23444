import type { Figure, FigurePanel, FigurePoint, FigureSeries, SampleSource } from '../../../core/figures/figure'
import { paletteIndexOf } from '../colors'
import type { TraceSubject } from './trace-subject'
import { derivedKey, type Line } from './use-traces'

/** Undefined for a trace that only the window knows how to compute. */
function sourceOf({ key }: Line, { sessionId, view, derived = [] }: TraceSubject): SampleSource | undefined {
  const of = derived.find((trace) => derivedKey(trace) === key)?.query ?? key
  if (typeof of === 'function') return undefined
  // A reactive formula cannot be sent to the main process.
  return { sessionId, of: JSON.parse(JSON.stringify(of)) as typeof of, ...view, offsetS: 0 }
}

/** A text channel as a stroke for each run, on an axis of only the words that are in view. */
function wordSteps({ drawing }: Line): { points: FigurePoint[]; categories: string[] } | undefined {
  const { text } = drawing.value!
  if (!text) return undefined
  const codes = [...new Set(text.runs.map(({ code }) => code))].sort((a, b) => a - b)
  const points = text.runs.flatMap(({ code, fromS, toS }) => [
    { x: fromS, y: codes.indexOf(code) },
    { x: toS, y: codes.indexOf(code) },
    { x: toS, y: NaN },
  ])
  return { points, categories: codes.map((code) => text.words[code]) }
}

function seriesOf(line: Line, subject: TraceSubject): FigureSeries[] {
  const { points: drawn, overlaid } = line.drawing.value!
  const [name, color, source] = [line.title, paletteIndexOf(line.key), sourceOf(line, subject)]
  // A pixel with several values has several points at one time.
  const isThinned = drawn.some(({ x, y }, at) => x === drawn[at - 1]?.x && Number.isFinite(y))
  const own: FigureSeries = { name, color, style: 'line', points: wordSteps(line)?.points ?? drawn, source, isThinned }
  if (!overlaid) return [own]
  const { sessionId, offsetS } = subject.overlay!
  const earlier = source?.sessionId ? { ...source, sessionId, offsetS } : undefined
  return [
    own,
    { name: `${name}, overlaid`, color, style: 'dashed', points: overlaid, source: earlier, isThinned: true },
  ]
}

function panelOf(lines: Line[], subject: TraceSubject): FigurePanel {
  const units = new Set(lines.map(({ unit }) => unit))
  const withUnit = (title: string, unit: string): string => (unit ? `${title} (${unit})` : title)
  const title =
    units.size === 1
      ? withUnit(lines.map((line) => line.title).join(', '), lines[0].unit)
      : lines.map((line) => withUnit(line.title, line.unit)).join(', ')
  return {
    y: { title, categories: wordSteps(lines[0])?.categories },
    series: lines.flatMap((line) => seriesOf(line, subject)),
    boxes: lines.flatMap(({ key, drawing }) =>
      (drawing.value!.bands ?? []).map(([fromY, toY]) => ({ color: paletteIndexOf(key), fromY, toY })),
    ),
  }
}

/** The panes that have rows, at the resolution of the screen, each with where its samples are. */
export function traceFigure(title: string, subject: TraceSubject, panes: Line[][]): Figure {
  const loaded = panes.filter((lines) => lines.every(({ drawing }) => drawing.value))
  const remark =
    loaded.length < panes.length
      ? `The figure shows only the ${loaded.length} of ${panes.length} plots that are on screen. To include others, scroll to them or tick fewer under Channels.`
      : undefined
  const x = { title: 'Time (s)', min: subject.view.fromS, max: subject.view.toS }
  return { title, x, panels: loaded.map((lines) => panelOf(lines, subject)), remark }
}
