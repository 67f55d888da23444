import { PYTHON_ARITHMETIC, pythonExpression, pythonList, pythonNumber, pythonTable } from '../../code/python'
import type { Formula } from '../../signals/formula'
import { STRANGE_EXCESS } from '../detection/answers'
import type { Plan } from './plan'

const PLACING = `class _Placing:
    """The position of the sensors relative to a region. "hinges" is set if a missing value could change the result."""

    def __init__(self, values, answer, sides):
        self.answer, self.squared_distance, self.depth = answer, 0.0, math.inf
        is_outside = lacks = limits_missing = False
        for value, (low, high, or_missing), scale in zip(values, sides, _SCALES):
            if math.isnan(value):
                gap = float(not or_missing)
                lacks |= not or_missing
                limits_missing |= math.isfinite(low) or math.isfinite(high)
            else:
                inside = min(value - low, high - value) / scale
                gap = 1.0 if low > high else min(inside, 0.0)
                is_outside |= not low <= value <= high
                self.depth = min(self.depth, inside)
            self.squared_distance += gap * gap
        self.covers = not is_outside and not lacks
        self.hinges = not is_outside and limits_missing


def _gap_to(placings):
    return math.sqrt(min((placing.squared_distance for placing in placings), default=math.inf))`

const WEIGHTED_SUMS = `def sensors(inputs):
    """The weighted sums, from inputs in the order of _INPUTS. NaN where one has no value."""
    sums = [0.0] * len(_SCALES)
    for term, weights in zip(_terms(inputs) + [1.0], _WEIGHTS):
        sums = [total + weight * term for total, weight in zip(sums, weights)]
    return [_finite(total) for total in sums]`

function sensors(plan: Plan): string[] {
  const { concept, weights } = plan
  const { usual = [] } = concept
  const listed = (owners: { formula: Formula }[]): string => {
    const expressions = owners.map(({ formula }) => pythonExpression(formula, plan.inputs))
    return `    return [\n${expressions.map((expression) => `        ${expression},\n`).join('')}    ]`
  }
  const ranges = usual.map(({ low, high }) => `${pythonList([low, high])},`)
  const terms = `${pythonTable('_USUAL', 'The range that each term had in the examples.', ranges)}


def _terms(inputs):
${listed(usual)}


def _is_strange(inputs):
    total = 0.0
    for term, (low, high) in zip(_terms(inputs), _USUAL):
        excess = _divide(_max(0.0, _max(low - term, term - high)), high - low)
        total += excess * excess
    return total > ${pythonNumber(usual.length * STRANGE_EXCESS ** 2)}`
  if (weights) {
    const rows = weights.map((row) => `${pythonList(row)},`)
    return [
      terms,
      pythonTable('_WEIGHTS', 'The weight of each term in each sum, and then the constants.', rows),
      WEIGHTED_SUMS,
    ]
  }
  const formulas = `def sensors(inputs):
    """The rule's features (abstract sensors), from inputs in the order of _INPUTS. NaN where one has no value, as for 0/0."""
${listed(concept.sensors)}`
  return concept.usual ? [terms, formulas] : [formulas]
}

function regions({ concept, regions }: Plan): string {
  const lines = regions.map(({ classIndex, sides }) => {
    const listed = sides.map(
      ({ low, high, orMissing }) => `(${pythonNumber(low)}, ${pythonNumber(high)}, ${orMissing ? 'True' : 'False'})`,
    )
    return `(${classIndex}, [${listed.join(', ')}]),`
  })
  return `${pythonTable('_REGIONS', 'Index in CLASSES, and for each sensor: low, high, and whether it may be missing.', lines)}
_SCALES = ${pythonList(concept.sensors.map(({ scale }) => scale || 1))}`
}

function decide({ otherwise }: Plan): string {
  const nearest = `nearest = min(passed, key=lambda placing: placing.squared_distance)
    margin = (_gap_to(each for each in passed if each.answer != nearest.answer) - _gap_to([nearest])) / 2
    return nearest.answer, margin, any(math.isnan(value) for value in values)`
  return `def _decide(values):
    """The class's index, the margin to another class, and whether a missing value makes it a guess."""
    passed = []
    for answer, sides in _REGIONS:
        placing = _Placing(values, answer, sides)
        if placing.covers:
            rivals = [each for each in passed if each.answer != answer]
            return answer, min(placing.depth, _gap_to(rivals)), any(each.hinges for each in rivals + [placing])
        passed.append(placing)
    ${otherwise === null ? nearest : `return ${otherwise}, _gap_to(passed), any(each.hinges for each in passed)`}`
}

/** From inputs to a class, as `predict` goes. */
export function pythonDecision(plan: Plan): string[] {
  return [regions(plan), PYTHON_ARITHMETIC, ...sensors(plan), PLACING, decide(plan)]
}
