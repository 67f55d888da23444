import type { Behaviour } from '../../../core/behaviours/behaviour'
import type { Robot } from '../../../core/behaviours/on-robot'
import type { Problem } from '../../../core/errors'
import { LEASE_MS } from '../../../core/robot/driving'
import type { GuardRules } from '../../../core/robot/guard'
import { greatest } from '../../../core/statistics'
import { STILL } from '../../../core/wire/wheel-speeds'
import { Run } from '../../behaviours/run'
import { behaviourRun, type Decision, type Policy } from '../../behaviours/run-policies'
import { SensorWatchdog } from '../../robot/driving/sensor-watchdog'
import type { RobotParts } from '../../robot/robot-parts'

const STANDING: Decision = { speeds: STILL, state: null, stateName: null }
const TAKEN: Problem = { code: 'run-ended', message: 'Another control took over driving the robot.', remedy: '' }

/**
 * One run, and so one lease, in which behaviours take turns. All of them hear every row, so that the next takes over
 * without a stop. The robot stands unless `choose` was called within `LEASE_MS`.
 */
export class Following {
  /** Undefined while it lasts, and null where it was ended without a cause. */
  end: Problem | null | undefined
  /** Since when the guard has held the robot still. */
  heldSinceMs: number | undefined
  private chosen: { behaviour: Behaviour; atMs: number } | undefined
  private readonly run: Run

  constructor(
    parts: RobotParts,
    setup: { label: string; sessionId: string; behaviours: Behaviour[]; robot: Robot; rules: GuardRules },
  ) {
    const { label, sessionId, behaviours, robot, rules } = setup
    const policies = behaviours.map((behaviour) => behaviourRun(behaviour).policyFor(robot))
    const policy: Policy = {
      limitCm: rules.limitCm,
      outOfRangeS: greatest(policies.map(({ outOfRangeS }) => outOfRangeS)),
      firstReadingsS: greatest(policies.map(({ firstReadingsS }) => firstReadingsS)),
      start: ({ onDecision, onFault }) => {
        const decisions = new Map<Behaviour, Decision>()
        const deciders = policies.map((each, at) =>
          each.start({ onFault, onDecision: (decision) => decisions.set(behaviours[at], decision) }),
        )
        const decide = (): void => {
          const { chosen } = this
          if (chosen)
            onDecision(performance.now() - chosen.atMs > LEASE_MS ? STANDING : decisions.get(chosen.behaviour)!)
        }
        return {
          hear(batch) {
            for (const each of deciders) each.hear(batch)
            decide()
          },
          hearNothing(timeS) {
            for (const each of deciders) each.hearNothing!(timeS)
            decide()
          },
        }
      },
    }
    this.run = new Run(parts, {
      source: { kind: 'agent', label },
      sessionId,
      policy,
      watchdog: new SensorWatchdog(parts.live, rules, policy.outOfRangeS),
      onProgress: ({ isCorrecting, obstacle }) => {
        if (isCorrecting) this.run.end(TAKEN)
        this.heldSinceMs = obstacle ? (this.heldSinceMs ?? performance.now()) : undefined
      },
    })
    void this.run.ended.then((problem) => (this.end = problem))
  }

  choose(behaviour: Behaviour): void {
    this.chosen = { behaviour, atMs: performance.now() }
  }

  stop(): void {
    this.run.end()
  }
}
