import fc from 'fast-check'
import { expect, it } from 'vitest'
import { Slider } from '../../../../core/concepts/detection/slider'
import { inputsOf } from '../../../../core/concepts/instances/inputs'
import { labelDataset, recipeDataset } from '../../../../core/concepts/instances/label-instances'
import { MAX_MOMENTS } from '../../../../core/concepts/instances/read-examples'
import { choicesForMode, DEFAULT_CHOICES } from '../../../../core/concepts/recipe'
import { exampleIn, sessionOf } from '../../../support/streams'

const _ = NaN
const TIMES = [0, 1, 2, 3, 4, 5, 6, 7, 8]
const COLUMNS = {
  ms: TIMES,
  sonar: [5, 1, 3, 10, Infinity, 20, 7, 8, 9],
  motor: [0, 3, _, _, _, _, _, _, 4],
  state: ['left', _, _, 'right', _, _, _, 'left', _],
}
const TRAITS = { ms: { role: 'clock' }, sonar: { unit: 'cm' }, motor: { role: 'actuator' } }
const RUN = sessionOf('Run', TIMES, COLUMNS, TRAITS)
const labelsIn = (session, more = {}) => [0, 3, 6].map((at) => exampleIn(session, at, at + 2, at !== 3, more))
const GOOD = labelsIn(RUN)

function make(examples, choices = {}) {
  const dataset = labelDataset('Turn', examples, { ...DEFAULT_CHOICES, ...choices })
  const named = dataset.recipe.inputs.map(({ name }, index) => [name, [...dataset.columns[index]]])
  return { ...dataset, values: Object.fromEntries(named) }
}

it('summarises sensors, held actuators and words over each label, and leaves clocks out', () => {
  const { values, recipe, classOf, places } = make(GOOD)
  expect(values).toMatchObject({
    'sonar.first': [5, 10, 7],
    'sonar.last': [3, 20, 9],
    'sonar.mean': [3, 15, 8],
    'sonar.min': [1, 10, 7],
    'sonar.max': [5, 20, 9],
    'sonar.spread': [4, 10, 2],
    'motor.first': [0, 3, 3],
    'state.mean=left': [1, 0, 2 / 3],
  })
  expect(Object.keys(values).join()).not.toContain('ms')
  expect([recipe.windowS, ...classOf]).toEqual([2, 0, 1, 0])
  expect(places[1]).toEqual({ sessionId: 'Run', labelId: 'Run 3', startS: 3, endS: 5 })
  expect(make(GOOD, { kind: 'points', pointCount: 3, channels: ['ms'] }).values).toEqual({
    'ms.at0': [0, 3, 6],
    'ms.at50': [1, 4, 7],
    'ms.at100': [2, 5, 8],
  })
})

it('learns a command in paper mode, and refuses one that has no actuator', () => {
  const { values, isCommand } = make(GOOD, choicesForMode(DEFAULT_CHOICES, 'paper'))
  expect([isCommand, values.sonar, values.motor]).toEqual([true, [5, 10, 7], [2, 3, 10 / 3]])
  expect(() => make(GOOD, { kind: 'command', channels: ['sonar'] })).toThrow('needs an actuator')
})

it('forgets an actuator at a gap, and flags the label that spans it', () => {
  const { values, notes } = make(labelsIn(sessionOf('Cut', TIMES, COLUMNS, TRAITS, [4])))
  expect(values['motor.first']).toEqual([0, 3, 4])
  expect(notes.join()).toContain('within 1 label, first at 3.00 s in "Cut"')
})

it('takes instants and imported classes as moments, never reads the class column, and thins', () => {
  const instants = [0.5, 3, 7].map((at) => exampleIn(RUN, at, at, at !== 3))
  expect(make(instants).values).toMatchObject({ sonar: [5, 10, 8], motor: [0, 3, 3], 'state=right': [0, 1, 0] })
  expect(() => make(instants, { kind: 'summaries' })).toThrow('is an instant')
  expect(Object.keys(make(labelsIn(RUN, { classColumn: 'state' })).values)).toEqual(['sonar', 'motor'])

  const times = [...Array(3 * MAX_MOMENTS).keys()]
  const long = sessionOf('Long', times, { x: times })
  const { classOf, notes } = make([exampleIn(long, 0, 0, false), exampleIn(long, 1, 1e9)], { kind: 'moments' })
  expect([classOf[0], classOf.length, notes.length]).toEqual([1, MAX_MOMENTS + 1, 1])
})

