import type { Random } from '../../random'
import { BIG_TURN, type Drive, planDrives } from '../../simulator/big-turn'
import { circleCommand, circleStart } from '../../simulator/circle'
import { distanceToWallCm } from '../../simulator/room'
import { DEFAULT_SONAR_MODEL, sonarReadingCm } from '../../simulator/sonars'
import { ROBOT_RADIUS_CM } from '../../simulator/world'
import { type Dataset, NEGATIVE, POSITIVE } from '../dataset'
import type { ConceptInput } from '../recipe'
import type { Repeat, Study } from './curves'

type Sides = readonly [number, number]

const ALL_ROOMS_CM: Sides = [200, 650]
const SMALL_ROOMS_CM: Sides = [200, 400]
const LARGE_ROOMS_CM: Sides = [450, 650]
const LAP_S = 100
const TEST_COUNT = 50

const INPUTS = ['sensor_r', 'sensor_l', 'motor_r', 'motor_l'].map((name, index): ConceptInput => ({
  name,
  channel: name,
  summary: 'value',
  ...(index < 2 ? { unit: 'cm', role: 'sensor' } : { unit: 'cm/s', role: 'actuator' }),
}))

function readings({ room, radiusCm, lapS }: Drive, random: Random): number[] {
  const start = circleStart(room, radiusCm)
  const sonarsCm = [-Math.PI / 2, Math.PI / 2].map((bearingRad) => {
    const wallCm = distanceToWallCm(room, { ...start, headingRad: start.headingRad + bearingRad })
    return sonarReadingCm(wallCm - ROBOT_RADIUS_CM, DEFAULT_SONAR_MODEL, random)
  })
  const { rightCmPerS, leftCmPerS } = circleCommand(radiusCm, lapS)
  return [...sonarsCm, rightCmPerS, leftCmPerS]
}

/** The paper's four features at the start of each drive. */
export function drivesDataset(drives: Drive[], random: Random): Dataset {
  const rows = drives.map((drive) => readings(drive, random))
  return {
    name: BIG_TURN,
    recipe: { from: 'rows', inputs: INPUTS },
    columns: INPUTS.map((_, input) => Float64Array.from(rows, (row) => row[input])),
    classNames: [POSITIVE, NEGATIVE],
    classOf: Int32Array.from(drives, ({ isBigTurn }) => (isBigTurn ? 0 : 1)),
    otherwise: NEGATIVE,
    notes: [],
  }
}

function repeatOf(plans: [sidesCm: Sides, count: number][], random: Random): Repeat {
  const drives: Drive[] = []
  const drive = (sidesCm: Sides, count: number): number[] =>
    planDrives({ count, sidesCm, lapS: LAP_S }, random).map((each) => drives.push(each) - 1)
  const stages = plans.map(([sidesCm, count]) => ({
    examples: drive(sidesCm, count).map((row) => [row]),
    testRows: drive(sidesCm, TEST_COUNT),
  }))
  return { dataset: drivesDataset(drives, random), stages }
}

const sides = ([fromCm, toCm]: Sides): string => `${fromCm} to ${toCm} cm`

/** The paper's Figure 5. */
export function bigTurnCurves(repeatCount: number, random: Random): Study {
  return {
    title: `${BIG_TURN}: learning curves`,
    method: `Generated circles in square rooms of ${sides(ALL_ROOMS_CM)}, tested on ${TEST_COUNT} others.`,
    repeats: Array.from({ length: repeatCount }, () => repeatOf([[ALL_ROOMS_CM, 50]], random)),
  }
}

/** The paper's Figure 6. */
export function bigTurnChange(repeatCount: number, random: Random): Study {
  const plans: [Sides, number][] = [
    [LARGE_ROOMS_CM, 30],
    [SMALL_ROOMS_CM, 20],
  ]
  return {
    title: `${BIG_TURN}: from large rooms to small`,
    method:
      `Generated circles in rooms of ${sides(LARGE_ROOMS_CM)}, then of ${sides(SMALL_ROOMS_CM)}, ` +
      `tested on ${TEST_COUNT} others in rooms of the size in use at each point.`,
    change: 'Small rooms',
    repeats: Array.from({ length: repeatCount }, () => repeatOf(plans, random)),
  }
}
