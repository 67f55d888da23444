import { z } from 'zod'
import { DEFAULT_SONAR_MODEL, REAL_SONAR_MODEL, type Sonar, type SonarModel, SONARS } from './sonars'

/** How a simulated robot is built. */
export interface RobotModel {
  sonars: readonly Sonar[]
  /** A sonar reads the nearest wall within a cone this wide. */
  beamDeg: number
  sonar: SonarModel
  /** It reads 1 while the front half of the robot touches something. */
  hasBumper: boolean
  /** The time in which a wheel makes two thirds of a change in speed. */
  wheelLagS: number
  /** How far a wheel's speed on the floor wanders from its own, as a share. */
  slip: number
  /** How long it drives on a full one, and how long an empty one takes to fill. Standing, it lasts four times as long. */
  battery: { drivingS: number; chargingS: number } | null
}

/** Hiraki's robot: four thin beams and ideal wheels. */
export const PAPER_ROBOT: RobotModel = {
  sonars: SONARS,
  beamDeg: 0,
  sonar: DEFAULT_SONAR_MODEL,
  hasBumper: false,
  wheelLagS: 0,
  slip: 0,
  battery: null,
}

const RING = ['front', 'front_left', 'left', 'back_left', 'back', 'back_right', 'right', 'front_right']

/** Evenly spaced, anticlockwise from the front. Other counts than 1, 2, 4 and 8 are named by their degrees. */
export function sonarRing(count: number): Sonar[] {
  return Array.from({ length: count }, (_, at) => ({
    name: `sonar_${RING.length % count === 0 ? RING[(at * RING.length) / count] : Math.round((360 * at) / count)}`,
    bearingRad: 2 * Math.PI * (at / count - Number(2 * at > count)),
  }))
}

/** The sonar that faces a whole number of degrees anticlockwise from the front. */
export function sonarFacing(directionDeg: number): Sonar {
  const turnDeg = ((directionDeg % 360) + 360) % 360
  return {
    name: `sonar_${RING[turnDeg / 45] ?? turnDeg}`,
    bearingRad: 2 * Math.PI * (turnDeg / 360 - Number(turnDeg > 180)),
  }
}

/** Where a sonar of the simulator faces, within ±180°, by the name that the simulator gave it. */
export function directionDegOf(name: string): number | undefined {
  const [, place = ''] = /^sonar_(.+)$/.exec(name) ?? []
  const turnDeg = /^\d+$/.test(place) ? Number(place) : 45 * RING.indexOf(place)
  return turnDeg >= 0 && turnDeg < 360 ? turnDeg - 360 * Number(turnDeg > 180) : undefined
}

/** A robot with the faults of a real one. */
export const ROVER: RobotModel = {
  sonars: sonarRing(8),
  beamDeg: 30,
  sonar: { noise: 0.02, rangeCm: 1000, dropout: 0.03 },
  hasBumper: true,
  wheelLagS: 0.15,
  slip: 0.05,
  battery: { drivingS: 600, chargingS: 60 },
}

export const ROBOTS = {
  ideal: { title: 'Ideal robot', summary: 'four sonars, as in the ACORN-II paper', model: PAPER_ROBOT },
  realSonars: {
    title: 'Realistic sonars',
    summary: `${REAL_SONAR_MODEL.rangeCm} cm range, with some lost echoes`,
    model: { ...PAPER_ROBOT, sonar: REAL_SONAR_MODEL },
  },
  rover: { title: 'Rover', summary: 'eight sonars, a bumper and a battery', model: ROVER },
}

export function isSameModel(one: RobotModel, other: RobotModel): boolean {
  // Parsing puts the keys in one order.
  const [first, second] = [one, other].map((each) => JSON.stringify(robotModel.safeParse(each).data ?? each))
  return first === second
}

export function titleOfModel(model: RobotModel): string {
  return Object.values(ROBOTS).find((each) => isSameModel(each.model, model))?.title ?? 'Custom robot'
}

export const MODEL_LIMITS = {
  sonars: 36,
  beamDeg: 90,
  noise: 0.5,
  dropout: 0.9,
  rangeCm: 3000,
  wheelLagS: 2,
  slip: 0.5,
  batteryS: 86_400,
}

const upTo = (most: number, least = 0): z.ZodNumber => z.number().min(least).max(most)

const sonar = z
  .object({ name: z.string(), bearingRad: z.number() })
  .refine(
    ({ name, bearingRad }) => Math.abs((directionDegOf(name) ?? NaN) - (bearingRad * 180) / Math.PI) < 1,
    'A simulated sonar is named after its direction',
  )

/** Also reads one that has been through JSON, where an unlimited range is null. */
export const robotModel: z.ZodType<RobotModel, RobotModel> = z.object({
  sonars: z
    .array(sonar)
    .min(1, 'The robot needs a range sensor')
    .max(MODEL_LIMITS.sonars, `The robot can have at most ${MODEL_LIMITS.sonars} range sensors`)
    .refine(
      (all) => new Set(all.map(({ name }) => name)).size === all.length,
      'Two range sensors face the same direction',
    )
    .readonly(),
  beamDeg: upTo(MODEL_LIMITS.beamDeg),
  sonar: z.object({
    noise: upTo(MODEL_LIMITS.noise),
    rangeCm: z.preprocess((value: number) => value ?? Infinity, upTo(MODEL_LIMITS.rangeCm, 1).or(z.literal(Infinity))),
    dropout: upTo(MODEL_LIMITS.dropout),
  }),
  hasBumper: z.boolean(),
  wheelLagS: upTo(MODEL_LIMITS.wheelLagS),
  slip: upTo(MODEL_LIMITS.slip),
  battery: z.object({ drivingS: upTo(MODEL_LIMITS.batteryS, 1), chargingS: upTo(MODEL_LIMITS.batteryS, 1) }).nullable(),
})
