import Database from 'better-sqlite3'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, onTestFinished, test } from 'vitest'
import { behaviourSchema, behaviourToJson } from '../../../core/behaviours/behaviour'
import { CORRECTION_NOTE } from '../../../core/behaviours/run'
import { robotProfile } from '../../../core/robot/profile'
import { input } from '../../../core/signals/formula'
import { encodeBoardMessage } from '../../../core/wire/lines/protocol'
import { NO_PTY, openPty } from '../../support/pty'
import { startWorkbench } from '../../support/workbench'
import { connectDevice, storedValues } from '../robot/driving/device-rig'
import { plugIn, scratchDir, until } from '../robot/driving/rig'

/** In metres: it goes as fast as `eye` reads, from 0.1 to 0.3 m/s. */
const keeper = (changes = {}) =>
  behaviourSchema.parse({
    format: 'oakling-behaviour',
    formatVersion: 2,
    name: 'Keeper',
    inputs: [{ name: 'eye', unit: 'm', low: 0.1, high: 1, holdS: 0.5 }],
    outputs: ['command_left', 'command_right'].map((name) => ({ name, unit: 'm/s', low: 0, high: 0.3, rest: 0 })),
    states: [
      {
        name: 'Go',
        when: [],
        base: [0, 0],
        terms: [{ formula: input('eye'), centre: 0, low: 0.1, high: 1, gains: [1, 1] }],
      },
    ],
    ...changes,
  })

async function runsOn(dir, { call, chosen }) {
  const status = () => call('run.status')
  return {
    status,
    async run(behaviour, isConfirmed = true) {
      writeFileSync((chosen.path = join(dir, 'behaviour.json')), behaviourToJson(behaviour))
      await call('run.start', { behaviourId: await call('behaviours.import'), isConfirmed })
    },
    control(script) {
      writeFileSync(join(dir, 'controller.sh'), script)
      return call('run.start', { command: `cd "${dir}" && sh controller.sh`, isConfirmed: true })
    },
    ended: () => until(async () => ((await status()).isRunning ? expect.fail() : status())),
  }
}

async function openBench() {
  const dir = scratchDir()
  const labPath = join(dir, 'lab.oakling')
  const workbench = await startWorkbench(dir, labPath)
  onTestFinished(() => workbench.close())
  return { dir, labPath, ...workbench, ...(await runsOn(dir, workbench)) }
}

/** A board of the protocol on a real port, which reports `readings` at 50 Hz. */
async function connectBoard() {
  const bench = await openBench()
  const path = join(bench.dir, 'port')
  const board = await plugIn(path)
  await bench.call('robot.connect', { kind: 'serial', path })
  const readings = { eye: 200, sonar_front: 2000 }
  const channels = Object.keys(readings).map((name) => ({ name, unit: 'mm', role: 'sensor' }))
  await board.pty.write(`\n${encodeBoardMessage({ kind: 'board', name: 'bot', channels })}`)
  let sequence = 0
  const sample = () => ({ kind: 'sample', sequence: sequence++, boardMs: Math.round(performance.now()) })
  const timer = setInterval(
    () => board.pty.write(encodeBoardMessage({ ...sample(), values: Object.values(readings) })),
    20,
  )
  onTestFinished(() => clearInterval(timer))
  const last = () => board.commands().findLast(({ kind }) => kind !== 'hello')
  const drives = (leftCmPerS) => until(() => expect(last()).toMatchObject({ kind: 'drive', leftCmPerS }))
  const stands = () => until(() => expect(last()).toMatchObject({ kind: 'stop' }))
  return { ...bench, board, readings, drives, stands }
}

