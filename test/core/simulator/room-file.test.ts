import fc from 'fast-check'
import { expect, test } from 'vitest'
import { OaklingError } from '../../../core/errors'
import { wallGapCm } from '../../../core/perform/path'
import { Random } from '../../../core/random'
import { poseOffCharger } from '../../../core/simulator/charger'
import { circleStart } from '../../../core/simulator/circle'
import { formOf, modelOf } from '../../../core/simulator/robot-form'
import { directionDegOf, ROBOTS, ROVER, sonarRing } from '../../../core/simulator/robot-model'
import { isFree } from '../../../core/simulator/room'
import { roomFromYaml, roomToYaml } from '../../../core/simulator/room-file'
import { faultOfPlan, planOf, roomOf } from '../../../core/simulator/room-plan'
import { SHIPPED_ROOM_NAMES, shippedRoom } from '../../../core/simulator/rooms'
import { checkedRoom, numberedRoom } from '../../../core/simulator/simulation'
import { ROBOT_RADIUS_CM } from '../../../core/simulator/world'

const SQUARE = 'outline: [[0, 0], [400, 0], [400, 400], [0, 400]]\n'
const read = (text) => roomFromYaml(text, 'a.yaml')

test('a room is the same after saving and opening, whatever its name, place and direction of drawing', () => {
  const name = fc.string({ unit: 'grapheme', minLength: 1 }).map((text) => `${text}.`.trim().normalize())
  fc.assert(
    fc.property(fc.nat(), name, fc.integer({ min: -5000, max: 5000 }), fc.boolean(), (seed, name, shiftCm, flips) => {
      const plan = { ...planOf(numberedRoom(seed)), name }
      expect(faultOfPlan(plan)).toBeUndefined()
      const shifted = (point) => ({ ...point, xCm: point.xCm + shiftCm })
      const drawn = {
        name,
        outline: (flips ? plan.outline.toReversed() : plan.outline).map(shifted),
        obstacles: plan.obstacles.map((corners) => corners.map(shifted)),
        charger: shifted(plan.charger),
        start: shifted(plan.start),
      }
      const room = roomOf(plan)
      const start = { ...room.start, headingRad: expect.closeTo(plan.start.headingRad, 4) }
      expect(read(roomToYaml(roomOf(drawn)))).toEqual({ ...room, start })
    }),
    { seed: 1 },
  )
})

test('a damaged file is refused with its line, or gives a room that the robot fits in', () => {
  const text = roomToYaml(shippedRoom('office'))
  const patch = fc.constantFrom('', '0', '9', '-', '[', ']', ',', '\n', ':', '.', 'e9', '*a', '#', '[[[[')
  fc.assert(
    fc.property(fc.nat(text.length), fc.nat(6), patch, (at, cut, put) => {
      let room
      try {
        room = read(text.slice(0, at) + put + text.slice(at + cut))
      } catch (error) {
        expect(error).toBeInstanceOf(OaklingError)
        return void expect(error.message).toMatch(/^a\.yaml, line \d+: /)
      }
      expect(checkedRoom.safeParse(room).error).toBeUndefined()
      expect(isFree(room, room.start, ROBOT_RADIUS_CM)).toBe(true)
    }),
    { seed: 1, numRuns: 300 },
  )
})

test.each([
  ['outline: [[0, 0], [400, 400], [400, 0], [0, 400]]\nstart: [50, 200]', 'line 1: The outline crosses itself'],
  ['outline: [[0, 0], [400, 0], [200, 0], [0, 400]]\nstart: [50, 50]', 'The outline touches itself at corner 3'],
  ['outline: []\nstart: [50, 50]', 'needs at least three corners'],
  ['outline: [[0, 0], [4, 0], [4, 3], [0, 3]]\nstart: [1, 1]', 'is 4 by 3 cm, and each side must be 100 to 2000 cm'],
  [
    `${SQUARE}obstacles:\n  - [[50, 50], [300, 50], [50, 300]]\nstart: [90, 90]`,
    'line 4: The start is inside obstacle 1',
  ],
  [`${SQUARE}obstacles:\n  - [[500, 50], [600, 50], [500, 300]]\nstart: [90, 90]`, 'line 3: Obstacle 1 is outside'],
  [`${SQUARE}start: [5, 90]`, 'less than 15 cm from a wall'],
  [`${SQUARE}start: [90, 90]\ncharger: [500, 0]`, 'line 3: The charger is outside the room'],
  [`${SQUARE}start: 90, 90`, '"start" must be a point in centimetres'],
  [`${SQUARE}start: [90, 90]\nobstacle: []`, 'line 3: The room file has no field "obstacle"'],
  [`${SQUARE}start: [90, 90]\nobstacles: [${'[[1, 1], [9, 1], [1, 9]],'.repeat(70)}]`, 'the limit is 200'],
])('a fault is named: %#', (text, cause) => {
  expect(() => read(text)).toThrow(cause)
})

test('a closed outline and empty keys read as the plain file does', () => {
  const closed = SQUARE.replace(']]', '], [0, 0]]')
  expect(read(`${closed}obstacles:\ncharger:\nstart: [90, 90]`)).toEqual(read(`${SQUARE}start: [90, 90]`))
})

test('circles, planned paths and scattering heed the obstacles and walls of any room', () => {
  const corridor = shippedRoom('corridor')
  expect(() => circleStart(corridor, 100)).toThrow('would run into something')
  const toward = { room: corridor, pose: { ...corridor.start, headingRad: Math.PI / 2 } }
  expect(wallGapCm(toward, { speeds: { leftCmPerS: 20, rightCmPerS: 20 }, durationS: 4 })).toBeCloseTo(10)
  const cramped = read('outline: [[0, 0], [900, 0], [900, 50], [50, 50], [50, 900], [0, 900]]\nstart: [25, 25]')
  for (const room of [cramped, ...SHIPPED_ROOM_NAMES.map(shippedRoom)])
    expect(isFree(room, poseOffCharger(room, new Random(1)), 0)).toBe(true)
})

test('a robot comes through its form unchanged, and each sonar’s name gives its direction', () => {
  for (const { model } of Object.values(ROBOTS)) expect(modelOf(formOf(model))).toEqual(model)
  for (const { name, bearingRad } of [7, 8, 24].flatMap(sonarRing))
    expect(Math.abs(directionDegOf(name) - (bearingRad * 180) / Math.PI)).toBeLessThan(0.51)
  expect(() => modelOf({ ...formOf(ROVER), directions: '0, 360' })).toThrow('face the same direction')
  expect(() => modelOf({ ...formOf(ROVER), directions: '0, left' })).toThrow('"left" is not a direction')
})
