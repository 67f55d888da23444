import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, onTestFinished, test } from 'vitest'
import { DEFAULT_CHOICES } from '../../../../core/concepts/recipe'
import { DEFAULT_SETTINGS } from '../../../../core/concepts/settings'
import { PASSIVE, SAFE } from '../../../../core/simulator/devices/create2'
import { presetDevice } from '../../../../core/wire/presets'
import { STILL } from '../../../../core/wire/wheel-speeds'
import { guardedBy } from '../../../../main/robot/driving/chassis'
import { SensorWatchdog } from '../../../../main/robot/driving/sensor-watchdog'
import { createRobotParts } from '../../../../main/robot/robot-parts'
import { hex } from '../../../support/devices'
import { playDevice } from '../../../support/played-device'
import { NO_PTY } from '../../../support/pty'
import { connectDevice, storedValues } from './device-rig'
import { keepRenewing, until } from './rig'

const CURVE = { leftCmPerS: 5, rightCmPerS: 10 }
const KEYS = { kind: 'keys', speeds: CURVE }
const turnsAt = (standIn, speeds) => until(() => expect(standIn.wheels).toEqual(speeds))

describe.skipIf(NO_PTY).each(['create2', 'epuck'])(NO_PTY ?? 'driving %s on a real port', (preset) => {
  test('every way of ending a motion stops the wheels', async () => {
    const { standIn, call, run, close, profile, path, isAble } = await connectDevice(preset)
    await call('driving.start', KEYS)
    await turnsAt(standIn, CURVE)
    // The window hangs.
    await turnsAt(standIn, STILL)
    for (const interrupt of [
      () => call('driving.stop').then(() => call('driving.rearm')),
      () => call('driving.halt', { whose: 'anyone' }),
      () => call('profiles.save', { ...profile, device: null }),
      () => call('robot.disconnect'),
      close,
    ]) {
      await call('profiles.save', profile)
      await call('robot.connect', { kind: 'serial', path, profileId: profile.id })
      await isAble()
      const running = run(KEYS)
      await turnsAt(standIn, CURVE)
      await interrupt()
      expect(await running).toMatch(/stopped|halted/)
      await turnsAt(standIn, STILL)
    }
  })

  test('after an unplug the wheels run on, and are stopped when the cable is back', async () => {
    const { played, standIn, run, path } = await connectDevice(preset)
    const running = run(KEYS)
    await turnsAt(standIn, CURVE)
    await played.unplug()
    expect(await running).toBe('lost')
    expect(standIn.wheels).toEqual(CURVE)
    const again = await playDevice(standIn, path)
    onTestFinished(() => again.unplug())
    await turnsAt(standIn, STILL)
    expect(again.heard().toString('latin1')).toMatch(preset === 'epuck' ? /^S\r/ : /^\x91\0\0\0\0/)
  })

  test('a robot that falls silent is stopped, and the stop is repeated until it is heard again', async () => {
    const { played, standIn, run, status } = await connectDevice(preset)
    const running = run(KEYS)
    await turnsAt(standIn, CURVE)
    played.isMuted = true
    expect(await running).toBe('halted')
    await until(async () =>
      expect(await status()).toMatchObject({ isStopUnanswered: true, problem: { code: 'no-answer' } }),
    )
    standIn.wheels = CURVE
    await turnsAt(standIn, STILL)
    played.isMuted = false
    await until(async () => expect((await status()).isStopUnanswered).toBe(false))
  })

  test('a recording holds the commands, also when decoded again, and is replayed', async () => {
    const { standIn, call, run, replayed, profile, isAble, labPath } = await connectDevice(preset)
    await call('profiles.save', { ...profile, commands: [{ name: 'Curve', ...CURVE, durationS: 0.6 }] })
    const { sessionId } = await call('robot.startRecording')
    await isAble()
    expect(await run({ kind: 'command', name: 'Curve' })).toBe('finished')
    await sleep(300)
    await call('robot.stopRecording')
    const commands = () => ['command_left', 'command_right'].map((name) => storedValues(labPath, sessionId, name))
    const recorded = commands()
    expect(recorded.map((values) => [...new Set(values.filter(Number.isFinite))])).toEqual([
      [5, 0],
      [10, 0],
    ])
    await call('decoding.apply', { sessionId, settings: { clock: 'host' } })
    expect(commands()).toEqual(recorded)
    const replaying = run({ kind: 'replay', sessionId, isConfirmed: true })
    await turnsAt(standIn, CURVE)
    expect(await replaying).toBe('finished')
    expect(await call('driving.replaySummary', await replayed())).toMatchObject({ topSpeedCmPerS: 10 })
    expect(standIn.wheels).toEqual(STILL)
  })

  test('keys keep their curve past the limit, and other motions are refused there', async () => {
    const { standIn, call, run, profile, status } = await connectDevice(preset)
    const { topSpeedCmPerS: top } = await status()
    expect(top).toBeCloseTo(preset === 'epuck' ? 14.175 : 50, 2)
    for (const { leftCmPerS } of (await status()).commands) expect(Math.abs(leftCmPerS)).toBeLessThanOrEqual(top / 2)
    const fast = { leftCmPerS: 50, rightCmPerS: 100 }
    const running = run({ kind: 'keys', speeds: fast })
    await turnsAt(standIn, { leftCmPerS: top / 2, rightCmPerS: top })
    await call('profiles.save', { ...profile, commands: [{ name: 'Dash', ...fast, durationS: 1 }] })
    await running
    await expect(run({ kind: 'command', name: 'Dash' })).rejects.toThrow('on this robot')
    await expect(run({ kind: 'circle', radiusCm: 100, lapS: 5 })).rejects.toThrow('above the limit')
  })

  test('the guard stops it at a wall, and lets it back away', async () => {
    const { dir, standIn, call, path, profile } = await connectDevice(preset)
    await call('robot.disconnect')
    const { stations, pilot, live } = createRobotParts(dir)
    onTestFinished(() => stations.disconnect())
    await stations.connect({ kind: 'serial', path, baud: 115_200 }, profile)
    await until(() => expect(pilot.status().ability).toBe('described'))
    const rules = { ...(await guardedBy(stations, dir)), limitCm: 10, allowsEscape: true }
    expect(rules.chassis.trackCm).toBe(preset === 'epuck' ? 5.2 : 23.5)
    const [ahead, back] = [10, -10].map((speed) => ({ leftCmPerS: speed, rightCmPerS: speed }))
    const watchdog = new SensorWatchdog(live, rules)
    expect(await watchdog.clearance(ahead)).toBeNull()
    keepRenewing(pilot.take({ kind: 'agent', label: 'Ahead' }, [{ untilS: Infinity, speeds: ahead }]))
    while (standIn.gapCm(0) > 1) standIn.world.roll(ahead, 0.05)
    expect((await watchdog.watch(ahead, () => false)).message).toMatch(/detected an obstacle/)
    expect(await new SensorWatchdog(live, rules).clearance(back)).toBeNull()
  })
})

