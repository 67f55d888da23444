import { OaklingError } from '../../errors'
import { BLOCK_ROWS } from '../../signals/pages'
import { median } from '../../statistics'
import { WindowSlider } from '../detection/window-slider'
import { stretchAround, type Stream, streamFor } from '../instances/cells'
import type { InputChannel } from '../instances/inputs'
import { numericSignals, signalInput } from '../instances/signal-inputs'
import type { ConceptInput, Recipe } from '../recipe'
import { MAX_PATTERN_WINDOWS } from './pattern'

export const HOPS_PER_WINDOW = 4
const [LEAST_WINDOW_ROWS, MAX_WINDOW_SAMPLES] = [4, 128]
/** A short session gets shorter windows, so that this many fit end to end. */
const LEAST_WINDOWS = 24
/** Windows times measures: what may be held at once. A session that needs more gets longer windows. */
const MAX_VALUES = 8_000_000
/** With more signals than this, only their level and their spread are measured. */
const MANY_SIGNALS = 12
/** In cycles a window. */
const BAND_EDGES = [1, 3, 6, 12, 24, MAX_WINDOW_SAMPLES / 2]

/** The rows between two breaks, and the places of their windows among those of the session. */
export interface Piece {
  fromRow: number
  toRow: number
  fromWindow: number
  toWindow: number
}

export interface SessionWindows {
  windowS: number
  inputs: ConceptInput[]
  /** One for each input, with a value for each window. */
  columns: Float64Array[]
  middlesS: number[]
  pieces: Piece[]
}

function inputsFor(channels: InputChannel[], windowS: number, rateHz: number): ConceptInput[] {
  const signals = numericSignals(channels)
  const levels = signals.flatMap((signal) => [signalInput(signal, 'average'), signalInput(signal, 'deviation')])
  if (signals.length > MANY_SIGNALS) return levels
  const edgesHz = BAND_EDGES.map((cycles) => cycles / windowS)
  const bands = edgesHz.slice(1).map((highHz, band) => [edgesHz[band], highHz])
  const textures = signals.flatMap((signal) => [
    signalInput(signal, 'deviation', { isChange: true }),
    ...[{}, { isChange: true }].flatMap((view) => [
      signalInput(signal, 'skew', view),
      ...[10, 50, 90].map((percent) => signalInput(signal, 'percentile', { ...view, args: [percent] })),
    ]),
    ...bands.filter(([lowHz]) => lowHz < rateHz / 2).map((args) => signalInput(signal, 'power', { args })),
  ])
  const plain = signals.filter(({ magnitudeWith }) => !magnitudeWith)
  const correlations = plain.flatMap((signal, at) =>
    plain.slice(at + 1).map((against) => signalInput(signal, 'correlation', { against })),
  )
  return [...levels, ...textures, ...correlations]
}

export const tooShort = (): OaklingError =>
  new OaklingError(
    'too-short',
    'This session has too few samples without a gap to find patterns in.',
    'Record for longer.',
  )

function recipeFor(
  { signals: { time } }: Stream,
  rows: [number, number][],
  channels: InputChannel[],
  aimS: number,
): Recipe {
  const lengthsS = rows.map(([fromRow, toRow]) => time.at(toRow - 1) - time.at(fromRow))
  const totalS = lengthsS.reduce((sum, lengthS) => sum + lengthS, 0)
  if (!(totalS > 0)) throw tooShort()
  const stepS = totalS / rows.reduce((sum, [fromRow, toRow]) => sum + toRow - fromRow - 1, 0)
  const maxWindows = Math.min(MAX_PATTERN_WINDOWS, MAX_VALUES / inputsFor(channels, 1, Infinity).length)
  const wantedS = Math.max(
    Math.min(aimS, totalS / LEAST_WINDOWS, median(lengthsS.filter((lengthS) => lengthS > 0)) / 2),
    LEAST_WINDOW_ROWS * stepS,
    (HOPS_PER_WINDOW * totalS) / maxWindows,
  )
  const rateHz = Math.min(1 / stepS, MAX_WINDOW_SAMPLES / wantedS)
  const hopS = Math.ceil((wantedS * rateHz) / HOPS_PER_WINDOW - 1e-6) / rateHz
  const windowS = HOPS_PER_WINDOW * hopS
  return { from: 'windows', windowS, rateHz, hopS, inputs: inputsFor(channels, windowS, rateHz) }
}

/** Measures windows that slide over a whole session, as near to `aimS` long as it allows. None spans a gap or a reboot. */
export function sessionWindows(
  whole: Stream,
  channels: InputChannel[],
  aimS: number,
  onProgress: (fraction: number) => void,
): SessionWindows {
  const stream = streamFor(
    whole,
    channels.map(({ name }) => ({ channel: name })),
  )
  const { time, firstRow } = stream.signals
  const rows: [number, number][] = []
  for (let row = firstRow; row < time.rowCount; row = rows.at(-1)![1]) rows.push(stretchAround(stream, row))
  const recipe = recipeFor(stream, rows, channels, aimS)
  const { inputs, windowS = 0 } = recipe
  const slider = new WindowSlider(recipe)
  const values = inputs.map((): number[] => [])
  const middlesS: number[] = []
  const pieces = rows.map(([fromRow, toRow]): Piece => {
    const fromWindow = middlesS.length
    for (let row = fromRow; row < toRow; row += BLOCK_ROWS) {
      const { timesS, columns } = slider.advance(stream, row, Math.min(toRow, row + BLOCK_ROWS))
      timesS.forEach((timeS, at) => {
        if (columns.every((column) => Number.isNaN(column[at]))) return
        middlesS.push(timeS - windowS / 2)
        columns.forEach((column, input) => values[input].push(column[at]))
      })
      onProgress(row / time.rowCount)
    }
    return { fromRow, toRow, fromWindow, toWindow: middlesS.length }
  })
  return { windowS, inputs, columns: values.map((column) => Float64Array.from(column)), middlesS, pieces }
}
