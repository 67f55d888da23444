import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { runCli, spawnCli } from '../../support/cli'
import { scratchFolder } from '../../support/lab'
import { NO_PTY, openPty, openPtyPair } from '../../support/pty'

const SONARS = join(import.meta.dirname, '../../../../shared/data/wall-following/sensor_readings_24.data')

const newLab = () => join(scratchFolder(), 'test.oakling')

async function exported(lab: string) {
  const [csv, raw] = await Promise.all(
    ['csv', 'raw'].map((format) => runCli(['export', lab, 'run', '--format', format])),
  )
  const [header, ...rows] = csv.stdout
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(','))
  return { header, values: rows.map((row) => row.slice(1).map(Number)), raw: raw.stdout }
}

async function startRecording() {
  const pty = await openPty()
  onTestFinished(pty.close)
  const lab = newLab()
  const cli = spawnCli(['record', lab, '--port', pty.path, '--name', 'run'])
  await cli.waitForStderr(/^Recording/m)
  return { pty, lab, cli }
}

describe.skipIf(NO_PTY)(NO_PTY ?? 'oakling record', { timeout: 60_000 }, () => {
  test('a real robot’s sonar log comes back with every value equal and every byte identical', async ({ skip }) => {
    skip(!existsSync(SONARS) && !process.env.CI, 'the wall-following data is not in ../shared')
    const rows = readFileSync(SONARS, 'utf8')
      .trim()
      .split(/\r?\n/)
      .map((line) => line.split(',').slice(0, 24))
    const printed = rows.map((row) => `${row.join(',')}\r\n`).join('')
    const { pty, lab, cli } = await startRecording()
    await pty.write(printed)
    cli.child.kill('SIGINT')
    expect(await cli.finished).toMatchObject({ status: 0, stderr: expect.stringContaining('Saved 5456 rows.') })

    const { header, values, raw } = await exported(lab)
    expect(header).toEqual(['time', ...rows[0].map((_, index) => `c${index + 1}`)])
    expect(JSON.stringify(values) === JSON.stringify(rows.map((row) => row.map(Number)))).toBe(true)
    expect(raw === printed).toBe(true)
    expect(pty.received()).toBe('')
  })

  test('an unplug is a failure that keeps what was recorded, without the cut last line', async () => {
    const { pty, lab, cli } = await startRecording()
    const printed = 'left:5\nleft:6\nleft:1'
    await pty.write(printed)
    await vi.waitFor(async () => expect((await exported(lab)).raw).toBe(printed), { timeout: 30_000 })
    await pty.close()
    expect(await cli.finished).toMatchObject({ status: 1, stderr: expect.stringContaining('was unplugged') })
    expect(await exported(lab)).toEqual({ header: ['time', 'left'], values: [[5], [6]], raw: printed })
  })

  test('a missing port is named, and leaves no lab behind', async () => {
    const lab = newLab()
    const { status, stderr } = await runCli(['record', lab, '--port', `${lab}-port`])
    expect([status, existsSync(lab)]).toEqual([1, false])
    expect(stderr).toMatch(/^oakling: There is no port .*\n$/)
  })
})

describe.skipIf(NO_PTY)(NO_PTY ?? 'oakling simulate', { timeout: 60_000 }, () => {
  test('is recorded through a cable, under the names that it announces', async () => {
    const cable = await openPtyPair()
    onTestFinished(cable.close)
    const robot = spawnCli(['simulate', '--port', cable.paths[0]])
    await robot.waitForStderr(/^Simulating/m)
    const lab = newLab()
    const recorded = await runCli(['record', lab, '--port', cable.paths[1], '--name', 'run', '--seconds', '2'])
    robot.child.kill('SIGINT')
    expect([recorded.status, (await robot.finished).status]).toEqual([0, 0])
    const { header, values } = await exported(lab)
    expect(header).toEqual(expect.arrayContaining(['motor_left', 'board_ms']))
    expect(values.length).toBeGreaterThan(20)
  })
})
