import { z } from 'zod'

export const OPERATORS = ['+', '-', '*', '/'] as const

export type Operator = (typeof OPERATORS)[number]

/** An expression over named columns. It is plain data, so it can be stored and sent between threads. */
export type Formula =
  { kind: 'input'; name: string } | { kind: 'binary'; operator: Operator; left: Formula; right: Formula }

export const MAX_FORMULA_DEPTH = 32

function schemaToDepth(depth: number): z.ZodType<Formula> {
  const leaf = z.object({ kind: z.literal('input'), name: z.string() })
  if (depth === 0) return leaf
  const operand = schemaToDepth(depth - 1)
  const branch = z.object({ kind: z.literal('binary'), operator: z.enum(OPERATORS), left: operand, right: operand })
  return z.discriminatedUnion('kind', [leaf, branch])
}

export const formulaSchema = schemaToDepth(MAX_FORMULA_DEPTH)

export function input(name: string): Formula {
  return { kind: 'input', name }
}

export function binary(operator: Operator, left: Formula, right: Formula): Formula {
  return { kind: 'binary', operator, left, right }
}

/** The names that a formula reads, each once, from left to right. */
export function formulaInputs(formula: Formula): string[] {
  if (formula.kind === 'input') return [formula.name]
  return [...new Set([...formulaInputs(formula.left), ...formulaInputs(formula.right)])]
}

const ARITHMETIC: Record<Operator, (left: number, right: number) => number> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / right,
}

/** Row by row. The result is finite, or NaN where an operand is missing or the operation has no value, as in x/0. */
export function applyOperator(operator: Operator, left: Float64Array, right: Float64Array): Float64Array {
  const apply = ARITHMETIC[operator]
  const result = new Float64Array(left.length)
  for (let row = 0; row < result.length; row++) {
    const value = apply(left[row], right[row])
    result[row] = Number.isFinite(value) ? value : NaN
  }
  return result
}

/** A copy in which whatever is no reading is NaN. */
export function finiteOrMissing(values: Float64Array): Float64Array {
  return values.map((value) => (Number.isFinite(value) ? value : NaN))
}

/** One value per row, finite or NaN. The columns must be equally long. */
export function evaluateFormula(formula: Formula, columnOf: (name: string) => Float64Array): Float64Array {
  if (formula.kind === 'input') return finiteOrMissing(columnOf(formula.name))
  const left = evaluateFormula(formula.left, columnOf)
  return applyOperator(formula.operator, left, evaluateFormula(formula.right, columnOf))
}
