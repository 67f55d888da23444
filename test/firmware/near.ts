import { expect } from 'vitest'

/** Matches a number within `tolerance` of `value`. */
export const near = (value, tolerance) =>
  expect.toSatisfy((actual) => Math.abs(actual - value) <= tolerance, `${value} ± ${tolerance}`)
