import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, onTestFinished, test } from 'vitest'
import { NO_PTY } from '../../../support/pty'
import { startWorkbench } from '../../../support/workbench'
import { FORWARD, plugIn, scratchDir, until } from './rig'

async function setUp() {
  const dir = scratchDir()
  const path = join(dir, 'port')
  const board = await plugIn(path)
  const workbench = await startWorkbench(dir)
  const { call } = workbench
  let closing
  const close = () => (closing ??= workbench.close())
  onTestFinished(close)
  await call('robot.connect', { kind: 'serial', path })
  await board.speak()
  await until(async () => expect((await call('driving.status')).ability).toBe('protocol'))
  async function run(request) {
    const lease = await call('driving.start', request)
    let end
    while (!(end = await call('driving.renew', lease))) await sleep(20)
    return end
  }
  return { ...workbench, close, board, run }
}

describe.skipIf(NO_PTY)(NO_PTY ?? 'the window’s calls, on a real port', () => {
  test.each([
    { kind: 'keys', speeds: FORWARD },
    { kind: 'circle', radiusCm: 50 },
    { kind: 'command', name: 'Forward' },
  ])('$kind: stops when the window hangs, loses focus or quits', async (request) => {
    const { board, call, close, run } = await setUp()
    const receives = (kind) => until(() => expect(board.kinds().at(-1)).toBe(kind))
    const lease = await call('driving.start', request)
    await receives('stop')
    // This command is over sooner than a window is given up for dead.
    expect(await call('driving.renew', lease)).toBe(request.kind === 'command' ? 'finished' : 'expired')
    for (const interrupt of [() => call('driving.halt', { whose: 'window' }), close]) {
      const running = run(request)
      await receives('drive')
      await interrupt()
      expect(await running).toBe('halted')
      await receives('stop')
    }
  })

  test('a profile of format 1 drives, and a recording holds the speeds asked for whatever is saved meanwhile', async () => {
    const dir = scratchDir()
    const [id, path] = [crypto.randomUUID(), join(dir, 'port')]
    const driving = { drive: 'm {left} {right}', stop: 'halt', ending: 'LF', scale: 2, decimals: 0 }
    const commands = [20, -10].map((speed) => ({ name: 'Go', leftCmPerS: speed, rightCmPerS: speed, durationS: 0.2 }))
    mkdirSync(join(dir, 'profiles'))
    writeFileSync(join(dir, 'profiles', `${id}.json`), JSON.stringify({ name: 'Rover', port: path, driving, commands }))
    writeFileSync(join(dir, 'silence-checks.json'), JSON.stringify([{ id, driving, stopsOnSilence: true }]))
    const board = await plugIn(path)
    const { call, close } = await startWorkbench(dir)
    onTestFinished(close)
    const [profile] = (await call('profiles.list')).profiles
    await expect(call('profiles.save', { ...profile, commands })).rejects.toThrow('Two motion buttons are named “Go”')
    async function expectSent(name, line) {
      await call('driving.start', { kind: 'command', name })
      await until(() => expect(board.lines().slice(-4)).toEqual([line, 'halt', 'halt', 'halt']))
    }

    await call('robot.connect', { kind: 'serial', path, profileId: id })
    const { sessionId } = await call('robot.startRecording')
    await expectSent('Go 2', 'm -20 -20')
    await call('profiles.save', { ...profile, driving: { ...driving, scale: 5 } })
    expect((await call('robot.status')).isDrivingDeferred).toBe(true)
    await expectSent('Go', 'm 40 40')
    await call('robot.stopRecording')
    expect(await call('driving.replaySummary', { sessionId })).toMatchObject({ topSpeedCmPerS: 20 })
    expect((await call('driving.status')).ability).toBe('unchecked')

    await call('profiles.save', { ...profile, driving: null })
    await call('robot.startRecording')
    await call('profiles.save', profile)
    await expect(call('driving.start', { kind: 'command', name: 'Go' })).rejects.toThrow('when this recording ends')
    await call('robot.stopRecording')
    await expectSent('Go 2', 'm -20 -20')
  })

  test('a replay needs confirming, repeats the commands in order, and is recorded @slow', async () => {
    const { board, call, events, run } = await setUp()
    const { sessionId } = await call('robot.startRecording')
    await sleep(600)
    await run({ kind: 'command', name: 'Forward' })
    await run({ kind: 'command', name: 'Turn left' })
    await call('robot.stopRecording')
    const summary = await call('driving.replaySummary', { sessionId })
    expect(summary).toEqual({ durationS: expect.closeTo(2, 0), topSpeedCmPerS: 20 })
    await expect(call('driving.start', { kind: 'replay', sessionId })).rejects.toThrow('isConfirmed')

    const hasStopped = () => until(() => expect(board.kinds().at(-1)).toBe('stop'))
    await hasStopped()
    const before = board.lines().length
    expect(await run({ kind: 'replay', sessionId, isConfirmed: true })).toBe('finished')
    const { payload } = await until(() => events.find(({ name }) => name === 'driving.replayed') ?? expect.fail())
    await hasStopped()
    const drives = board.commands().filter(({ kind }, index) => index >= before && kind === 'drive')
    expect([...new Set(drives.map(({ leftCmPerS }) => leftCmPerS))]).toEqual([20, -15])
    expect(payload.overlay.sessionId).toBe(sessionId)
    expect(await call('driving.replaySummary', payload)).toEqual({ ...summary, durationS: expect.closeTo(2, 0) })

    const starting = call('driving.start', { kind: 'replay', sessionId, isConfirmed: true })
    await call('driving.stop')
    await call('driving.rearm')
    await expect(starting).rejects.toThrow('stopped before it began')
    expect((await call('robot.status')).recording).toBeNull()
  })
})
