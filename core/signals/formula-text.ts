import type { Formula, Operator } from './formula'

const PRECEDENCE: Record<Operator, number> = { or: -1, and: 0, '+': 1, '-': 1, '*': 2, '/': 2, min: 3, max: 3 }

/** A name that could be read as arithmetic, such as `left-right`, is quoted. */
function nameText(name: string): string {
  return /^[\p{L}_][\p{L}\p{N}_.]*$/u.test(name) ? name : JSON.stringify(name)
}

function operandText(operand: Formula, bracketBelow: number): string {
  const text = formulaText(operand)
  return operand.kind === 'binary' && PRECEDENCE[operand.operator] < bracketBelow ? `(${text})` : text
}

/** Such as `(sensor_r + sensor_l) / motor_l`. Different trees give different texts. */
export function formulaText(formula: Formula): string {
  if (formula.kind === 'input') return nameText(formula.name)
  if (formula.kind === 'constant') return String(formula.value)
  if (formula.kind === 'unary') return `${formula.name}(${formulaText(formula.operand)})`
  if (PRECEDENCE[formula.operator] === 3)
    return `${formula.operator}(${formulaText(formula.left)}, ${formulaText(formula.right)})`
  const precedence = PRECEDENCE[formula.operator]
  return `${operandText(formula.left, precedence)} ${formula.operator} ${operandText(formula.right, precedence + 1)}`
}

/** Such as `cm/(cm/s)`. Empty where an input's unit is unknown, the units cancel, or unlike units are added. */
export function formulaUnit(formula: Formula, unitOf: (name: string) => string): string {
  return knownUnit(formula, unitOf) ?? ''
}

function knownUnit(formula: Formula, unitOf: (name: string) => string): string | null {
  if (formula.kind === 'input') return unitOf(formula.name) || null
  if (formula.kind === 'constant') return ''
  if (formula.kind === 'unary') return formula.name === 'abs' ? knownUnit(formula.operand, unitOf) : null
  const left = knownUnit(formula.left, unitOf)
  const right = knownUnit(formula.right, unitOf)
  if (left === null || right === null) return null
  if (PRECEDENCE[formula.operator] !== 2) return left === right ? left : null
  if (right === '') return left
  const grouped = (unit: string): string => (/[/·]/.test(unit) ? `(${unit})` : unit)
  if (formula.operator === '*') return left === '' ? right : `${grouped(left)}·${grouped(right)}`
  return left === right ? '' : `${grouped(left) || '1'}/${grouped(right)}`
}
