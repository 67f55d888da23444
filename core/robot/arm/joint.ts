import { OaklingError } from '../../errors'
import type { Bus } from '../../wire/servos/buses'
import { MAX_STEP_DEG } from './path'

/** A hand may press a joint this far past its limit. The replay keeps within the limit. */
const PAST_LIMIT_DEG = 5
const STEPS_PER_TURN = 4096

/** One servo of an arm that is being moved, as it last answered. */
export class ArmJoint {
  /** By the names that the bus gives their fields. Positions, goals and limits are in steps. */
  registers: Record<string, number> = {}
  error = 0
  /** How many rounds in a row it has not answered. */
  missedRounds = 1
  sentGoal: number | undefined

  constructor(
    private readonly bus: Bus,
    readonly id: number,
    readonly name: string,
  ) {}

  get angleDeg(): number {
    return this.angleOf(this.registers.position)
  }

  get isKnownModel(): boolean {
    const { model } = this.registers
    return this.bus.models.some(([from, to]) => model >= from && model <= to)
  }

  /** Its position would change by a whole turn as its torque came on, and it would go back all that way. */
  get wouldWrap(): boolean {
    const { mode, position, homingOffset = 0 } = this.registers
    return mode === this.bus.singleTurnMode && Math.floor((position - homingOffset) / STEPS_PER_TURN) !== 0
  }

  /** As its goal was last read. */
  get isAtGoal(): boolean {
    const offDeg = (this.registers.goal - this.goalFor(this.angleDeg)) * this.bus.degreesPerStep
    return Math.abs(offDeg) <= MAX_STEP_DEG && !this.wouldWrap
  }

  angleOf(steps: number): number {
    return (steps - this.zero) * this.bus.degreesPerStep
  }

  /** Always within its limits. */
  goalFor(angleDeg: number): number {
    const { least, greatest } = this.registers
    return Math.min(Math.max(Math.round(this.zero + angleDeg / this.bus.degreesPerStep), least), greatest)
  }

  /** Throws unless it is a known servo that goes to its goals, and both it and these angles are within its limits. */
  checkFit(anglesDeg: Float64Array): void {
    const { name, bus } = this
    const { model, mode, least, greatest } = this.registers
    const refusal = (message: string, remedy: string): OaklingError => new OaklingError('unfit-joint', message, remedy)
    if (!this.isKnownModel)
      throw refusal(`${name} is a servo of model ${model}, which Oakling records but does not move.`, '')
    if (!bus.positionModes.includes(mode) || greatest <= least)
      throw refusal(
        `${name} is not in position mode with angle limits.`,
        'Set its mode and limits with the manufacturer’s tool.',
      )
    const [leastDeg, greatestDeg] = [least, greatest].map((steps) => this.angleOf(steps))
    const limits = `its limits of ${leastDeg.toFixed(0)}° to ${greatestDeg.toFixed(0)}°`
    const isOutside = (angle: number): boolean =>
      !(angle >= leastDeg - PAST_LIMIT_DEG && angle <= greatestDeg + PAST_LIMIT_DEG)
    if (isOutside(this.angleDeg) || this.wouldWrap)
      throw refusal(
        `${name} is at ${this.angleDeg.toFixed(1)}°, outside ${limits}.`,
        'Move it back within its limits by hand.',
      )
    const outside = anglesDeg.find(isOutside)
    if (outside !== undefined) {
      const remedy = 'Record the motion again on this arm, within its limits.'
      throw refusal(`The session takes ${name} to ${outside.toFixed(0)}°, outside ${limits}.`, remedy)
    }
  }

  private get zero(): number {
    return this.bus.range ? (this.registers.least + this.registers.greatest) / 2 : 0
  }
}
