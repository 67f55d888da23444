import { commentText } from '../../code/literals'
import { pythonList, pythonNumber, pythonTable } from '../../code/python'
import { sampleCounts } from '../detection/window-slider'
import { MEASURES, type MeasureName } from '../measures'
import { TIME_SLACK_S } from '../measures/reading-window'
import { SIGNAL_MEASURES, type SignalMeasureName } from '../measures/signal'
import { FLAT_SHARE } from '../measures/signal/samples'
import { measuresOf, type Plan, type PlannedView, viewsOf } from './plan'

/** What one kind of window adds to a module. `start` and `push` are the ends of a `Stream`'s methods. */
export interface PythonWindow {
  imports: string[]
  parts: string[]
  start: string
  push: string
}

const WINDOW = `class _Window:
    def __init__(self):
        self.readings = collections.deque()
        self.older = 0

    def slide(self, time_s, value):
        if not math.isnan(value):
            self.readings.append((time_s, value))
        while self.readings and time_s - self.readings[0][0] > WINDOW_S + _SLACK_S:
            self.readings.popleft()
            self.older -= 1
        if self.older < 0:
            self.older = len(self.readings)

    def read(self, measure, at):
        return measure(*zip(*self.readings), self.older, at) if self.readings else math.nan`

const SAMPLES = `def _filled(samples):
    """A missing sample is interpolated linearly. At either end, the nearest sample is repeated."""
    known = [(at, value) for at, value in enumerate(samples) if not math.isnan(value)]
    if not known:
        return None
    filled = [known[0][1]] * known[0][0]
    for (start, one), (end, two) in zip(known, known[1:]):
        filled += [one] + [one + (two - one) * at / (end - start) for at in range(1, end - start)]
    return filled + [known[-1][1]] * (len(samples) - known[-1][0])


def _total(values):
    """Adds in order, so that it rounds as Oakling does."""
    total = 0.0
    for value in values:
        total += value
    return total


class _Samples:
    def __init__(self, signals, sources, is_change, start, count):
        axes = [signals[source] for source in sources]
        values = axes[0] if len(axes) == 1 else [math.sqrt(_total(x * x for x in each)) for each in zip(*axes)]
        if is_change:
            values = [(two - one) * RATE_HZ for one, two in zip(values, values[1:])] or [0.0]
        self.values, self.count = values[start:start + count], count
        self.mean = _total(self.values) / count
        self.deviation = math.sqrt(_total((x - self.mean) * (x - self.mean) for x in self.values) / count)
        self.varies = self.deviation > ${FLAT_SHARE} * abs(self.mean)


def _read(signals, measure, args, views):
    if any(signals[source] is None for view in views for source in view[0]):
        return math.nan
    samples = [_Samples(signals, *view) for view in views]
    return measure(samples[0], args, samples[-1])`

const indented = (body: string): string => body.replace(/^/gm, '    ')

function inputTable(
  { inputs }: Plan,
  remark: string,
  itemOf: (input: Plan['inputs'][number], place: number) => string,
): string {
  const lines = inputs.map((input, place) => `${itemOf(input, place)},  # ${commentText(input.name)}`)
  return pythonTable('_INPUTS', remark, lines)
}

function moments(plan: Plan): PythonWindow {
  return {
    imports: [],
    parts: [inputTable(plan, 'The source of each input.', ({ source }) => String(source))],
    start: '',
    push: 'return self._judge(time_s, [cells[source] for source in _INPUTS])',
  }
}

/** As `Slider` latches them. */
function commands(plan: Plan): PythonWindow {
  const actuators = plan.inputs.flatMap(({ role }, place) => (role === 'actuator' ? [place] : []))
  return {
    ...moments(plan),
    start: 'self._inputs = [math.nan] * len(_INPUTS)',
    push: `# A command is classified by the first readings after it is given.
now = [cells[source] for source in _INPUTS]
is_new = any(now[at] != self._inputs[at] for at in [${actuators.join(', ')}])
self._inputs = [new if is_new or math.isnan(old) else old for old, new in zip(self._inputs, now)]
return self._judge(time_s, self._inputs)`,
  }
}

