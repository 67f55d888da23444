import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, onTestFinished, test } from 'vitest'
import { numberAt } from '../../../../core/simulator/devices/servo-arm'
import { playDevice } from '../../../support/played-device'
import { NO_PTY } from '../../../support/pty'
import { connectDevice, storedValues } from './device-rig'
import { until } from './rig'

const STEPS_PER_DEG = 4096 / 360

/** A session in which a hand moves the second joint by `turnDeg`. All writes to the servos from then on are kept. */
async function demonstrate(preset, turnDeg) {
  const rig = await connectDevice(preset)
  const { standIn, call, labPath } = rig
  const { map, servos } = standIn
  standIn.isGuided = false
  const writes = []
  const write = standIn.write.bind(standIn)
  standIn.write = (servo, address, data) => {
    writes.push({ id: servo.id, address, value: numberAt(data, 0, data.length), position: Math.round(servo.position) })
    write(servo, address, data)
  }
  const joint = servos[1]
  joint.position = 2020
  const name = preset === 'so101' ? 'shoulder_lift' : 'servo_2'
  const nextRows = async () => {
    const { rows } = (await call('robot.status')).counts
    await until(async () => expect((await call('robot.status')).counts.rows).toBeGreaterThan(rows + 3))
  }
  await nextRows()
  const { sessionId } = await call('robot.startRecording')
  await nextRows()
  const from = Math.round(joint.position)
  for (let part = 1; part <= 10; part++) {
    joint.position = from + Math.round((part / 10) * turnDeg * STEPS_PER_DEG)
    await sleep(20)
  }
  await nextRows()
  await call('robot.stopRecording')
  const to = joint.position
  joint.position = from + 5 * STEPS_PER_DEG
  expect(writes).toEqual([])
  return {
    ...rig,
    sessionId,
    joint,
    from,
    to,
    writes,
    nextRows,
    angles: (id = sessionId) => storedValues(labPath, id, name),
    replay: (more) => rig.run({ kind: 'replay', sessionId, isConfirmed: true, ...more }),
    goals: () => writes.filter(({ id, address }) => id === joint.id && address === map.goal).map(({ value }) => value),
    torques: () => servos.map(({ registers }) => registers[map.torque]),
    isUnderWay: (replaying) =>
      Promise.race([
        until(() => expect(joint.position).toBeGreaterThan(from + 7 * STEPS_PER_DEG)),
        replaying.then(async (end) => expect.fail(`The replay ended: ${end} ${(await rig.status()).problem?.message}`)),
      ]),
  }
}

