import { expect, it } from 'vitest'
import { describeTerm } from '../../../../core/concepts/explaining/measure-wording'
import { measureDataset } from '../../../../core/concepts/instances/label-instances'
import {
  asTyped,
  overMeasureNames,
  TYPED_MEASURES,
  typedSensorUnit,
} from '../../../../core/concepts/instances/typed-measures'
import { measuredAt } from '../../../../core/concepts/instances/typed-traces'
import { measureSpans, windowAround } from '../../../../core/concepts/instances/window-instances'
import { SIGNAL_MEASURE_NAMES } from '../../../../core/concepts/measures/signal'
import { conceptText } from '../../../../core/concepts/rule'
import { conceptFromJson, conceptToJson } from '../../../../core/concepts/concept'
import { DEFAULT_CHOICES } from '../../../../core/concepts/recipe'
import { Random } from '../../../../core/random'
import { formulaSchema, input } from '../../../../core/signals/formula'
import { typeset } from '../../../../core/signals/formula-layout'
import { parseFormula } from '../../../../core/signals/formula-parse'
import { formulaText } from '../../../../core/signals/formula-text'
import { learnLabel } from '../../../../main/concepts/learn-label'
import { addSession, batchOf, openLab } from '../../../support/lab'
import { exampleIn, sessionOf } from '../../../support/streams'
import { gaitRecording } from '../export/gaits'

const CHANNELS = ['a', 'b'].map((name) => ({ name, kind: 'number', unit: 'g', role: 'sensor' }))
const parsed = (text) => formulaSchema.parse(parseFormula(text, CHANNELS, TYPED_MEASURES))
const timesS = Array.from({ length: 1000 }, (_, row) => row / 100)
/** At 10 Hz, with an amplitude of 2 for five seconds and then of 4. */
const shaking = timesS.map((timeS) => (timeS < 5 ? 2 : 4) * Math.sin(20 * Math.PI * timeS))
const run = sessionOf('Run', timesS, { a: shaking, b: timesS.map((timeS) => 3 * timeS) })

it.each([
  ['deviation(a, 2)', 'g', [Math.SQRT2, 2 * Math.SQRT2]],
  ['power(a, 8, 12, 2)', 'g²', [2, 8]],
  ['power(a, 20, 30, 2)', 'g²', [0, 0]],
  ['slope(b, 1) + correlation(a, a, 2)', '', [4, 4]],
  ['b - average(b, 3)', 'g', [0, 0]],
  ['change(b)', 'g/s', [3, 3]],
  ['change(magnitude(b, b))', 'g/s', [3 * Math.SQRT2, 3 * Math.SQRT2]],
  ['average(change(b), 1)', 'g/s', [3, 3]],
  ['average(half(b, 2), 4)', 'g', [10.5, 25.5]],
  ['percentile(quarter(b, 1), 100, 4)', 'g', [4.5, 19.5]],
  ['average(magnitude(b, b, b), 1)', 'g', [7.5 * Math.sqrt(3), 22.5 * Math.sqrt(3)]],
])('%s is written back as typed, and has its unit and its values', (text, unit, values) => {
  expect(formulaText(parsed(text))).toBe(text)
  expect(typedSensorUnit(parsed(text), CHANNELS)).toBe(unit)
  expect([...measuredAt(run, parsed(text), [250, 750])]).toEqual(values.map((value) => expect.closeTo(value, 0.7)))
})

it('takes a magnitude by itself row by row', () => {
  expect(formulaText(parsed('magnitude(a, b)'))).toBe('sqrt(a * a + b * b)')
})

it('keeps a window on one side of a gap', () => {
  const [value] = measuredAt({ ...run, breakRows: [500] }, parsed('deviation(a, 2)'), [490])
  expect(value).toBeCloseTo(Math.SQRT2, 2)
})

