import { commentLines } from '../../code/literals'
import { PYTHON_ARITHMETIC, pythonExpression, pythonNumber, pythonString, pythonTable } from '../../code/python'
import type { Behaviour, Condition } from '../behaviour'
import { believedRange, LONGEST_MOVE_S, LONGEST_SILENCE_S, TIME_SLACK_S } from '../runner'
import { behaviourLines } from '../wording'

const SLACK = pythonNumber(TIME_SLACK_S)
const orNone = (value: number | null | undefined): string => (typeof value === 'number' ? pythonNumber(value) : 'None')

function tables({ inputs, outputs, states }: Behaviour): string {
  const inputRows = inputs.map(
    (each) =>
      `(${[pythonString(each.name), ...believedRange(each).map(pythonNumber), each.low > 0 ? 'True' : 'False', pythonNumber(each.holdS), orNone(each.whenSilent)].join(', ')}),`,
  )
  const outputRows = outputs.map(
    ({ name, low, high, rest, rate }) =>
      `(${[pythonString(name), ...[low, high, rest, rate?.start, rate?.low, rate?.high].map(orNone)].join(', ')}),`,
  )
  return `STATES = [${states.map(({ name }) => pythonString(name)).join(', ')}]

${pythonTable('INPUTS', 'Channel, valid range, whether a negative reading counts as missing, timeout in seconds, and the value to use after a timeout.', inputRows)}
${pythonTable('OUTPUTS', 'Channel, its least and greatest value, and its value when stopped. If the states set its rate of change: its start, least and greatest rate.', outputRows)}`
}

function rules({ inputs, states }: Behaviour): string {
  const test = ({ formula, is, value }: Condition): string =>
    `${pythonExpression(formula, inputs)} ${is === 'above' ? '>' : '<='} ${pythonNumber(value)}`
  const branch = (tests: string[], answer: string): string =>
    tests.length > 0 ? `    if ${tests.join(' and ')}:\n        return ${answer}\n` : `    return ${answer}\n`
  const persisting = states.flatMap(({ lastsS, until }, place) => {
    const tests = [lastsS && `elapsed_s < ${pythonNumber(lastsS)} - ${SLACK}`, until && `not ${test(until)}`].filter(
      Boolean,
    )
    return tests.length > 0 ? branch([`state == ${place}`], tests.join(' or ')) : []
  })
  const beginning = states.map(({ after, when }, place) =>
    branch([...(after === undefined ? [] : [`state == ${after}`]), ...when.map(test)], String(place)),
  )
  const laws = states.map(({ base, terms }, place) => {
    const offsets = terms.map(
      ({ formula, low, high, centre }) =>
        `_offset(${pythonExpression(formula, inputs)}, ${[low, high, centre].map(pythonNumber).join(', ')})`,
    )
    const sums = base.map((value, output) =>
      [pythonNumber(value), ...terms.map(({ gains }, at) => `${pythonNumber(gains[output])} * terms[${at}]`)].join(
        ' + ',
      ),
    )
    return `    if state == ${place}:\n${terms.length > 0 ? `        terms = [${offsets.join(', ')}]\n` : ''}        return [${sums.join(', ')}]\n`
  })
  return `def _offset(value, low, high, centre):
    return 0.0 if math.isnan(value) else min(max(value, low), high) - centre


def _persists(state, elapsed_s, inputs):
${persisting.join('')}    return False


def _next(state, inputs):
${beginning.join('')}

def _law(state, inputs):
${laws.join('').trimEnd()}`
}

const RUN = `class Run:
    """Follows rows as they arrive. Make a new one for each run."""

    def __init__(self):
        self.state = None  # An index in STATES, or None while it is stopped.
        self._heard = [(math.nan, -math.inf, False) for _ in INPUTS]
        self._values = [each[3] for each in OUTPUTS]
        self._reached = [each[4] for each in OUTPUTS]
        self._last_s = math.inf
        self._start_s = self._since_s = None

    def step(self, time_s, row):
        """Maps each output to its value. The row maps channels to readings, and leaves out those that are missing."""
        if self._start_s is None:
            self._start_s = time_s
        inputs = [self._hear(at, time_s, row.get(each[0])) for at, each in enumerate(INPUTS)]
        if None in inputs:
            self.state = None
            self._values = [last if each[3] is None else each[3] for last, each in zip(self._values, OUTPUTS)]
        else:
            if self.state is None or not _persists(self.state, time_s - self._since_s, inputs):
                self.state, self._since_s = _next(self.state, inputs), time_s
            self._values = [self._set(at, time_s, value) for at, value in enumerate(_law(self.state, inputs))]
        self._last_s = time_s
        return {each[0]: value for each, value in zip(OUTPUTS, self._values)}

    def _set(self, at, time_s, value):
        _, low, high, _, start, least_rate, greatest_rate = OUTPUTS[at]
        if start is not None:
            moved_s = min(max(time_s - self._last_s, 0.0), ${pythonNumber(LONGEST_MOVE_S)})
            value = self._reached[at] + min(max(value, least_rate), greatest_rate) * moved_s
        self._reached[at] = min(max(value, low), high)
        return self._reached[at]

    def _hear(self, at, time_s, reading):
        _, least, greatest, is_size, hold_s, when_silent = INPUTS[at]
        value, heard_s, is_strange = self._heard[at]
        reading = float(reading) if isinstance(reading, numbers.Real) else math.nan
        if least <= reading <= greatest:
            value, heard_s, is_strange = reading, time_s, False
        elif math.isfinite(reading) and not (reading < 0 and is_size):
            is_strange = True
        self._heard[at] = (value, heard_s, is_strange)
        if time_s - heard_s <= hold_s + ${SLACK}:
            return value
        is_silent = not is_strange and time_s - max(heard_s, self._start_s) <= ${pythonNumber(LONGEST_SILENCE_S)}
        return when_silent if is_silent else None`

/** Makes a module with a `Run` a controller. */
export const PYTHON_CONTROLLER = `if __name__ == "__main__":
    run = Run()
    for line in sys.stdin.buffer:
        row = json.loads(line)
        print(json.dumps(run.step(row["time"], row)), flush=True)`

/** Defines `Run`, given `PYTHON_ARITHMETIC` and the modules `math` and `numbers`. */
export function pythonRun(behaviour: Behaviour): string {
  return [tables(behaviour), rules(behaviour), RUN].join('\n\n\n')
}

/** A module that needs only the standard library, and answers as `BehaviourRunner` does. As a program it is a controller. */
export function behaviourToPython(behaviour: Behaviour): string {
  // No name may stand in the first two lines, where Python looks for the file's encoding.
  return `"""A behaviour exported by Oakling. Call step(time_s, row) on a Run(), or run this file as a controller."""

${commentLines(behaviourLines(behaviour), '#')}

${['json', 'math', 'numbers', 'sys'].map((name) => `import ${name}`).join('\n')}

${[PYTHON_ARITHMETIC, pythonRun(behaviour), PYTHON_CONTROLLER].join('\n\n\n')}
`
}
