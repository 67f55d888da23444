import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { describe, expect, onTestFinished, test } from 'vitest'
import { openForReading } from '../../../db/connection'
import { rescueLab } from '../../../db/rescue/rescue-lab'
import { runCli, spawnCli } from '../../support/cli'
import { openLab, scratchFolder } from '../../support/lab'
import { checkOf, DESCRIPTION, frameOf } from '../../support/numbered-board'
import { NO_PTY, openPty } from '../../support/pty'
import { connectPilot, FORWARD, keepRenewing, plugIn, until } from './driving/rig'

async function ports(...names) {
  const dir = scratchFolder()
  const ptys = await Promise.all(names.map((name) => openPty(join(dir, name))))
  onTestFinished(() => Promise.all(ptys.map((pty) => pty.close())))
  const description = join(dir, 'counter.yaml')
  writeFileSync(description, DESCRIPTION)
  return { dir, ptys, description, lab: join(dir, 'lab.oakling') }
}

async function record(lab, options, send) {
  const cli = spawnCli(['record', lab, '--name', 'run', ...options])
  await cli.waitForStderr(/^Recording/m)
  await send()
  cli.child.kill('SIGINT')
  return cli.finished
}

async function columnsOf(lab) {
  const { stdout } = await runCli(['export', lab, 'run'])
  const [names, ...rows] = stdout
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(','))
  return Object.fromEntries(
    names.map((name, at) => [
      name,
      rows
        .map((row) => row[at])
        .filter(Boolean)
        .map(Number),
    ]),
  )
}

const FRAMES = Buffer.concat([1, 2, 3].map(frameOf))
const CHECKS = [1, 2, 3].map(checkOf)