describe.skipIf(NO_PTY)('a behaviour', () => {
  test('runs once confirmed, in its own units and within its speeds, until STOP, and does not resume', async () => {
    const { run, call, board, readings, drives, stands, status, ended } = await connectBoard()
    await expect(run(keeper(), false)).rejects.toMatchObject({ code: 'unconfirmed' })
    expect(board.kinds()).not.toContain('drive')
    await run(keeper())
    await drives(20)
    expect(await status()).toMatchObject({ isRunning: true, state: 0, stateName: 'Go' })
    readings.eye = 900
    await drives(30)
    await call('driving.stop')
    await call('driving.rearm')
    const { problem, sessionId } = await ended()
    expect(problem.message).toBe('STOP ended the run.')
    await stands()
    expect(await call('sessions.list')).toMatchObject([{ id: sessionId, name: 'Run of Keeper', status: 'complete' }])
  })

  test('goes on through an edit and a rename, and its session keeps the version that drove', async () => {
    const { run, call, drives, status } = await connectBoard()
    await run(keeper())
    const { behaviourId: id, versionId, sessionId } = await status()
    await call('behaviours.edit', { id, edit: { kind: 'name', state: 0, name: 'Roll' } })
    await call('behaviours.rename', { id, name: 'Roller' })
    await drives(20)
    expect(await status()).toMatchObject({ isRunning: true, stateName: 'Go' })
    await call('run.end')
    expect(await call('behaviours.driverOf', { sessionId })).toMatchObject({ versionId, behaviour: { name: 'Roller' } })
  })

  test.each(['behaviours.delete', 'history.undo'])('ends when %s takes it away', async (name) => {
    const { run, call, drives, stands, status, ended } = await connectBoard()
    await run(keeper())
    await drives(20)
    await call(name, name === 'history.undo' ? undefined : { id: (await status()).behaviourId })
    await ended()
    await stands()
  })

  test.each([
    [{ eye: NaN }, 'No reading is coming from eye.'],
    [{ eye: 60_000 }, 'eye reads 60 m, far outside the demonstrated range of 0.1 to 1.'],
    [{ sonar_front: NaN }, 'No distance readings are coming from "sonar_front"'],
  ])('ends at the readings %o', async (wrong, message) => {
    const { run, readings, drives, stands, ended } = await connectBoard()
    await run(keeper())
    await drives(20)
    Object.assign(readings, wrong)
    expect((await ended()).problem.message).toContain(message)
    await stands()
  })

  test('waits for its first readings, and goes on with nothing in range where it was shown that', async () => {
    const { run, readings, drives, status } = await connectBoard()
    const [eye] = keeper().inputs
    Object.assign(readings, { eye: NaN, sonar_front: NaN })
    await run(keeper({ inputs: [eye, { ...eye, name: 'sonar_front', whenSilent: 4 }] }))
    await sleep(200)
    readings.eye = 200
    await drives(20)
    await sleep(1100)
    expect(await status()).toMatchObject({ isRunning: true, state: 0 })
  })

  test('is slowed by the guard, then held, and then ended', async () => {
    const { run, readings, drives, stands, status, ended } = await connectBoard()
    await run(keeper())
    await drives(20)
    readings.sonar_front = 133
    await drives(12)
    readings.sonar_front = 90
    await stands()
    expect(await status()).toMatchObject({ isRunning: true, obstacle: expect.stringContaining('sonar_front') })
    expect((await ended()).problem.code).toBe('too-near')
  })

  test('gives way to the keys, goes on after them, and only their rows are ever learned from', async () => {
    const { run, call, board, drives, ended, labPath } = await connectBoard()
    await run(keeper())
    await until(() => expect(board.kinds().filter((kind) => kind === 'drive').length).toBeGreaterThan(2))
    const lease = await call('driving.start', { kind: 'keys', speeds: { leftCmPerS: -7, rightCmPerS: 7 } })
    await drives(-7)
    for (let count = 0; count < 6; count++) await sleep(50).then(() => call('driving.renew', lease))
    await call('driving.release', lease)
    await drives(20)
    await call('run.end')
    const { sessionId, ...status } = await ended()
    expect(status).toMatchObject({ correctionCount: 1, problem: null })
    const [{ correctionLabel }] = await call('behaviours.list')
    const [label, ...others] = await call('labels.list', { sessionId })
    expect([label.name, others]).toEqual([correctionLabel, []])
    const [{ durationS }] = await call('sessions.list')
    const [measured] = await call('sessions.statistics', {
      sessionId,
      fromS: label.startS,
      toS: label.endS,
      channels: ['command_left'],
    })
    expect(measured).toMatchObject({ min: -7, max: -7 })
    expect(storedValues(labPath, sessionId, 'command_left')).toContain(20)

    const plan = { name: 'Copy', outputs: ['command_left', 'command_right'] }
    await call('labels.add', { sessionId, name: 'good', polarity: 'positive', startS: 0, endS: durationS })
    for (const choice of [{}, { sessionIds: [sessionId] }])
      await expect(call('behaviours.learn', { ...plan, ...choice })).rejects.toThrow(
        'Only a behaviour or a controller drove',
      )
    await expect(call('behaviours.learn', { ...plan, label: 'good' })).rejects.toThrow('Nothing is labelled')
  })

  test('leaves its corrections in the lab if it is killed, the one under way too', async () => {
    const { run, call, drives, status, dir, labPath } = await connectBoard()
    await run(keeper())
    const { sessionId } = await status()
    const db = new Database(labPath, { readonly: true })
    onTestFinished(() => void db.close())
    const savedRows = db
      .prepare('SELECT count(*) FROM labels JOIN sessions ON sessions.id = session_id WHERE duration_s > start_s')
      .pluck()
    async function correct(leftCmPerS, count) {
      await drives(20)
      const lease = await call('driving.start', { kind: 'keys', speeds: { leftCmPerS, rightCmPerS: 7 } })
      await until(() => call('driving.renew', lease).then(() => expect(savedRows.get()).toBe(count)))
      return lease
    }
    await call('driving.release', await correct(-7, 1))
    await until(async () => expect(await call('labels.list', { sessionId })).toHaveLength(1))
    await correct(-9, 2)
    // What is committed at this moment is all that a kill would leave.
    const leftPath = join(dir, 'left.oakling')
    db.prepare('VACUUM INTO ?').run(leftPath)

    const after = await startWorkbench(scratchDir(), leftPath)
    onTestFinished(() => after.close())
    const [session] = await after.call('sessions.list')
    const labels = await after.call('labels.list', { sessionId })
    expect(session.status).toBe('interrupted')
    expect(labels).toMatchObject(Array(2).fill({ name: 'Keeper correction', note: CORRECTION_NOTE }))
    expect(labels[1].endS).toBe(session.durationS)
    for (const [at, speed] of [-7, -9].entries()) {
      const span = { sessionId, fromS: labels[at].startS, toS: labels[at].endS, channels: ['command_left'] }
      expect(await after.call('sessions.statistics', span)).toMatchObject([{ min: speed, max: speed }])
    }
  })

  test.each([
    ['the window loses the focus', (call) => call('driving.halt', { whose: 'window' })],
    ['its recording is stopped', (call) => call('robot.stopRecording')],
    [
      'the keys fall silent',
      (call) => call('driving.start', { kind: 'keys', speeds: { leftCmPerS: 1, rightCmPerS: 1 } }),
    ],
    ['a named command takes over', (call) => call('driving.start', { kind: 'command', name: 'Back' })],
  ])('ends for good when %s', async (_, act) => {
    const { run, call, drives, stands, ended } = await connectBoard()
    await run(keeper())
    await drives(20)
    await act(call)
    await ended()
    await stands()
    expect((await call('driving.status')).source).toBeNull()
  })

  test('reads another device, and drives a robot by its own commands @slow', async () => {
    const { call, run, ended } = await openBench()
    const [robot, eye] = [await openPty(), await openPty()]
    const timer = setInterval(() => (robot.write('volts=7.5\n'), eye.write('eye=0.25\n')), 20)
    onTestFinished(() => (clearInterval(timer), Promise.all([robot.close(), eye.close()])))
    const driving = { drive: 'm {left} {right}', stop: 'halt' }
    const profile = robotProfile.parse({ id: crypto.randomUUID(), name: 'bot', port: robot.path, driving })
    await call('profiles.save', profile)
    await call('robot.connect', { kind: 'serial', path: robot.path, profileId: profile.id })
    await call('robot.add', { kind: 'serial', path: eye.path })
    await expect(run(keeper())).rejects.toMatchObject({ code: 'unchecked' })
    const check = await call('driving.start', { kind: 'check', areWheelsLifted: true })
    while (!(await call('driving.renew', check))) await sleep(50)
    await call('driving.answerCheck', { stopsOnSilence: true })
    await run(keeper())
    await until(() => expect(robot.received()).toContain('m 25 25\n'))
    await eye.close()
    expect((await ended()).problem.message).toBe('No reading is coming from eye.')
    expect([robot.received().endsWith('halt\n'), eye.received()]).toEqual([true, ''])
  })

  test.each([
    ['create2', 'voltage', 20],
    ['epuck', 'light_0', 14.2],
  ])('drives a %s, within its top speed', async (preset, name, cmPerS) => {
    const device = await connectDevice(preset)
    const { run, ended } = await runsOn(device.dir, device)
    const states = [{ name: 'Spin', when: [], base: [-0.2, 0.2], terms: [] }]
    const outputs = keeper().outputs.map((output) => ({ ...output, low: -0.3 }))
    await run(keeper({ inputs: [{ name, unit: '', low: 1, high: 4000, holdS: 1 }], outputs, states }))
    await until(() => expect(device.standIn.wheels.rightCmPerS).toBeCloseTo(cmPerS, 1))
    await device.call('run.end')
    expect((await ended()).problem).toBeNull()
    await until(() => expect(device.standIn.wheels.rightCmPerS).toBe(0))
  })
})