it('can type every measure that the learner tries, and plots it with the values that the learner sees', () => {
  const { session } = gaitRecording(1, ['walk', 'trot', 'limp', 'trot'], 25)
  const examples = [0, 1, 2, 3].map((bout) => exampleIn(session, 3 * bout + 0.5, 3 * bout + 2.5, bout % 2 === 0))
  const { recipe } = measureDataset('gait', examples, null, { windowS: 2, isWhole: true, random: new Random(1) })
  expect(new Set(recipe.inputs.map(({ summary }) => summary))).toEqual(new Set(SIGNAL_MEASURE_NAMES))
  const [fromRow, toRow] = windowAround(session, session.signals.time.at(110), { windowS: 2 })
  const columns = measureSpans([{ example: examples[1], fromRow, toRow }], recipe)
  recipe.inputs.forEach(({ name, summary }, place) => {
    const formula = formulaSchema.parse(asTyped(input(name), recipe, (id) => id))
    expect(measuredAt(session, formula, [110])[0], name).toBeCloseTo(columns[place][0], 9)
    const typed = parseFormula(formulaText(formula), session.signals.channels, TYPED_MEASURES)
    expect(formulaText(typed)).toBe(formulaText(formula))
    if (summary !== 'likeness') expect(overMeasureNames(typed)).toEqual(input(name))
  })
})

it('is laid out as a call', () => {
  const setter = { input: String, number: String, call: (name, operands) => `${name}[${operands}]` }
  expect(typeset(parsed('correlation(a, b, 2)'), setter)).toBe('correlation[a,b,2]')
})

it.each([
  ['power(a, 2)', 'power takes a channel and 3 numbers'],
  ['deviation(a - b, 2)', 'deviation takes a channel and 1 number'],
  ['power(a, 12, 8, 2)', 'cannot be taken at 12 to 8'],
  ['percentile(a, 150, 2)', 'cannot be taken at 150'],
  ['deviation(a, 0)', 'longer than 0 s'],
  ['average(half(a, 3), 2)', 'a number from 1 to 2'],
  ['average(half(quarter(a, 1), 1), 2)', 'a number from 1 to 2'],
  ['quarter(a, 1)', 'only inside a function of a time window'],
  ['change(change(a))', 'change takes one channel'],
  ['magnitude(a)', 'two or three channels'],
  ['average(word(a, "up"), 2)', 'a channel that holds words'],
  ['likeness(a, "Run", 3, 2)', 'a label name or a session'],
  ['likeness(a, "Run", 3, 2, 2)', 'cannot be taken at 3 to 2'],
])('%s is refused', (text, cause) => expect(() => parsed(text)).toThrow(cause))

it('a weighted sum takes a typed sensor that says more than its parts', async () => {
  const [lab, random] = [await openLab(), new Random(1)]
  const sizes = Array.from({ length: 40 }, () => [random.uniform(1, 9), random.uniform(1, 9)])
  const rows = Array.from({ length: 40 * 25 }, (_, row) => row)
  const column = (side) => rows.map((row) => sizes[Math.floor(row / 25)][side] * (-1) ** row)
  const labels = sizes.map(([one, other], at) => ({
    name: 'Alike',
    polarity: (one - 5) * (other - 5) > 0 ? 'positive' : 'negative',
    startS: at,
    endS: at + 0.97,
    author: 'generated',
  }))
  await addSession(
    lab,
    'Run',
    [
      batchOf(
        rows.map((row) => row / 25),
        { a: column(0), b: column(1) },
      ),
    ],
    labels,
  )
  await lab.write('sensors.save', { name: 'both', formula: parsed('(deviation(a, 1) - 5) * (deviation(b, 1) - 5)') })
  const concept = await learnLabel(lab, { name: 'Alike', choices: { ...DEFAULT_CHOICES, kind: 'measures' } })
  expect(formulaText(concept.usual[0].formula)).toBe(
    '("standard deviation of a" - 5) * ("standard deviation of b" - 5)',
  )
  expect(describeTerm(concept, concept.usual[0].formula).sensorName).toBe('both')
  expect(conceptText(concept)).toMatch(/\d {2}both\n[^]*The derived sensor both is \("standard deviation of a" - 5\)/)
  expect(conceptFromJson(conceptToJson(concept), 'file')).toEqual(concept)
})
