import fc from 'fast-check'
import { expect, test } from 'vitest'
import { conceptFromJson, conceptToJson } from '../../../core/concepts/concept'
import { demonstratedBy, wheelsOn } from '../../../core/concepts/demonstrations'
import { learnConcept } from '../../../core/concepts/learn'
import { DEFAULT_SETTINGS } from '../../../core/concepts/settings'
import { solveCommand } from '../../../core/perform/solve'
import { binary, input } from '../../../core/signals/formula'
import { demonstrate, tryCommand } from '../../support/demonstrations'

const LIMITS = { maxSpeedCmPerS: 200 }
const inputs = [
  { name: 'front', channel: 'front', summary: 'first', unit: 'cm', role: 'sensor' },
  ...['command_left', 'command_right'].map((name) => ({
    name,
    channel: name,
    summary: 'mean',
    unit: 'cm/s',
    role: 'actuator',
  })),
]
/** The wheels together cover the distance ahead in a second, give or take a tenth. */
const approach = {
  name: 'Approach',
  recipe: { from: 'intervals', inputs },
  sensors: [
    {
      formula: binary('/', binary('+', input('command_left'), input('command_right')), input('front')),
      scale: 1,
      aim: 1,
    },
  ],
  demonstrated: {
    leftCmPerS: 30,
    rightCmPerS: 40,
    forwardSpreadCmPerS: 10,
    leadSpreadCmPerS: 0,
    measure: 'distance',
    amount: 100,
  },
  classes: [{ name: 'positive', regions: [{ bounds: [{ range: [0.9, 1.1], orMissing: false }], support: 9 }] }],
  otherwise: 'negative',
}
const solve = (front, concept = approach) => solveCommand(concept, new Map([['front', front]]), LIMITS)

test('meets the aim with the speeds nearest to the demonstrated ones', () => {
  const property = fc.property(fc.integer({ min: 20, max: 380 }), (front) => {
    const { speeds, durationS } = solve(front).command
    expect((speeds.leftCmPerS + speeds.rightCmPerS) / front).toBeCloseTo(1, 2)
    expect(speeds.rightCmPerS - speeds.leftCmPerS).toBeCloseTo(10, 1)
    expect((durationS * front) / 200).toBeCloseTo(1, 2)
  })
  fc.assert(property, { seed: 1, numRuns: 10 })
})

test('a wheel that the formula leaves out follows what the demonstrations held steady', () => {
  const formula = binary('/', input('command_left'), input('front'))
  const { speeds } = solve(120, { ...approach, sensors: [{ formula, scale: 1, aim: 1 }] }).command
  expect(speeds.leftCmPerS).toBeCloseTo(120, 0)
  expect(speeds.rightCmPerS).toBeCloseTo(130, 0)
  const slowed = solve(200, { ...approach, sensors: [{ formula, scale: 1, aim: 1 }] }).command.speeds
  expect([slowed.leftCmPerS, slowed.rightCmPerS].map(Math.round)).toEqual([190, 200])
})

test('says why there is no command', () => {
  const withInputs = (changed) => ({ ...approach, recipe: { from: 'intervals', inputs: changed } })
  expect(solve(1000).problem.code).toBe('no-command-fits')
  expect(solve(0).problem.code).toBe('no-command-fits')
  expect(solve(1).problem.message).toContain('over 180 s')
  expect(solve(NaN).problem.message).toContain('needs a reading of')
  expect(solve(50, withInputs(inputs.slice(0, 1))).problem.message).toContain('does not use any motor')
  expect(solve(50, withInputs(inputs.map((each) => ({ ...each, unit: 'pwm' })))).problem.code).toBe('no-wheels')
})

test.each([
  [
    'angle',
    180,
    [
      [10, 20, 18],
      [40, 60, 9],
      [90, 150, 3],
    ],
  ],
  [
    'distance',
    100,
    [
      [10, 10, 10],
      [20, 20, 5],
      [50, 50, 2],
    ],
  ],
  [
    'time',
    2,
    [
      [10, 12, 2],
      [20, 29, 2],
      [50, 50, 2],
    ],
  ],
])('goes by the %s where that was most constant', (measure, amount, drives) => {
  const dataset = {
    recipe: { inputs: inputs.slice(1) },
    columns: [0, 1].map((wheel) => Float64Array.from(drives, (drive) => drive[wheel])),
    classNames: ['positive', 'negative'],
    classOf: new Int32Array(3),
    otherwise: 'negative',
    places: drives.map((drive) => ({ startS: 0, endS: drive[2] })),
  }
  expect(demonstratedBy(dataset)).toMatchObject({ measure, amount })
})

test('the chassis says which of a robot’s channels are wheels, and names only those of another robot', () => {
  const speed = (name) => ({ name, channel: name, kind: 'number', unit: 'cm/s', role: 'actuator' })
  const wheelOf = wheelsOn(
    { wheels: [{ channel: 'm1', side: 'right' }] },
    ['m1', 'arm_left', 'command_left'].map(speed),
  )
  const sides = ['m1', 'arm_left', 'command_left', 'motor_right'].map(speed).map(wheelOf)
  expect(sides).toEqual(['right', null, 'left', 'right'])
})

test('wheels whose names tell no side are learned from, and get the sides that the profile declares', () => {
  const wheels = ['m1', 'm2'].map((name) => ({ ...inputs[1], name, channel: name }))
  const recipe = { from: 'intervals', inputs: [inputs[0], ...wheels] }
  const demonstrated = demonstratedBy({
    recipe,
    columns: [Float64Array.of(60, 80), Float64Array.of(35, 45), Float64Array.of(25, 35)],
    classNames: ['positive', 'negative'],
    classOf: new Int32Array(2),
    otherwise: 'negative',
    places: Array(2).fill({ startS: 0, endS: 2 }),
  })
  const formula = binary('/', binary('+', input('m1'), input('m2')), input('front'))
  const concept = { ...approach, recipe, demonstrated, sensors: [{ formula, scale: 1, aim: 1 }] }
  const solveWith = (...sides) => {
    const wheelOf = wheelsOn({ wheels: wheels.map(({ channel }, at) => ({ channel, side: sides[at] })) }, wheels)
    return solveCommand(concept, new Map([['front', 100]]), { ...LIMITS, wheelOf })
  }
  const speeds = (left, right) => ({ leftCmPerS: expect.closeTo(left, 0), rightCmPerS: expect.closeTo(right, 0) })
  expect(solveWith('left', 'right').command.speeds).toEqual(speeds(55, 45))
  expect(solveWith('right', 'left').command.speeds).toEqual(speeds(45, 55))
  expect(solveWith('left', 'left').problem.code).toBe('no-wheels')
  expect(solve(100, concept).problem.remedy).toContain('say so in the robot’s profile')
})

test('a Big Turn that was learned and saved drives one full lap of a larger room', () => {
  const learned = learnConcept(demonstrate({ seed: 77 }), DEFAULT_SETTINGS)
  const { span, touched, missCm } = tryCommand(conceptFromJson(conceptToJson(learned), 'file'), {
    seed: 1,
    sideCm: 900,
  })
  expect(span).toBeGreaterThan(0.62)
  expect(span).toBeLessThan(0.9)
  expect(touched).toBe(false)
  expect(missCm).toBeLessThan(20)
})
