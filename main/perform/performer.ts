import { randomUUID } from 'node:crypto'
import type { Emit } from '../../core/api'
import { wheelsOn } from '../../core/concepts/demonstrations'
import { channelMismatch } from '../../core/concepts/instances/inputs'
import type { StoredConcept } from '../../core/concepts/stored-concept'
import { OaklingError } from '../../core/errors'
import { type SolvedCommand, OUT_OF_DATE, type PerformRequest } from '../../core/perform/request'
import { channelsToRead, type Readings, solveCommand, whyNotPerformable } from '../../core/perform/solve'
import { cmPerUnitOf, type GuardRules } from '../../core/robot/guard'
import type { Lab } from '../lab/lab'
import { chassisOf, guardedBy } from '../robot/driving/chassis'
import type { Lease } from '../robot/driving/lease'
import { refuse } from '../robot/driving/problems'
import { SensorWatchdog } from '../robot/driving/sensor-watchdog'
import type { RobotParts } from '../robot/robot-parts'
import { freshReadings } from './fresh-readings'
import { wallCollision, pathWarnings } from './path-checks'

/** A reading has changed once it differs by this share, and for a range sensor by this distance too. */
const CHANGED_SHARE = 0.05
const CHANGED_CM = 2

interface Pending {
  solved: SolvedCommand
  request: PerformRequest
  stored: StoredConcept
  readings: Readings
  rules: GuardRules
  /** The pilot's, which also rises when the connection ends. */
  stopCount: number
}

/** Solves a concept for the robot as it stands, and drives the answer only while it still stands so. */
export class Performer {
  private pending: Pending | undefined

  constructor(private readonly context: RobotParts & { readonly lab: Lab; emit: Emit }) {}

  async solve(request: PerformRequest): Promise<SolvedCommand> {
    const { live, stations, pilot, dataDir } = this.context
    const stored = await this.conceptNamed(request.name)
    const { concept } = stored
    const unfit = whyNotPerformable(concept, wheelsOn(chassisOf(stations), live.state().channels))
    if (unfit) refuse(unfit)
    this.checkStanding(request)
    const { stopCount } = pilot
    const wanted = channelsToRead(concept)
    const readings = await freshReadings(live, wanted)
    // Only now: a robot that has just connected shows its channels with its first readings.
    const { channels } = live.state()
    const sensed = concept.recipe.inputs.filter(({ role }) => role !== 'actuator')
    const mismatch = channelMismatch({ ...concept.recipe, inputs: sensed }, channels, 'This robot')
    if (mismatch) throw mismatch

    const rules = { ...(await guardedBy(stations, dataDir)), limitCm: request.nearLimitCm, allowsEscape: false }
    const { chassis } = rules
    const maxSpeedCmPerS = Math.min(request.maxSpeedCmPerS, pilot.topSpeedCmPerS)
    const { command, problem } = solveCommand(concept, readings, {
      maxSpeedCmPerS,
      wheelOf: wheelsOn(chassis, channels),
    })
    if (problem) refuse(problem)
    const view = stations.simulator.view()
    const hazard =
      (await new SensorWatchdog(live, rules).clearance(command.speeds)) ??
      (view && wallCollision(view, command, rules.limitCm))
    if (hazard) refuse(hazard)
    const solved: SolvedCommand = {
      ...command,
      id: randomUUID(),
      measure: concept.demonstrated!.measure,
      readings: channels
        .filter(({ name }) => wanted.includes(name))
        .map(({ name, unit }) => ({ channel: name, unit, value: readings.get(name)! })),
      chassis,
      warnings: view ? [] : pathWarnings(rules, command, { channels, readings }),
    }
    this.pending = { solved, request, stored, readings, rules, stopCount }
    return solved
  }

  /** Reads the sensors again, and takes the wheels if nothing has changed. The caller renews the lease. */
  async confirm(commandId: string): Promise<Lease> {
    const { live, pilot } = this.context
    const outOfDate = new OaklingError(
      OUT_OF_DATE,
      'The robot’s situation has changed since this motion was planned.',
      'Plan it again.',
    )
    const { pending } = this
    if (pending?.solved.id !== commandId) throw outOfDate
    this.pending = undefined
    const { solved, request, stored, rules } = pending
    const latest = await this.conceptNamed(request.name)
    const readings = await freshReadings(live, channelsToRead(stored.concept))
    const watchdog = new SensorWatchdog(live, rules)
    const hazard = await watchdog.clearance(solved.speeds)
    this.checkStanding(request)
    if (latest.id !== stored.id || pilot.stopCount !== pending.stopCount || this.hasMoved(pending, readings))
      throw outOfDate
    if (hazard) refuse(hazard)

    const lease = pilot.take({ kind: 'concept', label: request.name }, [
      { untilS: solved.durationS, speeds: solved.speeds },
    ])
    void watchdog
      .watch(solved.speeds, () => lease.endReason !== null)
      .then((problem) => {
        if (!problem || lease.endReason) return
        lease.end('halted')
        this.context.emit('perform.cutShort', problem)
      })
    return lease
  }

  private hasMoved({ stored, rules, readings: before }: Pending, now: Readings): boolean {
    const { channels } = this.context.live.state()
    const cmPerUnit = new Map(rules.chassis.rangeSensors.map((each) => [each.channel, cmPerUnitOf(each, channels)]))
    const echoing = [...cmPerUnit.keys()].filter((name) => before.has(name) && now.has(name))
    return [...channelsToRead(stored.concept), ...echoing].some((name) => {
      const old = before.get(name)!
      const slack = Math.max(CHANGED_SHARE * Math.abs(old), CHANGED_CM / (cmPerUnit.get(name) ?? Infinity))
      return !(Math.abs((now.get(name) ?? NaN) - old) <= slack)
    })
  }

  private checkStanding({ name }: PerformRequest): void {
    const { pilot } = this.context
    pilot.checkMayTake({ kind: 'concept', label: name })
    if (pilot.lease)
      throw new OaklingError('still-driving', 'The robot is being driven.', 'Wait until it stops, then try again.')
  }

  private async conceptNamed(name: string): Promise<StoredConcept> {
    const latest = (await this.context.lab.read('concepts.versions', { name })).at(0)
    if (latest) return latest
    throw new OaklingError('not-learned', `"${name}" has not been learned.`, 'Learn it under Concepts first.')
  }
}