describe.skipIf(NO_PTY).each(['so101', 'dynamixel'])(NO_PTY ?? 'the arm %s on a real port', (preset) => {
  test('a replay stiffens it where it is, goes to the first pose and follows in small steps, through echoes and lost replies', async () => {
    const rig = await demonstrate(preset, 40)
    const { standIn, joint, from, to, writes, call } = rig
    const { map } = standIn
    standIn.echoes = true
    const reply = standIn.reply.bind(standIn)
    let replyCount = 0
    standIn.reply = (...parts) => ++replyCount % 17 === 0 || reply(...parts)
    const start = Math.round(joint.position)
    expect(await rig.replay()).toBe('finished')
    expect(
      writes.slice(0, standIn.servos.length).map(({ address, value, position }) => [address, value - position]),
    ).toEqual(standIn.servos.map(() => [map.goal, 0]))
    expect(
      new Set(writes.map(({ address, value }) => (address === map.goal ? 'goal' : `${address}=${value}`))),
    ).toEqual(new Set(['goal', `${map.torque}=1`]))
    const goals = rig.goals()
    expect(goals[0]).toBe(start)
    expect(Math.abs(Math.min(...goals) - from)).toBeLessThanOrEqual(STEPS_PER_DEG + 1)
    expect(Math.abs(goals.at(-1) - to)).toBeLessThanOrEqual(STEPS_PER_DEG + 1)
    expect(Math.max(...goals.slice(1).map((goal, at) => Math.abs(goal - goals[at])))).toBeLessThanOrEqual(
      5 * STEPS_PER_DEG + 1,
    )

    const { sessionId, overlay } = await rig.replayed()
    const angles = rig.angles(sessionId)
    expect(Math.abs(angles.findLast(Number.isFinite) - rig.angles().findLast(Number.isFinite))).toBeLessThan(1.2)
    expect(overlay.sessionId).toBe(rig.sessionId)
    await call('decoding.apply', { sessionId, settings: { clock: 'host' } })
    expect(rig.angles(sessionId)).toEqual(angles)

    expect((await rig.status()).isArmStiff).toBe(true)
    await call('driving.stop')
    await expect(call('driving.goLimp')).rejects.toThrow('isSupported')
    expect(rig.torques()).not.toContain(0)
    await call('driving.goLimp', { isSupported: true })
    expect(rig.torques()).not.toContain(1)
    expect((await rig.status()).isArmStiff).toBe(false)
  })

  test.each([
    ['STOP', ({ call }) => call('driving.stop'), 'stopped', undefined],
    ['a disconnect', ({ call }) => call('robot.disconnect'), 'halted', undefined],
    ['an error bit', ({ joint }) => (joint.error = preset === 'so101' ? 32 : 128), 'halted', /reports .*overload/],
    ['lost replies', ({ standIn }) => (standIn.servos[2].isSilent = true), 'halted', /No replies are coming from/],
    ['a blocked joint', ({ joint }) => (joint.isBlocked = true), 'halted', /(shoulder_lift|servo_2)" fell behind/],
  ])('%s ends a replay, and the arm holds its pose', async (_, interrupt, end, message) => {
    const rig = await demonstrate(preset, 60)
    const { joint, to } = rig
    const replaying = rig.replay({ topJointDegPerS: 30 })
    await rig.isUnderWay(replaying)
    await interrupt(rig)
    expect(await replaying).toBe(end)
    expect((await rig.status()).problem?.message).toEqual(message && expect.stringMatching(message))
    await rig.replayed()
    await until(() => expect(rig.goals().at(-1)).toBe(Math.round(joint.position)))
    expect(joint.position).toBeLessThan(to - 5 * STEPS_PER_DEG)
    expect(rig.torques()).not.toContain(0)
  })

  test('nothing is written for STOP alone, a pose outside the limits, or a servo of another mode or model', async () => {
    const rig = await demonstrate(preset, 30)
    const { standIn, joint, call, from } = rig
    await call('driving.stop')
    await expect(rig.replay()).rejects.toThrow('STOP is on')
    await call('driving.rearm')
    await expect(rig.run({ kind: 'command', name: 'Forward' })).rejects.toThrow('no wheels')
    const [modeAt, modelAt] = preset === 'so101' ? [33, 3] : [11, 0]
    const narrow = () => {
      joint.registers.set([(from - 100) & 255, (from - 100) >> 8], standIn.map.least)
      joint.registers.set([(from + 100) & 255, (from + 100) >> 8], standIn.map.greatest)
    }
    for (const [change, message] of [
      [() => (joint.registers[modeAt] = 1), 'not in position mode'],
      [() => joint.registers.set([4, 5 + 2 * (preset !== 'so101')], modelAt), 'records but does not move'],
      [narrow, 'The session takes'],
      [() => (joint.position = 10), 'Move it back within'],
    ]) {
      const registers = joint.registers.slice()
      change()
      expect(await rig.replay()).toBe('halted')
      const { problem } = await rig.status()
      expect(`${problem.message} ${problem.remedy}`).toContain(message)
      joint.registers.set(registers)
      await until(async () => expect((await call('robot.status')).recording).toBeNull())
    }
    expect(rig.writes).toEqual([])
  })
})

describe.skipIf(NO_PTY)(NO_PTY ?? 'an arm’s torque', () => {
  test('stays off where the goal was not taken, or the position would wrap', async () => {
    const rig = await demonstrate('dynamixel', 20)
    const { standIn, call } = rig
    const write = standIn.write
    standIn.write = (servo, address, data) => (servo.id === 3 && address === 116) || write(servo, address, data)
    expect(await rig.replay()).toBe('halted')
    expect((await rig.status()).problem.code).toBe('goal-not-taken')
    await until(async () => expect((await call('robot.status')).recording).toBeNull())
    standIn.servos[0].position = -10
    expect(await rig.replay()).toBe('halted')
    expect((await rig.status()).problem.message).toContain('servo_1 is at -0.9°')
    expect(rig.torques()).toEqual([0, 0, 0])
  })

  test('is left alone after an unplug', async () => {
    const rig = await demonstrate('so101', 60)
    const replaying = rig.replay({ topJointDegPerS: 30 })
    await rig.isUnderWay(replaying)
    await rig.played.unplug()
    expect(await replaying).toBe('lost')
    const count = rig.writes.length
    const again = await playDevice(rig.standIn, rig.path)
    onTestFinished(() => again.unplug())
    await rig.isAble()
    await rig.nextRows()
    expect(rig.writes).toHaveLength(count)
  })
})