describe.skipIf(NO_PTY)('several devices', () => {
  test('are recorded, exported, copied and decoded again, each with its own bytes @slow', async () => {
    const { dir, ptys, description, lab } = await ports('rover', 'imu', 'odd', 'mute')
    const [rover, imu, odd, mute] = ptys.map(({ path }) => ['--port', path])
    const options = [...rover, '--baud', '9600', ...imu, '--device', description, ...odd, ...mute]
    const recorded = await record(lab, options, () =>
      Promise.all([ptys[0].write('5,6\n7,8\n'), ptys[1].write(FRAMES), ptys[2].write(FRAMES)]),
    )
    expect(recorded.status).toBe(0)
    expect(recorded.stderr).toMatch(/rover at 9600 baud, \S+imu at 115200 baud/)
    expect(recorded.stderr).toMatch(
      /Nothing arrived from \S+mute\.[^]*\nodd: No [^]*Saved 5 rows\.\n {2}rover: 2 rows\.\n {2}counter: 3/,
    )
    const before = await columnsOf(lab)
    expect(before).toMatchObject({ rover_c1: [5, 7], rover_c2: [6, 8], counter_c1: [1, 2, 3], counter_c2: CHECKS })

    for (const command of [['export', '--format', 'raw'], ['decode'], ['replay', '--yes', ...mute]]) {
      const { status, stderr } = await runCli([command[0], lab, 'run', ...command.slice(1)])
      expect([status, stderr]).toEqual([1, expect.stringMatching(/recorded from 4 devices.*--of: .*rover.*mute/s)])
    }
    await runCli(['replay', lab, 'run', '--of', 'rover', '--yes', '--speed', '50', ...mute])
    await until(() => expect(ptys[3].received()).toBe('5,6\n7,8\n'))

    let opened = await openLab(lab)
    const { id: sessionId, durationS } = await opened.read('sessions.find', 'run')
    const label = { sessionId, name: 'x', polarity: 'positive', author: 'test', startS: 0, endS: durationS }
    await opened.write('labels.add', { sessionId, labels: [label] })
    await opened.write('sessions.updateChannel', { sessionId, channel: 'rover_c1', unit: 'cm' })
    const labels = await opened.read('labels.list', { sessionId })
    await opened.close()
    expect((await runCli(['decode', lab, 'run', '--of', 'mute'])).stderr).toMatch(/no line of mute in run gives a row/)
    const decoded = await runCli(['decode', lab, 'run', '--of', 'odd', '--device', description, '--set', 'c1.name=n'])
    expect(decoded.stdout).toMatch(/now has 8 rows/)
    const after = await columnsOf(lab)
    expect(after).toMatchObject({ ...before, time: expect.arrayContaining(before.time), n: [1, 2, 3], odd_c2: CHECKS })
    opened = await openLab(lab)
    expect(await opened.read('labels.list', { sessionId })).toEqual(labels)
    const { channels } = await opened.read('sessions.get', sessionId)
    expect(channels).toContainEqual(expect.objectContaining({ name: 'rover_c1', unit: 'cm', device: 'rover' }))
    await opened.close()

    const [small, merged, rescued] = ['small', 'merged', 'rescued'].map((name) => join(dir, `${name}.oakling`))
    await runCli(['export', lab, 'run', '--format', 'lab', '--out', small])
    await runCli(['import', merged, small])
    rescueLab(merged, rescued)
    const raw = async (of) => (await runCli(['export', rescued, 'run', '--format', 'raw', '--of', of])).bytes
    expect(await Promise.all(['rover', 'counter', 'mute'].map(raw))).toEqual(
      ['5,6\n7,8\n', FRAMES, ''].map((bytes) => Buffer.from(bytes)),
    )

    opened = await openLab(lab)
    await opened.write('sessions.delete', { id: sessionId })
    await opened.write('history.erase', { ids: [sessionId] })
    const db = openForReading(lab)
    expect(db.prepare('SELECT count(*) FROM raw_chunks').pluck().get()).toBe(0)
    db.close()
  })

  test('after a kill, decoding again gives a row for every line of the saved bytes @slow', async () => {
    const { ptys, lab } = await ports('arm', 'imu')
    const cli = spawnCli(['record', lab, '--name', 'run', ...ptys.flatMap(({ path }) => ['--port', path])])
    await cli.waitForStderr(/^Recording/m)
    const db = openForReading(lab)
    const savedCount = db.prepare('SELECT count(*) FROM raw_chunks').pluck()
    for (let round = 0; round < 100 || savedCount.get() < 2; round++) {
      await Promise.all([ptys[0].write(`grip:${round}\n`), ptys[1].write(`tilt:${-round}.5\n`)])
      await delay(4)
    }
    db.close()
    cli.child.kill('SIGKILL')
    await cli.finished
    expect((await runCli(['decode', lab, 'run', '--of', 'arm'])).status).toBe(0)
    const { grip, tilt } = await columnsOf(lab)
    const saved = async (of) =>
      (await runCli(['export', lab, 'run', '--format', 'raw', '--of', of])).stdout.match(/[-.\d]+(?=\n)/g).map(Number)
    expect([grip, tilt]).toEqual([await saved('arm'), await saved('imu')])
  })

  test('frames that were recorded by a wrong description are explained, and read by the right one @slow', async () => {
    const { ptys, description, lab } = await ports('board')
    const options = ['--device', 'witmotion', '--port', ptys[0].path]
    const { status, stderr } = await record(lab, options, () => ptys[0].write(Buffer.concat(Array(30).fill(FRAMES))))
    expect([status, stderr]).toEqual([
      1,
      expect.stringMatching(/do not match the format of WitMotion IMU.*decode \S+ run --device FILE/s),
    ])
    expect((await runCli(['decode', lab, 'run', '--device', 'ld19'])).stderr).toMatch(/no data in run gives/)
    await runCli(['decode', lab, 'run', '--device', description])
    expect((await columnsOf(lab)).c2).toEqual(Array(30).fill(CHECKS).flat())
  })

  test.each([
    ['--baud 9600 --port a --port b', '--baud must follow the --port'],
    ['--port a --baud 300 --baud 600 --port b', '--baud is given twice for a'],
    ['--port a --port b --port a', 'a is given twice'],
  ])('record refuses %s', async (options, cause) => {
    const { status, stderr } = await runCli(['record', 'lab', ...options.split(' ')], { cwd: scratchFolder() })
    expect([status, stderr]).toEqual([2, expect.stringContaining(cause)])
  })

  test('only one is driven: another’s unplug leaves it moving, and choosing another stops it', async () => {
    const { dir, board, stations, pilot } = await connectPilot('protocol')
    const path = join(dir, 'second')
    let second = await plugIn(path)
    await stations.add({ kind: 'serial', path, baud: 9600 })
    await second.speak()
    await until(() => expect(stations.status().devices[1].canMove).toBe(true))
    expect(() => stations.stationForLine()).toThrow('STOP reaches only the device that is driven')

    const lease = pilot.take({ kind: 'keys', label: 'Keys' }, [{ untilS: Infinity, speeds: FORWARD }])
    keepRenewing(lease)
    await until(() => expect(board.kinds()).toContain('drive'))
    await second.pty.close()
    await until(() => expect(stations.status().devices[1].connection).toBe('reconnecting'))
    expect([stations.isConnected, lease.endReason]).toEqual([true, null])
    second = await plugIn(path)
    await until(() => expect(stations.status().devices[1].connection).toBe('connected'))

    await stations.drive('second')
    expect([await lease.ended, stations.board.path]).toEqual(['halted', path])
    await until(() => expect(board.kinds().at(-1)).toBe('stop'))
    expect(second.kinds()).not.toContain('drive')
    await second.pty.close()
    await until(() => expect(stations.isConnected).toBe(false))
    await expect(stations.drive('bot')).rejects.toThrow('second is unplugged')
    await stations.remove('second')
    expect(stations.status()).toMatchObject({ name: 'bot', connection: 'connected', devices: [{}] })
  })
})
