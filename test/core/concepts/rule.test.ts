import { expect, it } from 'vitest'
import { conditionText, describeConcept, describeNotes } from '../../../core/concepts/rule'
import { DEFAULT_SETTINGS } from '../../../core/concepts/settings'
import { binary, input } from '../../../core/signals/formula'

const [a, b, c] = ['a', 'b', 'c'].map(input)
const inputs = [
  ...['a', 'b', 'c'].map((name) => ({ name, channel: name, summary: 'value', unit: 'cm' })),
  { name: 'state=idle', channel: 'state', word: 'idle', summary: 'value', unit: '' },
]

function conditions(formula, bound, scale = 1) {
  const unlimited = { range: [null, null], orMissing: true }
  return describeConcept({
    name: 'near',
    recipe: { from: 'rows', inputs },
    sensors: [c, formula].map((each) => ({ formula: each, scale })),
    classes: [{ name: 'yes', instanceCount: 1, regions: [{ bounds: [unlimited, bound], support: 1 }] }],
    outvoted: [],
    settings: DEFAULT_SETTINGS,
    search: { setsTried: 0 },
  }).classes[0].regions[0].conditions
}

it.each([
  [binary('min', a, binary('min', b, c)), [null, 30], 'min(a, b, c) ≤ 30 cm'],
  [binary('/', a, b), [1 / 3, null], 'a / b ≥ 0.33333'],
  [a, [1.0000001, 1.0000002], '1.0000001 ≤ a ≤ 1.0000002 cm'],
  [a, [1700000000.25, null], 'a ≥ 1700000000.25 cm'],
  [input('state=idle'), [0.5, null], 'state is "idle"'],
  [input('state=idle'), [0, 0], 'not (state is "idle")'],
  [a, null, 'a has no value'],
  [a, [null, null], 'a has a value'],
])('words bound %#, and leaves out the side that is not limited', (formula, range, text) => {
  expect(conditions(formula, { range, orMissing: false }).map(conditionText)).toEqual([text])
})

it('says which sensor a condition is about, and which examples set it', () => {
  expect(conditions(a, { range: [1, null], orMissing: false, setBy: [7, null] })).toMatchObject([
    { sensor: 1, setBy: [7, null] },
  ])
})

it('words the note on mistakes that version 0.1.0 stored as it would now', () => {
  const notes = ['Left out 1 label.', 'Outvoted 1,204 examples that the rule puts in another class.']
  expect(describeNotes({ notes })).toEqual(['Left out 1 label.', 'The rule misclassifies 1,204 training examples.'])
})
