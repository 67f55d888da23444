import type { Random } from '../random'

/** In the order in which the board reports them. A bearing turns anticlockwise from the robot's heading. */
export const SONARS = [
  { name: 'sonar_front', bearingRad: 0 },
  { name: 'sonar_left', bearingRad: Math.PI / 2 },
  { name: 'sonar_right', bearingRad: -Math.PI / 2 },
  { name: 'sonar_back', bearingRad: Math.PI },
] as const

/** How a reading departs from the true distance. */
export interface SonarModel {
  /** The standard deviation, as a share of the distance. */
  noise: number
}

export const DEFAULT_SONAR_MODEL: SonarModel = { noise: 0.01 }

export function sonarReadingCm(distanceCm: number, model: SonarModel, random: Random): number {
  return Math.max(0, random.normal(distanceCm, distanceCm * model.noise))
}
