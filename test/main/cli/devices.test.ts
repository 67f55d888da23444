import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'csv-parse/sync'
import { expect, onTestFinished, test, vi } from 'vitest'
import { runCli, spawnCli } from '../../support/cli'
import { scratchFolder } from '../../support/lab'
import { NO_PTY, openPty, openPtyPair } from '../../support/pty'

const exported = async (lab) =>
  parse((await runCli(['export', lab, 'Run', '--format', 'csv'])).stdout, { columns: true })

/** Ends the recording once the lab holds that many rows. */
async function recordRows(lab, args, rowCount) {
  const recorder = spawnCli(['record', lab, '--name', 'Run', ...args])
  await recorder.waitForStderr(/Recording/)
  await vi.waitFor(async () => expect((await exported(lab)).length).toBeGreaterThanOrEqual(rowCount), {
    timeout: 40_000,
  })
  recorder.child.kill('SIGINT')
  expect((await recorder.finished).status).toBe(0)
  return exported(lab)
}

test.skipIf(NO_PTY).each([
  ['create2', 'voltage', 15, 16],
  ['so101', 'shoulder_pan', -60, 60],
])(
  'records the stand-in of %s through a port, and decodes it again to the same rows @slow',
  async (device, channel, least, most) => {
    const { paths, close } = await openPtyPair()
    onTestFinished(close)
    await spawnCli(['simulate', '--port', paths[0], '--device', device]).waitForStderr(/^Simulating /m)
    const lab = join(scratchFolder(), 'a.oakling')
    const rows = await recordRows(lab, ['--port', paths[1], '--device', device], 10)
    const values = rows.flatMap((row) => (row[channel] === '' ? [] : Number(row[channel])))
    expect(values.length).toBeGreaterThan(5)
    expect(values.filter((value) => !(value > least && value < most))).toEqual([])
    expect((await runCli(['decode', lab, 'Run'])).status).toBe(0)
    expect(await exported(lab)).toEqual(rows)
  },
)

test.skipIf(NO_PTY)(
  'a board that prints lines is sent its start, again until it answers, and its end @slow',
  async () => {
    const [pty, folder] = [await openPty(), scratchFolder()]
    onTestFinished(pty.close)
    writeFileSync(join(folder, 'mine.yaml'), 'start:\n  - text: go\\n\nend:\n  - hex: 78 0A\n')
    const recording = recordRows(
      join(folder, 'a.oakling'),
      ['--port', pty.path, '--device', join(folder, 'mine.yaml')],
      2,
    )
    await expect.poll(pty.received).toMatch(/^go\ngo\n/)
    await pty.write('a:1\na:2\n')
    expect(await recording).toMatchObject([{ a: '1' }, { a: '2' }])
    await expect.poll(pty.received).toMatch(/^(go\n)+x\n$/)
  },
)

test('a device that is not known, or is wrongly described, is refused before a port or a lab is touched', async () => {
  const folder = scratchFolder()
  writeFileSync(join(folder, 'mine.yaml'), 'name: Mine\nbaud: fast\n')
  const refusal = (device) => runCli(['record', 'a.oakling', '--port', 'none', '--device', device], { cwd: folder })
  expect(await refusal('roomba')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('one of: create2, epuck'),
  })
  expect(await refusal('mine.yaml')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('mine.yaml, line 2: "baud" must be a number'),
  })
})