describe.skipIf(NO_PTY)('a controller', () => {
  const FAST = '{"command_left": 900, "command_right": 450, "state": "Dash"}'

  test('is capped by the robot, and gets the newest row, never a queue', async () => {
    const { dir, control, call, board, readings, drives, status } = await connectBoard()
    readings.sonar_front = 9000
    await control(`while read row; do echo "$row" >> rows; sleep 0.1; echo '${FAST}'; done; touch closed`)
    await drives(200)
    expect(board.commands().findLast(({ kind }) => kind === 'drive').rightCmPerS).toBe(100)
    expect((await status()).stateName).toBe('Dash')
    const rows = () => readFileSync(join(dir, 'rows'), 'utf8').trim().split('\n').map(JSON.parse)
    await until(() => expect(rows().length).toBeGreaterThan(5))
    await call('run.end')
    expect(rows()[0]).toMatchObject({ eye: 200, sonar_front: 9000 })
    // Six rows of a queue would span 0.1 s.
    expect(rows()[5].time - rows()[0].time).toBeGreaterThan(0.3)
    await until(() => expect(existsSync(join(dir, 'closed'))).toBe(true))
  })

  test.each([
    ['sleep 1', /^The controller did not answer within 0.5 s after the request \{"time":/],
    ['echo "KeyError: front" >&2; exit 3', /exited with status 3 .* Its last line was: KeyError: front/],
    ['echo left 10', /not a JSON object: left 10/],
    [`echo '{"command_left": 1, "command_right": "2"}'`, /no number for "command_right": \{"command_left": 1/],
    [`echo '{"command_left": 1e999, "command_right": 2}'`, /no number for "command_left"/],
    [`echo '{"stopped": "Lost."}'`, /has stopped: Lost\./],
  ])('stops the robot after %s', async (fault, message) => {
    const { dir, control, drives, stands, ended } = await connectBoard()
    await control(
      `while read row; do if [ -e fail ]; then ${fault}; else echo '{"command_left": 5, "command_right": 5}'; fi; done`,
    )
    await drives(5)
    writeFileSync(join(dir, 'fail'), '')
    expect((await ended()).problem.message).toMatch(message)
    await stands()
  })
})
