import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, test } from 'vitest'
import { WheelsLiftedChecks } from '../../../../main/robot/driving/wheels-lifted-checks'
import { NO_PTY } from '../../../support/pty'
import { connectPilot, FORWARD, keepRenewing, plugIn, until } from './rig'

const KEYS = { kind: 'keys', label: 'Keys' } as const
const AGENT = { kind: 'agent', label: 'Agent' } as const
const FOR_LONG = [{ untilS: Infinity, speeds: FORWARD }]
const OWN = { drive: 'm {left} {right}', stop: 'halt' }
const count = (items, wanted) => items.filter((item) => item === wanted).length

async function drivenBoard() {
  const rig = await connectPilot('protocol')
  const lease = rig.pilot.take(KEYS, FOR_LONG)
  const stall = keepRenewing(lease)
  await until(() => expect(count(rig.board.kinds(), 'drive')).toBeGreaterThan(2))
  return { ...rig, lease, stall }
}

async function expectLastingStop(board) {
  await until(() => expect(board.kinds()).toContain('stop'))
  await sleep(250)
  expect(board.kinds().lastIndexOf('drive')).toBeLessThan(board.kinds().indexOf('stop'))
}

describe.skipIf(NO_PTY)(NO_PTY ?? 'what a board that speaks the protocol receives', () => {
  test('a source that stalls loses the wheels for good', async () => {
    const { board, lease, stall } = await drivenBoard()
    stall()
    expect(await lease.ended).toBe('expired')
    expect(lease.steer(FORWARD)).toBe('expired')
    await expectLastingStop(board)
  })

  test('a timed motion outlasts a slow source, but not a stall in which the board has stopped itself', async () => {
    const { board, pilot } = await connectPilot('protocol')
    expect(await pilot.take(KEYS, [{ untilS: 1, speeds: FORWARD }]).ended).toBe('finished')
    await until(() => expect(board.kinds().at(-1)).toBe('stop'))
    const lease = pilot.take(KEYS, [{ untilS: 0.3, speeds: FORWARD }])
    for (const untilMs = performance.now() + 600; performance.now() < untilMs;);
    expect(await lease.ended).toBe('expired')
  })

  test('STOP latches for every source, is repeated until acknowledged, and re-arming resumes nothing', async () => {
    const { board, pilot, lease } = await drivenBoard()
    board.answers = () => false
    pilot.stop()
    for (const source of [KEYS, AGENT]) expect(() => pilot.take(source, FOR_LONG)).toThrow('STOP is on')
    await until(() => expect(pilot.status().isStopUnanswered).toBe(true))
    await until(() => expect(count(board.kinds(), 'stop')).toBeGreaterThan(3))
    board.answers = () => true
    await until(() => expect(pilot.isStopping).toBe(false))
    pilot.rearm()
    expect(lease.steer(FORWARD)).toBe('stopped')
    await expectLastingStop(board)
    pilot.take(KEYS, FOR_LONG)
    await until(() => expect(board.kinds().lastIndexOf('drive')).toBeGreaterThan(board.kinds().indexOf('stop')))
  })

  test('an unanswered drive is followed by no other, however fast its source steers', async () => {
    const { board, pilot } = await connectPilot('protocol')
    board.answers = () => false
    const lease = pilot.take(KEYS)
    for (let speed = 1; !lease.steer({ leftCmPerS: speed % 100, rightCmPerS: 0 }); speed++) await sleep(5)
    await expectLastingStop(board)
    expect(count(board.kinds(), 'drive')).toBe(1)
    expect(pilot.status().problem?.code).toBe('no-answer')
  })

  test('one damaged drive does not end a motion', async () => {
    const { board, pilot } = await connectPilot('protocol')
    board.answers = ({ number }) => number !== 1
    keepRenewing(pilot.take(KEYS, FOR_LONG))
    await until(() => expect(board.kinds().slice(0, 3)).toEqual(['drive', 'hello', 'drive']))
  })

  test('an agent cannot take the wheels from a person, and no source exceeds the speed limit', async () => {
    const { board, pilot, lease, stations } = await drivenBoard()
    expect(() => pilot.take(AGENT)).toThrow('Something else is driving')
    for (const leftCmPerS of [201, NaN]) expect(() => lease.steer({ leftCmPerS, rightCmPerS: 0 })).toThrow('within')
    await stations.disconnect()
    await expectLastingStop(board)
  })

  test('after an unplug the robot is first sent a stop, and the old motion stays dead', async () => {
    const { board, lease, target } = await drivenBoard()
    await board.pty.close()
    expect(await lease.ended).toBe('lost')
    const returned = await plugIn(target.path)
    await until(() => expect(returned.kinds()[0]).toBe('stop'))
    await returned.speak()
    expect(lease.steer(FORWARD)).toBe('lost')
    await expectLastingStop(returned)
  })
})

