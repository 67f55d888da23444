import type { Axis } from './figure'

export interface AxisScale {
  min: number
  max: number
  ticks: { value: number; text: string }[]
}

/** The smallest of 1, 2, 5, 10, 20… that is at least `rough`. */
export function roundStep(rough: number): number {
  const power = 10 ** Math.floor(Math.log10(rough))
  return power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10)
}

/** Fits the axis to `values` where it does not say, with at most about `tickCount` round ticks. */
export function scaleAxis(axis: Axis, values: number[], tickCount: number): AxisScale {
  const finite = values.filter(Number.isFinite)
  const low = axis.min ?? finite.reduce((one, other) => Math.min(one, other), finite[0] ?? 0)
  const high = axis.max ?? finite.reduce((one, other) => Math.max(one, other), low)
  const margin = (high - low) * 0.05 || Math.abs(low) * 0.05 || 1
  const min = axis.min ?? low - margin
  const max = axis.max !== undefined && axis.max > min ? axis.max : high + margin
  const step = axis.categories
    ? Math.max(1, Math.ceil((max - min) / 20))
    : roundStep((max - min) / Math.max(2, tickCount))
  const first = Math.ceil(min / step - 1e-9)
  const ticks = Array.from({ length: Math.floor(max / step + 1e-9) - first + 1 }, (_, index) => {
    const value = Number(((first + index) * step).toPrecision(14))
    return { value, text: axis.categories ? (axis.categories[value] ?? '') : String(value).replace('-', '−') }
  })
  return { min, max, ticks }
}
