import { expect, test } from 'vitest'
import { describeTerm } from '../../../core/concepts/explaining/measure-wording'
import { shapeMatches, shapeOverlay } from '../../../core/concepts/explaining/shape-matches'
import { answerWhy, readPlace } from '../../../core/concepts/explaining/why'
import { bestSensors } from '../../../core/concepts/figures/concept-figure'
import { labelDataset, measureDataset } from '../../../core/concepts/instances/label-instances'
import { learnConcept } from '../../../core/concepts/learn'
import { DEFAULT_CHOICES } from '../../../core/concepts/recipe'
import { DEFAULT_SETTINGS } from '../../../core/concepts/settings'
import { Random } from '../../../core/random'
import { binary, input } from '../../../core/signals/formula'
import { exampleIn, sessionOf } from '../../support/streams'

const RATE_HZ = 20
const timesTo = (endS) => Array.from({ length: endS * RATE_HZ }, (_, row) => row / RATE_HZ)

/** Every 4 s the next class: `lean` differs from `rest` only in tilt, and `shake` only in its swing. Then strange rows. */
const CLASSES = ['rest', 'lean', 'shake']
const classAt = (timeS) => CLASSES[Math.floor(timeS / 4) % 3]
const random = new Random(1)
const timesS = timesTo(72)
const noisy = (valueAt) => timesS.map((timeS) => (timeS < 68 ? valueAt(timeS) + random.uniform(-0.1, 0.1) : NaN))
const columns = {
  tilt: noisy((timeS) => (timeS >= 60 ? 40 : classAt(timeS) === 'lean' ? 1 : 0)),
  swing: noisy((timeS) => (classAt(timeS) === 'shake' ? Math.sin(6 * Math.PI * timeS) : 0)),
}
const session = sessionOf('run', timesS, columns, { tilt: { unit: 'rad' } })
const examples = [...Array(15).keys()].map((index) =>
  exampleIn(session, 4 * index + 0.6, 4 * index + 3.4, true, { className: classAt(4 * index) }),
)

function sums() {
  const dataset = measureDataset('pose', examples, null, { windowS: 1, isWhole: false })
  const kept = ['tilt average', 'swing deviation'].map((wanted) =>
    dataset.recipe.inputs.findIndex(({ channel, summary }) => `${channel} ${summary}` === wanted),
  )
  const recipe = { ...dataset.recipe, inputs: kept.map((place) => dataset.recipe.inputs[place]) }
  return learnConcept(
    { ...dataset, recipe, columns: kept.map((place) => dataset.columns[place]), termCount: 2 },
    DEFAULT_SETTINGS,
  )
}

function why(concept, startS, more = {}) {
  const question = { sessionId: 'run', startS, endS: startS, of: 'lane', ...more }
  return answerWhy(concept, question, readPlace(concept, session, question), (name) =>
    examples.filter(({ className }) => className === name),
  )
}

test('the measure that parts two classes pushes hardest, and the pushes add up to the lead', () => {
  const concept = sums()
  const lean = why(concept, 6, { rivalName: 'rest' })
  expect(lean.sentences).toEqual(['The rule predicts lean, rather than rest.'])
  expect(lean.reasons[0]).toMatchObject({
    name: 'mean of tilt',
    unit: 'rad',
    value: expect.closeTo(1, 1),
    typical: [expect.closeTo(1, 1), expect.closeTo(0, 1)],
  })
  expect(lean.reasons[0].push).toBeGreaterThan(0.95 * lean.lead)
  expect(lean.reasons[0].push + lean.reasons[1].push).toBeCloseTo(lean.lead)
  const shake = why(concept, 8.5, { endS: 11.5, className: 'shake' })
  expect(shake.classNames).toEqual(['shake', 'rest'])
  expect(shake.reasons[0]).toMatchObject({ name: expect.stringMatching(/ of swing$/), value: expect.closeTo(0.71, 1) })
})

test('it reads the window that the lane reads, and says where a steady lane differs from it', () => {
  const concept = sums()
  const tiltAt = (more) => why(concept, 4.6, more).reasons.find(({ name }) => name === 'mean of tilt').value
  expect([tiltAt({}), tiltAt({ sessionId: null })]).toEqual([expect.closeTo(1, 1), expect.closeTo(0.62, 1)])
  expect(why(concept, 6, { className: 'shake' }).sentences[1]).toContain('The lane shows shake')
})

