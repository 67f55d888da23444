import { expect, it } from 'vitest'
import { behaviourFromJson } from '../../../core/behaviours/behaviour'
import { BehaviourRunner } from '../../../core/behaviours/runner'
import { behaviourText } from '../../../core/behaviours/wording'
import { WALL_FOLLOWER } from '../../support/behaviours'

/** Rows of front and right, a tenth of a second apart. */
function stepsOf(rows, behaviour = WALL_FOLLOWER) {
  const runner = new BehaviourRunner(behaviour)
  return rows.map((row, at) => runner.step(at / 10, row))
}
const statesOf = (fronts) => stepsOf(fronts.map((front) => [front, 40])).map(({ state }) => state)

it('a law follows its reading within its limits, and never beyond the speeds that were shown', () => {
  expect(
    stepsOf([
      [200, 45],
      [200, 20],
      [200, 300],
    ]).map(({ values }) => values),
  ).toEqual([
    [24, 20],
    [14, 27],
    [27, 14],
  ])
})

it('a state persists until its condition or for its time, and another follows it', () => {
  expect(statesOf([70, 50, 70, 80, 81, 70])).toEqual([3, 2, 2, 2, 3, 3])
  expect(statesOf([9, 200, 200, 200, 200, 200])).toEqual([1, 1, 1, 0, 0, 3])
})

it.each([
  [NaN, 'No reading is coming from sonar_front.'],
  [-1, 'No reading is coming from sonar_front.'],
  [25_000, 'sonar_front reads 25000 cm, far outside the demonstrated range of 5 to 400.'],
])('a reading of %d is bridged for half a second, and then it stops and says why', (front, stopReason) => {
  const steps = stepsOf([[200, 40], ...Array(6).fill([front, 40])])
  expect(steps.slice(-2)).toEqual([
    { values: [22, 22], state: 3, stopReason: null },
    { values: [0, 0], state: null, stopReason },
  ])
})

it('a sonar that was often out of range may be silent for a while, and a position stays where it is', () => {
  const [front, right] = WALL_FOLLOWER.inputs
  const outputs = WALL_FOLLOWER.outputs.map((each) => ({ ...each, rest: null }))
  const steps = stepsOf(Array(203).fill([NaN, 45]), {
    ...WALL_FOLLOWER,
    inputs: [{ ...front, whenSilent: 400 }, right],
    outputs,
  })
  expect([steps[199], steps[202]]).toMatchObject([
    { values: [24, 20], state: 3 },
    { values: [24, 20], state: null },
  ])
})

it('reads as sentences', () => {
  expect(
    behaviourText(WALL_FOLLOWER)
      .split('\n')
      .map((line) => line.trim()),
  ).toEqual([
    '1. Swerve, after Back off:',
    'go at 5 cm/s, steering left by 5 cm/s, for 0.2 s',
    '2. Back off, if sonar_front ≤ 10 cm:',
    'go straight at −10 cm/s, for 0.3 s',
    '3. Turn left, if sonar_front ≤ 50 cm:',
    'turn left on the spot at 15 cm/s, until sonar_front > 80 cm',
    '4. Steer, otherwise:',
    'go at 22 cm/s, steering right by 0.4 × (sonar_right − 40 cm)',
    '(sonar_right is limited to the range 20 to 60 cm)',
    '',
  ])
})

it.each([
  [{ states: WALL_FOLLOWER.states.slice(0, 3) }, 'its last state must have no condition'],
  [{ inputs: [] }, 'reads "sonar_front", which is not among its inputs'],
  [{ formatVersion: 3 }, 'written by a newer Oakling'],
])('a file that does not hold together is refused: %#', (change, cause) => {
  expect(() => behaviourFromJson(JSON.stringify({ ...WALL_FOLLOWER, ...change }), 'mine.json')).toThrow(cause)
})
