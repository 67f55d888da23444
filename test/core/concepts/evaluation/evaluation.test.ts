import fc from 'fast-check'
import { expect, test } from 'vitest'
import { learnNearestNeighbour } from '../../../../core/concepts/baselines/nearest-neighbour'
import { heldOutAccuracy } from '../../../../core/concepts/evaluation/accuracy'
import { bigTurnChange } from '../../../../core/concepts/evaluation/big-turn-study'
import { runStudy } from '../../../../core/concepts/evaluation/curves'
import { makeFolds } from '../../../../core/concepts/evaluation/folds'
import { labelChange, labelCurves } from '../../../../core/concepts/evaluation/label-study'
import { DEFAULT_SETTINGS } from '../../../../core/concepts/settings'
import { Random } from '../../../../core/random'

/** A label is [session, start, class], and has three moments over two seconds. The one input is the time. */
function moments(labels) {
  const rows = labels.flatMap(([session, startS, classIndex], label) =>
    [0, 1, 2].map((afterS) => ({ sessionId: `s${session}`, labelId: `l${label}`, atS: startS + afterS, classIndex })),
  )
  return {
    name: 'Bump',
    columns: [Float64Array.from(rows, ({ atS }) => atS)],
    classNames: ['positive', 'negative'],
    classOf: Int32Array.from(rows, ({ classIndex }) => classIndex),
    places: rows.map(({ sessionId, labelId, atS }) => ({ sessionId, labelId, startS: atS, endS: atS })),
    notes: [],
  }
}

const sessions = new Map(
  Array.from({ length: 15 }, (_, index) => [
    `s${index}`,
    { name: `Run ${index}`, attributes: index < 14 ? [['room', index % 2 ? 'hall' : 'office']] : [] },
  ]),
)
const alternating = (session, count) => Array.from({ length: count }, (_, at) => [session, at * 10, at % 2])
const byRoom = { by: 'attribute', attribute: 'room' }

test('folds hold every instance once, part no label or shared moment, and leave both classes to learn from', () => {
  const label = fc.tuple(fc.nat(13), fc.nat(40), fc.nat(1))
  const holdOuts = fc.constantFrom({ by: 'auto' }, { by: 'session' }, { by: 'time' }, byRoom)
  const property = fc.property(fc.array(label, { minLength: 30, maxLength: 80 }), holdOuts, (labels, holdOut) => {
    const dataset = moments(labels)
    const { folds } = makeFolds(dataset, sessions, holdOut)
    expect(folds.flatMap(({ rows }) => rows).sort((a, b) => a - b)).toEqual([...dataset.classOf.keys()])
    const homes = new Map()
    for (const fold of folds) {
      for (const { labelId, sessionId, startS } of fold.rows.map((row) => dataset.places[row])) {
        for (const key of [labelId, holdOut.by === 'time' ? `${sessionId} ${startS}` : sessionId]) {
          expect(homes.get(key) ?? fold).toBe(fold)
          homes.set(key, fold)
        }
      }
      expect(new Set(dataset.classOf.filter((_, row) => !fold.rows.includes(row))).size).toBe(2)
    }
  })
  fc.assert(property, { seed: 1, numRuns: 40 })
})

test('the default is by session, and by time where that cannot work', () => {
  const scheme = (labels) => makeFolds(moments(labels), sessions, { by: 'auto' }).scheme
  expect(scheme([...alternating(0, 4), ...alternating(1, 4)])).toBe('session')
  expect(scheme(alternating(0, 10))).toBe('blocks of time')
  expect(scheme([...alternating(0, 10), [1, 0, 1]])).toBe('blocks of time')
})

test.each([
  [alternating(0, 10), { by: 'session' }, 'All the examples of "Bump" are in one session'],
  [[...alternating(0, 4), [1, 0, 1]], byRoom, 'All the positive examples of "Bump" are in one room, "office"'],
  [[...alternating(0, 4), ...alternating(14, 4)], byRoom, 'No "room" is set for "Run 14"'],
  [alternating(0, 3), { by: 'auto' }, 'All the negative examples of "Bump" are in one block of time'],
])('a scheme that cannot work says why (%#)', (labels, holdOut, message) => {
  expect(() => makeFolds(moments(labels), sessions, holdOut)).toThrow(message)
})

test('remembering neighbouring samples earns nothing', () => {
  const dataset = moments(alternating(0, 5))
  const accuracy = heldOutAccuracy(dataset, makeFolds(dataset, sessions, { by: 'time' }), learnNearestNeighbour)
  expect(accuracy).toMatchObject({
    rightCount: 0,
    majorityCount: 9,
    confusion: [
      [0, 9],
      [6, 0],
    ],
  })
  expect(accuracy.mistakes[1]).toMatchObject({ startS: 10, endS: 12, labelled: 'negative', wrongCount: 3 })
})

test('a study of labels never tests on a session that it learns from', () => {
  const dataset = moments([0, 1, 2, 3].flatMap((session) => alternating(session, 6)))
  const source = { dataset, sessions, repeatCount: 5, random: new Random(1) }
  const sessionsOf = (rows) => [...new Set(rows.map((row) => dataset.places[row].sessionId))]
  const change = labelChange(source, { attribute: 'room', from: 'hall', to: 'office' })
  for (const { stages } of [...labelCurves(source, { by: 'auto' }).repeats, ...change.repeats]) {
    const learned = sessionsOf(stages.flatMap(({ examples }) => examples.flat()))
    const tested = sessionsOf(stages.flatMap(({ testRows }) => testRows))
    expect(new Set([...learned, ...tested]).size).toBe(learned.length + tested.length)
  }
  const [{ examples, testRows }] = change.repeats[0].stages
  expect(sessionsOf([...examples.flat(), ...testRows]).sort()).toEqual(['s1', 's3'])
  expect(() => labelChange(source, { attribute: 'room', from: 'hall', to: 'yard' })).toThrow('room is "yard"')
})