it('leaves out what a session lacks, and names what stands in the way of learning', () => {
  const withOther = (columns, traits) => [...GOOD, exampleIn(sessionOf('Other', [0], columns, traits), 0, 1, false)]
  expect(make(withOther({ sonar: [1] })).notes.join()).toContain('Left out "motor", "state"')
  expect(() => make(withOther({ sonar: [1] }), { channels: ['motor'] })).toThrow('"Other" lacks "motor"')
  expect(() => make(withOther({ light: [1] }))).toThrow('"Other" lacks "sonar", "motor"')
  expect(() => make(withOther({ sonar: [1] }, { sonar: { unit: 'V' } }))).toThrow('"sonar" is in V')
  expect(() => make(GOOD.slice(0, 2))).toThrow('has 1 positive example;')
  expect(() => make([GOOD[0], GOOD[2]])).toThrow('no negative example')
  expect(() => make([...GOOD, exampleIn(RUN, 7, 8, false)])).toThrow('overlap at 7.00 s in "Run"')
  expect(() => make([...GOOD, exampleIn(RUN, 2.2, 2.8)])).toThrow('contains no reading')
})

it('a sliding window gives each row the instance of a label that ends there, however the rows arrive', () => {
  const cell = fc.oneof(fc.integer({ min: -9, max: 9 }), fc.constantFrom(NaN, NaN, Infinity))
  const row = fc.tuple(fc.integer({ min: 1, max: 3 }), cell, cell)
  const channels = [
    { name: 'a', unit: '', role: 'sensor' },
    { name: 'b', unit: '', role: 'actuator' },
  ]
  const inputs = ['summaries', 'points'].flatMap((kind) => inputsOf(channels, { ...DEFAULT_CHOICES, kind }))
  const small = fc.integer({ min: 1, max: 12 })
  const rowLists = fc.array(row, { minLength: 1, maxLength: 90, size: 'max' })
  const property = fc.property(rowLists, small, small, fc.nat(90), (rows, windowS, step, breakRow) => {
    let nowS = 0
    const times = rows.map(([stepS]) => (nowS += stepS))
    const columns = { a: rows.map((each) => each[1]), b: rows.map((each) => each[2]) }
    const session = sessionOf('Run', times, columns, {}, [breakRow])
    const recipe = { from: 'intervals', windowS, inputs }
    const labels = times.map((timeS) => exampleIn(session, timeS - windowS, timeS))
    const whole = recipeDataset('Turn', labels, recipe).columns
    const isFull = (at) => times[at] - times[at >= breakRow ? breakRow : 0] >= windowS
    const slider = new Slider(recipe)
    for (let from = 0; from < rows.length; from += step) {
      const to = Math.min(rows.length, from + step)
      const expected = whole.map((column) =>
        column.slice(from, to).map((value, at) => (isFull(from + at) ? value : NaN)),
      )
      expect(slider.advance(session, from, to).columns).toEqual(expected)
    }
  })
  fc.assert(property, { seed: 4, numRuns: 100 })
})

it('reads a session in other units in those of the first', () => {
  const other = sessionOf('Other', [0], { sonar: [250] }, { sonar: { unit: 'mm' } })
  expect(make([...GOOD, exampleIn(other, 0, 1, false)]).values['sonar.first']).toEqual([5, 10, 7, 25])
})

it('flags a label that spans a gap, also where it is read as single moments', () => {
  const examples = labelsIn({ ...RUN, breakRows: [1, 6] })
  for (const kind of ['summaries', 'moments'])
    expect(make(examples, { kind }).notes.join()).toContain('A gap or a reboot lies within 1 label, first at 0.00 s')
})
