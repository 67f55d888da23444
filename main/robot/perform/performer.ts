import { randomUUID } from 'node:crypto'
import { nearObstacle, sonarsAmong } from '../../../core/acorn/command/guard'
import { channelsToRead, type Readings, solveCommand, whyNotPerformable } from '../../../core/acorn/command/solve'
import { channelMismatch } from '../../../core/acorn/instances/inputs'
import type { StoredConcept } from '../../../core/api/concepts'
import { type Offer, OUT_OF_DATE, type PerformRequest } from '../../../core/api/perform'
import { OaklingError, type Problem } from '../../../core/errors'
import type { ApiContext } from '../../api/context'
import type { Lease } from '../driving/lease'
import { freshReadings } from './fresh-readings'
import { guardLease } from './guard-lease'

/** A reading has changed once it differs by this share, and for a sonar by this distance too. */
const CHANGED_SHARE = 0.05
const CHANGED_CM = 2

interface Pending {
  offer: Offer
  request: PerformRequest
  stored: StoredConcept
  readings: Readings
  /** The pilot's, which also rises when the link ends. */
  stopCount: number
}

function refuse({ code, message, remedy }: Problem): never {
  throw new OaklingError(code, message, remedy)
}

/** Solves a concept for the robot as it stands, and drives the answer only while it still stands so. */
export class Performer {
  private pending: Pending | undefined

  constructor(private readonly context: Pick<ApiContext, 'lab' | 'live' | 'pilot' | 'emit'>) {}

  async offer(request: PerformRequest): Promise<Offer> {
    const { live, pilot } = this.context
    const stored = await this.conceptNamed(request.name)
    const { concept } = stored
    const obstacle = whyNotPerformable(concept)
    if (obstacle) refuse(obstacle)
    this.checkStanding(request)
    const { stopCount } = pilot
    const wanted = channelsToRead(concept)
    const readings = await freshReadings(live, wanted)
    // Only now: a robot that has just connected shows its channels with its first readings.
    const { channels } = live.state()
    const sensed = concept.recipe.inputs.filter(({ role }) => role !== 'actuator')
    const mismatch = channelMismatch({ ...concept.recipe, inputs: sensed }, channels, 'This robot')
    if (mismatch) throw mismatch

    const near = nearObstacle(channels, readings, request.nearLimitCm)
    if (near) refuse(near)
    const { command, problem } = solveCommand(concept, readings, request)
    if (problem) refuse(problem)
    const offer: Offer = {
      ...command,
      id: randomUUID(),
      measure: concept.demonstrated!.measure,
      readings: channels
        .filter(({ name }) => wanted.includes(name))
        .map(({ name, unit }) => ({ channel: name, unit, value: readings.get(name)! })),
      sonars: [...sonarsAmong(channels).keys()],
    }
    this.pending = { offer, request, stored, readings, stopCount }
    return offer
  }

  /** Reads the sensors again, and takes the wheels if nothing has changed. The caller renews the lease. */
  async confirm(offerId: string): Promise<Lease> {
    const { live, pilot } = this.context
    const outOfDate = new OaklingError(
      OUT_OF_DATE,
      'Things have changed since this command was solved.',
      'Solve it again.',
    )
    const { pending } = this
    if (pending?.offer.id !== offerId) throw outOfDate
    this.pending = undefined
    const { offer, request, stored } = pending
    const latest = await this.conceptNamed(request.name)
    const readings = await freshReadings(live, channelsToRead(stored.concept))
    this.checkStanding(request)
    if (latest.id !== stored.id || pilot.stopCount !== pending.stopCount || this.hasMoved(pending, readings))
      throw outOfDate
    const near = nearObstacle(live.state().channels, readings, request.nearLimitCm)
    if (near) refuse(near)

    const lease = pilot.take({ kind: 'concept', label: request.name }, [
      { untilS: offer.durationS, speeds: offer.speeds },
    ])
    void guardLease(lease, live, request.nearLimitCm).then(
      (problem) => problem && this.context.emit('perform.cutShort', problem),
    )
    return lease
  }

  private hasMoved({ stored, readings: before }: Pending, now: Readings): boolean {
    const sonars = sonarsAmong(this.context.live.state().channels)
    const echoing = [...sonars.keys()].filter((name) => before.has(name) && now.has(name))
    return [...channelsToRead(stored.concept), ...echoing].some((name) => {
      const old = before.get(name)!
      const slack = Math.max(CHANGED_SHARE * Math.abs(old), CHANGED_CM / (sonars.get(name) ?? Infinity))
      return !(Math.abs((now.get(name) ?? NaN) - old) <= slack)
    })
  }

  private checkStanding({ name }: PerformRequest): void {
    const { pilot } = this.context
    pilot.checkMayTake({ kind: 'concept', label: name })
    if (pilot.lease)
      throw new OaklingError('still-driving', 'The robot is being driven.', 'Let it stand, then try again.')
  }

  private async conceptNamed(name: string): Promise<StoredConcept> {
    const latest = (await this.context.lab.read('concepts.versions', { name })).at(0)
    if (latest) return latest
    throw new OaklingError('not-learned', `"${name}" has not been learned.`, 'Learn it under Concepts first.')
  }
}