test('it names what is unlike every example, and what is missing', () => {
  const concept = sums()
  const strange = why(concept, 62)
  expect(strange.sentences[0]).toContain('unlike any training example')
  expect(strange.reasons[0]).toMatchObject({ name: 'mean of tilt', isUnusual: true })
  expect(why(concept, 70).sentences).toEqual([
    'The prediction is unknown, because there is no reading of "tilt", "swing" here.',
  ])
})

test('a rule of thresholds gives each condition with its value', () => {
  const leaning = examples.map((example) => ({
    ...example,
    className: example.className === 'lean' ? 'positive' : 'negative',
  }))
  const concept = learnConcept(labelDataset('Lean', leaning, { ...DEFAULT_CHOICES, kind: 'moments' }), DEFAULT_SETTINGS)
  const check = { className: 'Lean', condition: expect.stringMatching(/^tilt ≥ 0\.\d+ rad$/) }
  expect(why(concept, 6).checks).toMatchObject([{ ...check, value: columns.tilt[120], isMet: true }])
  expect(why(concept, 2)).toMatchObject({
    sentences: ['The rule predicts not Lean, rather than Lean.'],
    checks: [{ ...check, isMet: false }],
  })
})

test('a shape is drawn where it fits, at the size of the trace, and never matched with its own label', () => {
  const PEAK = [0, 1, 3, 1, 0]
  const height = timesTo(6).map((_, row) => 10 + 2 * (PEAK[row - 5] ?? PEAK[row - 48] ?? 0) + (row >= 80 ? row : 0))
  const peaks = sessionOf('peaks', timesTo(6), { height })
  const labels = [0, 2, 4].map((startS) => exampleIn(peaks, startS, startS + 1, startS < 4))
  const args = [1 / RATE_HZ, ...PEAK.map((value) => (value - 1) / Math.sqrt(6))]
  const peak = {
    name: 'peak',
    channel: 'height',
    summary: 'likeness',
    unit: '',
    role: 'sensor',
    args,
    origin: { labelId: labels[0].labelId },
  }
  const { shape, likeness } = shapeOverlay(peak, RATE_HZ, { example: labels[1], fromRow: 40, toRow: 60 })
  expect(likeness).toBeCloseTo(1)
  expect(shape).toEqual(
    PEAK.map((value, at) => ({ timeS: expect.closeTo((48 + at) / RATE_HZ), value: expect.closeTo(10 + 2 * value) })),
  )
  const concept = {
    recipe: { from: 'windows', rateHz: RATE_HZ, inputs: [peak] },
    sensors: [{ formula: { kind: 'input', name: 'peak' } }],
  }
  const [{ matches }] = shapeMatches(concept, labels)
  expect(matches.map(({ className, place }) => [className, Math.floor(place.startS)])).toEqual([
    ['positive', 2],
    ['negative', 4],
  ])
})

test('a command is read whole, and a typed sensor in a sum keeps its formula and unit', () => {
  const stepped = sessionOf('run', timesTo(4), {
    tilt: timesTo(4),
    swing: timesTo(4),
    motor: timesTo(4).map((timeS) => Number(timeS >= 3)),
  })
  const concept = { ...sums(), commandInputs: [{ name: 'motor', channel: 'motor', unit: '', role: 'actuator' }] }
  const { measured } = readPlace(concept, stepped, { sessionId: 'run', startS: 0.6, endS: 0.6, of: 'lane' })
  expect(measured.get('mean of tilt')[0]).toBeCloseTo(1.475)
  const square = binary('*', input('mean of tilt'), input('mean of tilt'))
  expect(describeTerm(concept, square)).toMatchObject({
    name: '"mean of tilt" * "mean of tilt"',
    unit: 'rad²',
    form: '',
  })
})

test('the two best sensors are those that together part the classes', () => {
  const labelled = Int32Array.from({ length: 90 }, (_, row) => row % 3)
  const sensor = (...means) => Float64Array.from(labelled, (index) => means[index] + random.uniform(-1, 1))
  const sensorValues = [sensor(0, 0, 0), sensor(0, 0, 1), sensor(0, 9, 9), sensor(0, 0, 9)]
  expect(bestSensors({ labelled, sensorValues }).toSorted()).toEqual([2, 3])
})

test('a live answer is unknown while its window fills', () => {
  const [early, later] = [0.5, 2].map((timeS) => why(sums(), timeS, { sessionId: null }).sentences[0])
  expect(early).toBe('The prediction is unknown, because the concept needs 1 s of readings first.')
  expect(later).toContain('The rule predicts rest')
})