describe.skipIf(NO_PTY)(NO_PTY ?? 'what other boards receive', () => {
  test('one that is only listened to gets nothing, also on STOP and after an unplug', async () => {
    const { board, stations, pilot, target } = await connectPilot(null)
    await board.pty.write('\n1,2\n3,4\n')
    expect(() => pilot.take(KEYS, FOR_LONG)).toThrow('does not use Oakling’s protocol')
    expect(() => pilot.startCheck()).toThrow('does not use Oakling’s protocol')
    pilot.stop()
    await sleep(150)
    await board.pty.close()
    await until(() => expect(stations.isConnected).toBe(false))
    const returned = await plugIn(target.path)
    await until(() => expect(stations.isConnected).toBe(true))
    pilot.stop()
    await stations.disconnect()
    await sleep(150)
    expect(board.pty.received() + returned.pty.received()).toBe('')
  })

  test('the check is one line, silence and the stop line, and holds only for its templates', async () => {
    const { board, dir, stations, pilot, profile, target } = await connectPilot(OWN)
    expect(() => pilot.take(KEYS, FOR_LONG)).toThrow('has not had the stop test')
    const check = pilot.startCheck()
    keepRenewing(check)
    await expect(pilot.answerCheck(true)).rejects.toThrow('did not finish')
    expect(await check.ended).toBe('finished')
    await until(() => expect(board.lines()).toEqual(['m 20 20', 'halt', 'halt', 'halt']))
    await pilot.answerCheck(true)
    expect(new WheelsLiftedChecks(dir).stopsOnSilence(profile, stations.board)).toBe(true)
    pilot.take(KEYS, [{ untilS: Infinity, speeds: { leftCmPerS: -5, rightCmPerS: 7 } }])
    await until(() => expect(board.lines().slice(4).join()).toMatch(/^(m -5 7,)+halt/))
    await stations.connect(target, { ...profile, driving: { ...profile.driving, drive: 'go {left} {right}' } })
    expect(() => pilot.take(KEYS, FOR_LONG)).toThrow('has not had the stop test')
  })

  test('a check holds only for its board, and a board on another port is sent no stop line', async () => {
    const { board, checks, stations, pilot, profile, target } = await connectPilot(OWN)
    await checks.remember(profile, stations.board, true)
    const other = { ...target, path: `${target.path}2` }
    const stranger = await plugIn(other.path)
    for (const port of [target.path, '']) {
      await stations.connect(other, { ...profile, port })
      expect(() => pilot.take(KEYS, FOR_LONG)).toThrow('has not had the stop test')
      pilot.stop()
      pilot.rearm()
    }
    stations.connected().sendLine('m 9 9', 'LF')
    pilot.stop()
    await until(() => expect(stranger.lines()).toEqual(['m 9 9', 'halt', 'halt', 'halt']))
    expect(board.lines()).toEqual([])

    const usb = (path, usbId, isUnique) => ({ path, usbId, isUnique })
    await checks.remember(profile, usb('COM3', '2341:0043:A', true), true)
    await checks.remember(profile, usb('COM5', '1a86:7523', false), true)
    const boards = [usb('COM4', '2341:0043:A', true), usb('COM3', '2341:0043:B', true), usb('COM6', '1a86:7523', false)]
    expect(boards.map((each) => checks.stopsOnSilence(profile, each))).toEqual([true, undefined, undefined])
  })

  test('a robot that runs on is sent no open-ended command, but STOP still reaches it', async () => {
    const { board, checks, stations, pilot, profile } = await connectPilot(OWN)
    await checks.remember(profile, stations.board, false)
    expect(() => pilot.take(KEYS, FOR_LONG)).toThrow('only commands with a duration')
    pilot.stop()
    await until(() => expect(board.lines()).toEqual(['halt', 'halt', 'halt']))
  })

  test('timed commands are short, and never add up to more than the time that has passed', async () => {
    const { board, checks, stations, pilot, profile } = await connectPilot({ ...OWN, drive: 'm {left} {right} {ms}' })
    await checks.remember(profile, stations.board, true)
    keepRenewing(pilot.take(KEYS, [{ untilS: 0.9, speeds: FORWARD }]))
    await until(() => expect(board.lines()).toContain('halt'))
    const durationsMs = board.lines().flatMap((line) => (line === 'halt' ? [] : Number(line.split(' ')[3])))
    expect(Math.max(...durationsMs)).toBe(200)
    expect(durationsMs.reduce((sum, ms) => sum + ms)).toBeLessThanOrEqual(901)
  })
})
