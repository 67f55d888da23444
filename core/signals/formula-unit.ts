import type { Formula } from './formula'

/** The exponent of each base unit. Empty for a pure number, and null where the unit is unknown. */
type Dimension = ReadonlyMap<string, number> | null

const PURE = new Map<string, number>()
const RAISED = new Map(Object.entries({ 1: '', 2: '²', 3: '³' }))

/** Such as `cm²/s`. Empty where an input's unit is unknown, the units cancel, or unlike units are added. */
export function formulaUnit(formula: Formula, unitOf: (name: string) => string): string {
  if (formula.kind === 'input') return unitOf(formula.name)
  return unitText(dimensionOf(formula, unitOf))
}

function product(left: Dimension, right: Dimension, power: number): Dimension {
  if (left === null || right === null) return null
  const result = new Map(left)
  for (const [base, exponent] of right) result.set(base, (result.get(base) ?? 0) + exponent * power)
  return new Map([...result].filter(([, exponent]) => exponent !== 0))
}

/** Takes `m/s²` and `N·m` apart. A unit written in any other way is a base of its own. */
function parseUnit(unit: string): Dimension {
  if (unit === '') return null
  const [above, below = '1', ...more] = unit.split('/')
  if (more.length > 0 || /[()]/.test(unit) || /[·*]/.test(below)) return new Map([[`(${unit})`, 1]])
  const factor = (text: string): Dimension => {
    const [, base, power] = /^(.*?)(?:\^(-?\d+)|[²³])?$/s.exec(text)!
    const exponent = text.endsWith('²') ? 2 : text.endsWith('³') ? 3 : Number(power ?? 1)
    return base === '1' || base === '' ? PURE : new Map([[base, exponent]])
  }
  return above.split(/[·*]/).reduceRight((all, text) => product(factor(text), all, 1), product(PURE, factor(below), -1))
}

function dimensionOf(formula: Formula, unitOf: (name: string) => string): Dimension {
  if (formula.kind === 'input') return parseUnit(unitOf(formula.name))
  if (formula.kind === 'constant') return PURE
  if (formula.kind === 'unary') {
    const power = formula.name === 'abs' ? 1 : formula.name === 'sqrt' ? 0.5 : 0
    return power === 0 ? PURE : product(PURE, dimensionOf(formula.operand, unitOf), power)
  }
  if (formula.operator === 'and' || formula.operator === 'or') return PURE
  const left = dimensionOf(formula.left, unitOf)
  const right = dimensionOf(formula.right, unitOf)
  if (formula.operator === '*' || formula.operator === '/')
    return product(left, right, formula.operator === '*' ? 1 : -1)
  // A number that is added to a length, or compared with one, is a length.
  if (formula.left.kind === 'constant') return right
  return formula.right.kind === 'constant' || product(left, right, -1)?.size === 0 ? left : null
}

function unitText(dimension: Dimension): string {
  const factors = (sign: number): string[] =>
    [...(dimension ?? [])]
      .filter(([, exponent]) => exponent * sign > 0)
      .map(([base, exponent]) => base + (RAISED.get(String(exponent * sign)) ?? `^${exponent * sign}`))
  const [above, below] = [factors(1).join('·'), factors(-1)]
  if (below.length === 0) return above
  return `${above || '1'}/${below.length > 1 ? `(${below.join('·')})` : below[0]}`
}