describe.skipIf(NO_PTY)(NO_PTY ?? 'what a preset is sent', () => {
  test('a Create is only recorded in Passive mode, driven in Safe mode, and left in Passive mode', async () => {
    const { played, standIn, call, run } = await connectDevice('create2')
    await call('robot.startRecording')
    await sleep(200)
    const start = hex(
      presetDevice('create2')
        .start.map((each) => each.hex)
        .join(''),
    )
    expect([[...played.heard()], standIn.mode]).toEqual([[...start], PASSIVE])
    const running = run(KEYS)
    await turnsAt(standIn, CURVE)
    expect(standIn.mode).toBe(SAFE)
    await call('robot.disconnect')
    await running
    await until(() =>
      expect(played.heard().subarray(start.length).toString('hex')).toMatch(/^83(9100640032)+9100000000960080$/),
    )
  })

  test('a Create that falls to Passive mode ends the motion, and only a new one goes back to Safe mode', async () => {
    const { standIn, call, run, status } = await connectDevice('create2')
    const running = run(KEYS)
    await turnsAt(standIn, CURVE)
    await sleep(100)
    standIn.isLifted = true
    expect(await running).toBe('halted')
    expect((await status()).problem.remedy).toMatch(/Passive mode at a cliff/)
    expect(await run(KEYS)).toBe('halted')
    standIn.isLifted = false
    await sleep(100)
    expect(standIn.mode).toBe(PASSIVE)
    await call('driving.start', KEYS)
    await turnsAt(standIn, CURVE)
  })

  test('a description that was changed during a recording drives only once that has ended', async () => {
    const { standIn, call, run, profile, isAble } = await connectDevice('create2')
    await call('robot.startRecording')
    await call('profiles.save', {
      ...profile,
      device: { ...profile.device, drive: { ...profile.device.drive, scale: 20 } },
    })
    const running = run(KEYS)
    await turnsAt(standIn, CURVE)
    await call('robot.stopRecording')
    expect(await running).toBe('halted')
    await isAble()
    await call('driving.start', KEYS)
    await turnsAt(standIn, { leftCmPerS: 10, rightCmPerS: 20 })
  })

  test('an agent’s command that is too fast for an e-puck takes the same path in more time @slow', async () => {
    const { standIn, call } = await connectDevice('epuck')
    for (const polarity of ['positive', 'negative']) {
      const { sessionId } = await call('robot.startRecording')
      await until(async () => expect((await call('robot.status')).counts.rows).toBeGreaterThan(3))
      const { fromS, toS } = await call('live.state')
      await call('robot.stopRecording')
      for (const atS of [(fromS + toS) / 2, toS])
        await call('labels.add', { sessionId, name: 'Home', polarity, startS: atS, endS: atS })
      standIn.travelCm.left += 50
    }
    const choices = { ...DEFAULT_CHOICES, channels: ['travel_left'] }
    await call('concepts.learn', { name: 'Home', settings: DEFAULT_SETTINGS, choices })
    const robot = {
      facts: ['Home'],
      maxRepeats: 1,
      commands: [{ name: 'Curve', leftCmPerS: 25, rightCmPerS: 50, durationS: 0.2 }],
      needs: [{ name: 'praise', rise: { kind: 'time', fullAfterS: 9 }, metBy: { kind: 'key', key: '1' } }],
      pauseS: 0,
    }
    const { id: memoryId } = await call('memories.create', { name: 'Bot', world: { robot }, settings: {}, seed: 1 })
    const stepping = call('agent.step', { memoryId })
    await turnsAt(standIn, { leftCmPerS: 550 / 77.6, rightCmPerS: 1100 / 77.6 })
    await stepping
    await turnsAt(standIn, STILL)
    const { sessionId } = await call('robot.stopRecording')
    expect((await call('driving.replaySummary', { sessionId })).durationS).toBeGreaterThan(0.5)
  })

  test('an e-puck that was set going from the console is stopped at a disconnect', async () => {
    const { standIn, call } = await connectDevice('epuck')
    await until(() => call('robot.sendLine', { text: 'D,388,776', ending: 'CR' }))
    await turnsAt(standIn, CURVE)
    await call('robot.disconnect')
    await turnsAt(standIn, STILL)
  })

  test('a device that does not answer as the preset is neither driven nor sent a stop', async () => {
    const { played, call, run } = await connectDevice('epuck', 'nmea')
    await until(() => expect(played.heard().length).toBeGreaterThan(2))
    await expect(run(KEYS)).rejects.toThrow('has not replied')
    await call('driving.stop')
    await call('robot.disconnect')
    await sleep(50)
    expect(played.heard().toString()).toMatch(/^(N\r)+$/)
  })
})