/** As `Slider` slides it. */
function summaries(plan: Plan): PythonWindow {
  const names = measuresOf<MeasureName>(plan)
  return {
    imports: [...(names.some((name) => MEASURES[name].python.includes('bisect')) ? ['bisect'] : []), 'collections'],
    parts: [
      `WINDOW_S = ${pythonNumber(plan.recipe.windowS ?? 0)}\n_SLACK_S = ${pythonNumber(TIME_SLACK_S)}`,
      ...names.map((name) => `def _measure_${name}(times_s, values, older, at):\n${indented(MEASURES[name].python)}`),
      inputTable(
        plan,
        'Source, measure, and how far along the window a point lies.',
        ({ source, summary, at = 0 }) => `(${source}, _measure_${summary}, ${pythonNumber(at)})`,
      ),
      WINDOW,
    ],
    start: 'self._windows = [_Window() for _ in _SOURCES]',
    push: `for window, cell in zip(self._windows, cells):
    window.slide(time_s, cell)
if time_s - self._start_s < WINDOW_S - _SLACK_S:
    return None
return self._judge(time_s, [self._windows[source].read(measure, at) for source, measure, at in _INPUTS])`,
  }
}

/** As `WindowSlider` slides it. */
function resampled(plan: Plan): PythonWindow {
  const { recipe } = plan
  const { length, hop } = sampleCounts(recipe)
  const views = viewsOf(recipe)
  const viewText = ({ sources, isChange, start, count }: PlannedView): string =>
    `([${sources.join(', ')}], ${isChange ? 'True' : 'False'}, ${start}, ${count})`
  return {
    imports: ['collections'],
    parts: [
      `# Rows at any rate are resampled to RATE_HZ. The last _LENGTH samples are classified every _HOP samples.
WINDOW_S = ${pythonNumber(recipe.windowS ?? 0)}
RATE_HZ = ${pythonNumber(recipe.rateHz ?? 1)}
_LENGTH, _HOP = ${length}, ${hop}`,
      ...measuresOf<SignalMeasureName>(plan).map(
        (name) => `def _measure_${name}(own, args, other):\n${indented(SIGNAL_MEASURES[name].python)}`,
      ),
      inputTable(
        plan,
        'Measure, its arguments, and for each signal: sources, whether it is their change, first sample, samples.',
        ({ summary, args = [] }, place) =>
          `(_measure_${summary}, ${pythonList(args)}, [${views[place].map(viewText).join(', ')}])`,
      ),
      SAMPLES,
    ],
    start: `self._samples = [collections.deque(maxlen=_LENGTH) for _ in _SOURCES]
self._readings = [[] for _ in _SOURCES]
self._tick, self._due_tick, self._answer = 0, _LENGTH, None`,
    push: `tick = math.floor((time_s - self._start_s) * RATE_HZ + 0.5)
if tick > self._tick:
    for samples, readings in zip(self._samples, self._readings):
        samples.append(_total(readings) / len(readings) if readings else math.nan)
        samples.extend([math.nan] * min(tick - self._tick - 1, _LENGTH))
        readings.clear()
    self._tick = tick
if tick >= self._due_tick:
    signals = [_filled(samples) for samples in self._samples]
    self._answer = self._judge(time_s, [_read(signals, *each) for each in _INPUTS])
    self._due_tick = tick + _HOP
for readings, cell in zip(self._readings, cells):
    if not math.isnan(cell):
        readings.append(cell)
return self._answer`,
  }
}

export function pythonWindow(plan: Plan): PythonWindow {
  if (plan.recipe.isLatched) return commands(plan)
  return { rows: moments, moments, intervals: summaries, windows: resampled }[plan.recipe.from](plan)
}
