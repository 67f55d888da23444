import { expect, it } from 'vitest'
import { agentSettings } from '../../../../core/memory/settings'
import { conditionName, conditionsOf } from '../../../../core/memory/study/conditions'
import { estimateText } from '../../../../core/memory/study/results'
import { estimateMean } from '../../../../core/statistics'

const base = { varied: null, settings: agentSettings.parse({ discount: 0.9 }), trials: 5 }

it('changes the one setting, and keeps the others', () => {
  const conditions = conditionsOf(base, { name: 'extraneousStates', values: 'None, 3.0' })
  expect(conditions.map(conditionName)).toEqual(['extraneousStates=none', 'extraneousStates=3'])
  expect(conditions[1]).toMatchObject({ trials: 5, settings: { ...base.settings, extraneousStates: 3 } })
})

it.each([
  ['curiousity', '1,2', 'There is no "curiousity" to vary.'],
  ['__proto__', '1,2', 'There is no "__proto__" to vary.'],
  ['curiosity', '1,,2', 'A value of curiosity is missing.'],
  ['curiosity', '1,lots', 'The setting curiosity cannot be "lots".'],
  ['curiosity', '1,1.0', 'curiosity=1 is given twice.'],
  ['eta', '0,1', 'The setting eta has no effect in default mode.'],
  ['trials', '10,2.5', 'The number of trials cannot be "2.5".'],
])('refuses %s=%s', (name, values, message) => {
  expect(() => conditionsOf(base, { name, values })).toThrow(message)
})

it.each([
  [2, 12.706],
  [5, 2.776],
  [6, 2.571],
  [10, 2.262],
  [31, 2.042],
])('gives %i values the interval of Student’s t', (count, t) => {
  // One value of `count` among zeros has a mean and a standard error of 1.
  const { interval } = estimateMean([count, ...Array(count - 1).fill(0)], [0, Infinity])
  expect(interval[0]).toBe(0)
  expect(interval[1]).toBeCloseTo(1 + t, 2)
})

it.each([
  [[2], '2.0'],
  [[2, 2], '2.0 [no interval]'],
  [[0, 0], '0.0 [no interval]'],
  [[0.1 + 0.2, 0.3], '0.3 [no interval]'],
  [[2, 2.002], '2.00 [1.99, 2.01]'],
  [[2, 2.2], '2.1 [0.8, 3.4]'],
])('never gives %j an interval of no width', (values, text) => {
  expect(estimateText(estimateMean(values), 1)).toBe(text)
})
