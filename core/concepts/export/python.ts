import { pythonList, pythonNumber, pythonString, pythonTable } from '../../code/python'
import type { Concept } from '../concept'
import { CLEAR_CERTAINTY, clearLogRatio, LEAST_EVIDENCE } from '../detection/answers'
import { changeCostsS, LEAST_STEP_S, LONGEST_STEP_S } from '../detection/steady-path'
import { centresOf, type Plan, planOf, ruleComment } from './plan'
import { pythonDecision } from './python-decision'
import { pythonWindow, type PythonWindow } from './python-windows'

const CELL = `def _cell(value, word):
    if value is None or value == "" or value != value:
        return math.nan
    return float(value) if word is None else float(str(value) == word)`

function names({ concept, sources }: Plan): string {
  const lines = sources.map(
    ({ channel, word, holdS }) =>
      `(${pythonString(channel)}, ${word === undefined ? 'None' : pythonString(word)}, ${pythonNumber(holdS)}),`,
  )
  return `CLASSES = [${concept.classes.map(({ name }) => pythonString(name)).join(', ')}]
CHANNELS = [${[...new Set(sources.map(({ channel }) => pythonString(channel)))].join(', ')}]

${pythonTable('_SOURCES', 'Channel, word, and the seconds for which its last value stays valid.', lines)}`
}

/** A table's row always gets a class, as from `oakling predict`. A moment may be unknown, as in a lane. */
function classifyRow({ recipe }: Plan): string {
  const isMoment = recipe.from === 'moments'
  return `def classify(row):
    """The class of one row${isMoment ? ', or None where it is unknown' : ''}.

    The row maps each of CHANNELS to its value. None and NaN are missing.
    """
    cells = [_finite(_cell(row[channel], word)) for channel, word, _ in _SOURCES]
    answer, _, ${isMoment ? 'is_guess' : '_'} = _decide(sensors([cells[source] for source in _INPUTS]))
    return ${isMoment ? 'None if is_guess or all(map(math.isnan, cells)) else ' : ''}CLASSES[answer]`
}

/** As `answersOf` gives it. */
function evidence({ concept }: Plan): string {
  const head = `def _costs(inputs, values, best, margin):
    """The evidence against each class, and last against none of them, from 0 to 1."""`
  if (!concept.usual) {
    return `${head}
    cost = min(1.0, max(${pythonNumber(LEAST_EVIDENCE)}, min(margin, 1.0) / ${pythonNumber(CLEAR_CERTAINTY)}))
    return [0.0 if at == best else cost for at in range(len(CLASSES))] + [1.0]`
  }
  const centres = centresOf(concept).map((centre) => `${pythonList(centre)},`)
  return `${pythonTable('_CENTRES', 'The centre of each class.', centres)}


${head}
    if _is_strange(inputs):
        return [1.0] * len(CLASSES) + [0.0]
    halves = [sum((x - mid) * (x - mid) / 2 for x, mid in zip(values, centre)) for centre in _CENTRES]
    return [min(1.0, max(0.0, (half - halves[best]) / ${pythonNumber(clearLogRatio(concept))})) for half in halves] + [1.0]`
}

/** `_judge` is `SteadyPath`. */
function stream({ concept, otherwise }: Plan, { start, push }: PythonWindow): string {
  const inMethod = (code: string): string => code && `\n${code.replace(/^/gm, '        ')}`
  const changes = changeCostsS(concept).map((costsS) => `${pythonList(costsS)},`)
  return `# The answer for a window that is unlike every example.
NONE_OF_THESE = ${otherwise === null ? '"(none of these)"' : `CLASSES[${otherwise}]`}
${pythonTable('_CHANGES_S', 'The seconds of clear evidence that a change of answer needs, as [from][to].', changes)}


class Stream:
    """Follows rows as they arrive. Make a new one after a gap in the data."""

    def __init__(self):
        self._said = [(math.nan, 0.0) for _ in _SOURCES]
        self._start_s = self._judged_s = self._totals = self._leader = None${inMethod(start)}

    def push(self, time_s, row):
        """One of CLASSES, NONE_OF_THESE, or None while a window fills or a reading is missing.

        The row maps channels to values, and may leave some out. Times are seconds, and never decrease.
        """
        if self._start_s is None:
            self._start_s = time_s
        for at, (channel, word, hold_s) in enumerate(_SOURCES):
            cell = _cell(row.get(channel), word)
            if not math.isnan(cell) or time_s - self._said[at][1] >= hold_s:
                self._said[at] = (cell, time_s)
        cells = [_finite(value) for value, _ in self._said]${inMethod(push)}

    def _judge(self, time_s, inputs):
        values = sensors(inputs)
        best, margin, is_guess = _decide(values)
        if is_guess or all(map(math.isnan, inputs)):
            self._judged_s = None
            return None
        if self._judged_s is None:
            self._judged_s, self._totals, self._leader = time_s, [0.0] * (len(CLASSES) + 1), 0
        step_s = min(max(time_s - self._judged_s, ${pythonNumber(LEAST_STEP_S)}), ${pythonNumber(LONGEST_STEP_S)})
        totals = [
            min(total + changes_s[state] for total, changes_s in zip(self._totals, _CHANGES_S)) + cost * step_s
            for state, cost in enumerate(_costs(inputs, values, best, margin))
        ]
        least = min(totals)
        if least < totals[self._leader]:
            self._leader = totals.index(least)
        self._judged_s, self._totals = time_s, [total - least for total in totals]
        return (CLASSES + [NONE_OF_THESE])[self._leader]`
}

/** A module that needs only the standard library. It answers as `ConceptRunner` does, or for a table as `predict` does. */
export function conceptToPython(concept: Concept): string {
  const plan = planOf(concept)
  const { from } = plan.recipe
  const window = pythonWindow(plan)
  const parts = [
    names(plan),
    ...window.parts,
    ...pythonDecision(plan),
    CELL,
    ...(from === 'rows' || from === 'moments' ? [classifyRow(plan)] : []),
    ...(from === 'rows' ? [] : [evidence(plan), stream(plan, window)]),
  ]
  // No name may stand in the first two lines, where Python looks for the file's encoding.
  return `"""A concept exported by Oakling. Call ${from === 'rows' ? 'classify(row)' : 'push(time_s, row) on a Stream()'}."""

${ruleComment(concept, '#')}

${[...window.imports, 'math'].map((name) => `import ${name}`).join('\n')}

${parts.join('\n\n\n')}
`
}
