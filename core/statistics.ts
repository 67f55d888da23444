/** NaN for no values, as are the others. */
export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length
}

/** The value below which `share` of them lie, interpolated between neighbours. */
export function quantile(values: ArrayLike<number>, share: number): number {
  const sorted = Float64Array.from(values).sort()
  const place = share * (sorted.length - 1)
  const [below, above] = [sorted[Math.floor(place)] ?? NaN, sorted[Math.ceil(place)] ?? NaN]
  return below === above ? below : below + (place % 1) * (above - below)
}

export function median(values: ArrayLike<number>): number {
  return quantile(values, 0.5)
}

/** As `Math.min`, for a list that may be too long to spread. */
export function least(values: readonly number[]): number {
  return values.reduce((one, other) => Math.min(one, other), Infinity)
}

export function greatest(values: readonly number[]): number {
  return values.reduce((one, other) => Math.max(one, other), -Infinity)
}

/** At most `limit` items, evenly spread. */
export function thinned<Item>(items: readonly Item[], limit: number): Item[] {
  const length = Math.min(items.length, limit)
  return Array.from({ length }, (_, at) => items[Math.floor((at * items.length) / length)])
}

export function dot(one: ArrayLike<number>, other: ArrayLike<number>): number {
  // Two sums, so that one addition need not wait for the last.
  let [even, odd, at] = [0, 0, 0]
  for (; at + 1 < one.length; at += 2) {
    even += one[at] * other[at]
    odd += one[at + 1] * other[at + 1]
  }
  return even + odd + (at < one.length ? one[at] * other[at] : 0)
}

/** Rounded to that many significant digits. */
export function significant(value: number, digits: number): number {
  return Number(value.toPrecision(digits))
}

export function clamp(value: number, least: number, greatest: number): number {
  return Math.min(Math.max(value, least), greatest)
}

export interface Estimate {
  mean: number
  count: number
  /** The 95% confidence interval of the mean. Null where the values are all equal, and so show nothing of their spread. */
  interval: [low: number, high: number] | null
}

/** Student's t at 97.5%: tabled up to 4 degrees of freedom, then Fisher's series, which is within 0.001. */
function studentT(degrees: number): number {
  const series = [1.959964, 2.372271, 2.822499, 2.55585, 1.589534]
  return [12.706, 4.303, 3.182, 2.776][degrees - 1] ?? series.reduce((sum, term, at) => sum + term / degrees ** at, 0)
}

/** Of independent values. The interval is cut to the range that the quantity can have. */
export function estimateMean(values: readonly number[], [min, max] = [-Infinity, Infinity]): Estimate {
  const [centre, count, degrees] = [mean(values), values.length, values.length - 1]
  // Equal means that were summed in another order differ in their last digits.
  if (greatest(values) - least(values) <= 1e-12 * Math.abs(centre)) return { mean: centre, count, interval: null }
  const margin = studentT(degrees) * Math.sqrt(mean(values.map((value) => (value - centre) ** 2)) / degrees)
  return { mean: centre, count, interval: [Math.max(min, centre - margin), Math.min(max, centre + margin)] }
}
