import { ABSENT, INVALID } from '../core/signals/channel'

/**
 * Boards print decimals, whose doubles hardly compress. As whole numbers of their last decimal place, they differ
 * little from one to the next. docs/reference/lab-format.md gives the layout.
 */
const SCALES = [1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9]
const HEADER_BYTES = 3
const BASE_BYTES = 8
const MAX_STEP = 2 ** 30 - 1
const SPECIALS = [ABSENT, INVALID, -0]
const [ABSENT_CODE, INVALID_CODE, MINUS_ZERO_CODE, FIRST_STEP_CODE] = [0, 1, 2, 3]

/** The fewest decimal places that seem to hold every value, or `SCALES.length`. */
function placesOf(values: Float64Array): number {
  let places = 0
  for (let index = 0; index < values.length; index++) {
    const value = values[index]
    if (!Number.isFinite(value)) continue
    while (Math.floor(value * SCALES[places] + 0.5) / SCALES[places] !== value) {
      if (++places === SCALES.length) return places
    }
  }
  return places
}

/** Fills in one lane's codes and returns its base, or undefined where a value would not come back exactly. */
function codeLane(
  values: Float64Array,
  lane: number,
  laneCount: number,
  scale: number,
  codes: Uint32Array,
): number | undefined {
  let base = NaN
  let previous = 0
  for (let index = lane, at = (lane * values.length) / laneCount; index < values.length; index += laneCount, at++) {
    const value = values[index]
    if (Number.isNaN(value)) codes[at] = ABSENT_CODE
    else if (value === INVALID) codes[at] = INVALID_CODE
    else if (value === 0 && 1 / value < 0) codes[at] = MINUS_ZERO_CODE
    else {
      const whole = Math.floor(value * scale + 0.5)
      if (Number.isNaN(base)) base = previous = whole
      const step = whole - previous
      if (whole / scale !== value || !(Math.abs(step) <= MAX_STEP)) return undefined
      codes[at] = ((step << 1) ^ (step >> 31)) + FIRST_STEP_CODE
      previous = whole
    }
  }
  return base
}

/** `values` interleaves `laneCount` equally long sequences. Undefined where packing them would lose anything. */
export function packDecimals(values: Float64Array, laneCount: number): Uint8Array | undefined {
  const places = placesOf(values)
  if (places === SCALES.length) return undefined
  const count = values.length
  const codes = new Uint32Array(count)
  const start = HEADER_BYTES + BASE_BYTES * laneCount
  const packed = Buffer.allocUnsafe(start + 4 * count)
  for (let lane = 0; lane < laneCount; lane++) {
    const base = codeLane(values, lane, laneCount, SCALES[places], codes)
    if (base === undefined) return undefined
    packed.writeDoubleLE(base, HEADER_BYTES + BASE_BYTES * lane)
  }
  let usedBits = 0
  for (let index = 0; index < count; index++) usedBits |= codes[index]
  const planeCount = Math.max(1, 4 - (Math.clz32(usedBits) >> 3))
  packed.set([places, laneCount, planeCount])
  for (let plane = 0, at = start; plane < planeCount; plane++) {
    for (let index = 0; index < count; index++) packed[at++] = codes[index] >>> (8 * plane)
  }
  return packed.subarray(0, start + planeCount * count)
}

export function unpackDecimals(packed: Uint8Array): Float64Array {
  const [places, laneCount, planeCount] = packed
  const scale = SCALES[places]
  const header = new DataView(packed.buffer, packed.byteOffset)
  let at = HEADER_BYTES + BASE_BYTES * laneCount
  const count = (packed.length - at) / planeCount
  const values = new Float64Array(count)
  for (let lane = 0; lane < laneCount; lane++) {
    let whole = header.getFloat64(HEADER_BYTES + BASE_BYTES * lane, true)
    for (let index = lane; index < count; index += laneCount, at++) {
      let code = packed[at]
      for (let plane = 1; plane < planeCount; plane++) code |= packed[at + plane * count] << (8 * plane)
      if (code >>> 0 < FIRST_STEP_CODE) values[index] = SPECIALS[code]
      else {
        const zigzag = code - FIRST_STEP_CODE
        whole += (zigzag >>> 1) ^ -(zigzag & 1)
        values[index] = whole / scale
      }
    }
  }
  return values
}
