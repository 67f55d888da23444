import { describe, expect, it } from 'vitest'
import {
  binary,
  evaluateFormula,
  type Formula,
  formulaSchema,
  input,
  MAX_FORMULA_DEPTH,
  unary,
} from '../../../core/signals/formula'
import { formulaText } from '../../../core/signals/formula-text'
import { formulaUnit } from '../../../core/signals/formula-unit'

const [a, b, c] = ['a', 'b', 'c'].map(input)
const wheelRatio = binary('/', input('motor_l'), input('motor_r'))
const roomSize = binary('+', input('sensor_r'), input('sensor_l'))

function evaluate(formula: Formula, columns: Record<string, number[]>) {
  return [...evaluateFormula(formula, (name) => Float64Array.from(columns[name]))]
}

function expectWithin(actual: number[], expected: number[], share: number) {
  expect(actual).toHaveLength(expected.length)
  expected.forEach((value, row) => expect(Math.abs(actual[row] / value - 1)).toBeLessThan(share))
}

describe("the paper's Table 2, for instances A to D", () => {
  const motors = { motor_r: [5.965, 10.046, 11.302, 7.221], motor_l: [4.08, 8.162, 9.418, 5.336] }
  const atTime0 = { ...motors, sensor_r: [5, 15, 20, 85], sensor_l: [165, 305, 350, 285] }

  // Table 1 prints three decimals, so Table 2 can be recomputed only to about 2 parts in 10,000.
  it('has the ratio of the wheels', () => {
    expectWithin(evaluate(wheelRatio, motors), [0.684079, 0.812416, 0.833258, 0.739018], 2e-4)
  })

  it('has the sum of the sonars at time 1', () => {
    const atTime1 = { sensor_r: [17.293, 36.864, 44.589, 109.557], sensor_l: [176.762, 326.259, 373.973, 309.006] }
    expectWithin(evaluate(roomSize, atTime1), [194.056, 363.124, 418.564, 418.564], 1e-5)
  })

  it('has the hidden feature of Big Turn', () => {
    expectWithin(
      evaluate(binary('/', wheelRatio, roomSize), atTime0),
      [0.004024, 0.0025388, 0.00225205, 0.00199735],
      2e-4,
    )
  })
})

it('has no value, and never an infinite one, for 0/0, x/0, overflow and missing or invalid readings', () => {
  const columns = { a: [0, 1, 1e308, NaN, 1, 6], b: [0, 0, 1e-308, 1, Infinity, 3] }
  expect(evaluate(binary('/', a, b), columns)).toEqual([NaN, NaN, NaN, NaN, NaN, 2])
  expect(evaluate(binary('/', a, binary('/', a, b)), { a: [1], b: [0] })).toEqual([NaN])
})

it('writes the brackets that the tree needs, and quotes names that look like arithmetic', () => {
  expect(formulaText(binary('/', binary('+', a, b), c))).toBe('(a + b) / c')
  expect(formulaText(binary('+', binary('/', a, b), c))).toBe('a / b + c')
  expect(formulaText(binary('-', a, binary('-', b, c)))).toBe('a - (b - c)')
  expect(formulaText(binary('*', input('a-b'), c))).toBe('"a-b" * c')
})

it('derives a unit only where it is known', () => {
  const unitOf = (name: string) =>
    new Map([
      ['a', 'cm'],
      ['b', 'cm/s'],
    ]).get(name) ?? ''
  expect(formulaUnit(binary('/', binary('+', a, a), b), unitOf)).toBe('s')
  expect(formulaUnit(binary('*', a, b), unitOf)).toBe('cm²/s')
  expect(formulaUnit(unary('sqrt', binary('*', a, a)), unitOf)).toBe('cm')
  expect(formulaUnit(binary('min', a, { kind: 'constant', value: 5 }), unitOf)).toBe('cm')
  expect(formulaUnit(binary('*', unary('cos', c), b), unitOf)).toBe('cm/s')
  expect(formulaUnit(binary('/', binary('/', b, b), a), unitOf)).toBe('1/cm')
  expect(formulaUnit(binary('+', a, b), unitOf)).toBe('')
  expect(formulaUnit(binary('*', a, c), unitOf)).toBe('')
})

it('refuses a formula that is nested past the limit', () => {
  const nested = (depth: number) => Array.from({ length: depth }).reduce<Formula>((inner) => binary('+', inner, a), a)
  expect(formulaSchema.safeParse(nested(MAX_FORMULA_DEPTH)).success).toBe(true)
  expect(formulaSchema.safeParse(nested(50_000)).success).toBe(false)
})
