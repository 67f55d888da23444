import fc from 'fast-check'
import { binary, formulaInputs, FUNCTIONS, input, OPERATORS, unary } from '../../core/signals/formula'

/** Names that mean something in C, C++, Python, LaTeX or a formula, or that look alike once cleaned. */
export const ODD_NAMES = [
  ...['int', 'class', 'lambda', 'None', 'nan', 'NAN', 'min', 'and', 'true', 'this', 'errno', 'math', '__proto__'],
  ...['a b', 'a-b', 'a_b', 'A_B', 'a_b_2', '2fast', 'COUNT', 'café', 'cafe', '距離', '🙂', 'α', ' ', '0', '%s'],
  ...['say "hi"', "it's", '"""', '*/', '/*', 'end\\', 'two\nlines', 'cr\rlf', 'what??/', '??=', '\\N{x}', '\\u12'],
  ...['$x^2$ & 50% #1 ~{}', '\\input{x}', '[opt]', 'coding: rot13', 'left\u202eright', 'line\u2028break', 'tab\t1'],
]

export function formulasOver(names) {
  const constant = fc.constantFrom(0, 1, 2, -3, 0.1, 1e-7, 1e21).map((value) => ({ kind: 'constant', value }))
  const { formula } = fc.letrec((tie) => ({
    formula: fc.oneof(
      { maxDepth: 3 },
      { arbitrary: fc.constantFrom(...names).map(input), weight: 3 },
      constant,
      fc.tuple(fc.constantFrom(...FUNCTIONS), tie('formula')).map((parts) => unary(...parts)),
      {
        arbitrary: fc.tuple(fc.constantFrom(...OPERATORS), tie('formula'), tie('formula')).map((all) => binary(...all)),
        weight: 4,
      },
    ),
  }))
  return formula.filter((each) => formulaInputs(each).length > 0)
}