test('learning curves test every label equally often, whatever the seed and the number of repeats', () => {
  const draws = [fc.integer({ min: 1, max: 13 }), fc.constantFrom(3, 5, 10), fc.nat(1000)] as const
  const property = fc.property(...draws, (sessionCount, repeatCount, seed) => {
    const dataset = moments([...Array(sessionCount).keys()].flatMap((session) => alternating(session, 10)))
    const { repeats } = labelCurves({ dataset, sessions, repeatCount, random: new Random(seed) }, { by: 'auto' })
    const counts = dataset.places.map(() => 0)
    for (const row of repeats.flatMap(({ stages }) => stages[0].testRows)) counts[row]++
    expect(repeats.length).toBeGreaterThanOrEqual(repeatCount)
    expect(Math.min(...counts)).toBeGreaterThan(0)
    expect(Math.max(...counts)).toBe(Math.min(...counts))
  })
  fc.assert(property, { seed: 1, numRuns: 40 })
})

test('on entering small rooms the default mode stays right, and C4.5 does not', () => {
  const { series } = runStudy(bigTurnChange(4, new Random(1)), { ...DEFAULT_SETTINGS, budget: 50 }).figure.panels[0]
  const atChange = (name) => series.find((each) => each.name === name).points.filter(({ x }) => x === 30)
  const [before, after] = atChange('C4.5')
  expect(before.y).toBeGreaterThan(90)
  expect(after.y).toBeLessThan(80)
  expect(after.high).toBeGreaterThan(after.low)
  expect(atChange('ACORN-II, default mode')[1].y).toBeGreaterThan(90)
})

test('curves of weighted measures leave out paper mode, and shapes that were cut from the test labels', () => {
  const classOf = Int32Array.from({ length: 12 }, (_, row) => row % 2)
  const input = { channel: 'x', unit: '', role: 'sensor' }
  const dataset = {
    ...moments([...classOf].map((classIndex, label) => [0, 10 * label, classIndex])),
    recipe: {
      from: 'windows',
      inputs: [
        { ...input, name: 'level', summary: 'average' },
        { ...input, name: 'shape', summary: 'likeness', origin: { labelId: '11' } },
      ],
    },
    columns: [Float64Array.from(classOf, (_, row) => (row < 10 ? row : 5)), Float64Array.from(classOf)],
    classOf,
    places: [...classOf.keys()].map((row) => ({ labelId: `${row}` })),
    termCount: 2,
  }
  const repeat = { dataset, stages: [{ examples: [...Array(10).keys()].map((row) => [row]), testRows: [10, 11] }] }
  const { series } = runStudy({ title: '', method: '', repeats: [repeat, repeat] }, DEFAULT_SETTINGS).figure.panels[0]
  expect(series.map(({ name, points }) => [name, points.at(-1).y])).toEqual(
    ['ACORN-II, default mode', 'C4.5', 'CN2', 'Nearest neighbour'].map((name) => [name, 50]),
  )
})

test('classes that were recorded one after another are held out in blocks within each class', () => {
  const dataset = moments(Array.from({ length: 50 }, (_, label) => [0, 10 * label, Number(label >= 5)]))
  const { scheme, folds } = makeFolds(dataset, sessions, { by: 'auto' })
  expect(scheme).toBe('blocks of time within each class')
  expect(
    folds.map(({ rows }) => [0, 1].map((index) => rows.filter((row) => dataset.classOf[row] === index).length)),
  ).toEqual(Array(5).fill([3, 27]))
})

test('labels that a concept proposed are trained on, and scored neither in the accuracy nor in a curve', () => {
  // Each own label is nearest to one of the other class. The proposals, in sessions 1 and 2, agree with each other.
  const proposed = [1, 2].flatMap((session) => [
    [session, 500, 0],
    [session, 900, 1],
  ])
  const dataset = moments([[0, 490, 1], [0, 890, 0], ...proposed])
  for (const place of dataset.places) if (place.sessionId !== 's0') place.wasProposed = true
  const folding = makeFolds(dataset, sessions, { by: 'session' })
  expect(heldOutAccuracy(dataset, folding, learnNearestNeighbour)).toMatchObject({
    instanceCount: 6,
    rightCount: 0,
    majorityCount: 3,
    folds: [{ name: 'Run 0', instanceCount: 6, rightCount: 0 }],
    notes: ['4 labels that a concept proposed were used for training, but not scored.'],
  })
  const { repeats } = labelCurves({ dataset, sessions, repeatCount: 2, random: new Random(1) }, { by: 'session' })
  expect(repeats.map(({ stages: [{ testRows, examples }] }) => [testRows, examples.length])).toEqual(
    Array(2).fill([[0, 1, 2, 3, 4, 5], 4]),
  )
  for (const place of dataset.places) place.wasProposed = true
  expect(() => heldOutAccuracy(dataset, folding, learnNearestNeighbour)).toThrow('such labels are not scored')
})
