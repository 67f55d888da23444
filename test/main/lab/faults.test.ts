import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { Random } from '../../../core/random'
import { importFile } from '../../../main/files/import-file'
import { Recording } from '../../../main/sessions/recording'
import { runCli, spawnCli } from '../../support/cli'
import { killRun, unplugRun } from '../../support/faults'
import { addSession, batchOf, openLab, scratchFolder } from '../../support/lab'
import { printingBoard } from '../../support/printing-board'
import { NO_PTY } from '../../support/pty'
import { scratchFile } from '../../support/scratch-file'

const lastMark = async (lab, sessionId) =>
  (await lab.read('sessions.events', { sessionId, which: 'marks', limit: 1 }))[0]

describe.skipIf(NO_PTY)('a recording process', () => {
  test('survives kills and unplugs', async () => {
    // Telling a cut first line depends on timing, which a busy machine spoils, so that is left to the benchmark.
    const board = { opensMidLine: false }
    const runs = [
      killRun(['opening', 'recording', 'closing'], new Random(1), board),
      unplugRun(2, new Random(1), board),
      killRun(['recording'], new Random(1), { ...board, deviceCount: 3 }),
      unplugRun(2, new Random(1), { ...board, deviceCount: 3 }),
    ]
    expect((await Promise.all(runs)).flatMap(({ faults }) => faults)).toEqual([])
  })

  test('keeps the machine awake, and is followed by a reader up to its death @slow', async () => {
    const [path, log] = ['a.oakling', 'log'].map((name) => join(scratchFolder(), name))
    const cli = spawnCli(['record', path, '--port', await printingBoard()], { env: { INHIBIT_LOG: log } })
    await cli.waitForStderr(/Recording/)
    const reader = await openLab(path, 'write-if-possible')
    const seen = []
    reader.on('changed', () => void reader.read('sessions.list').then(([session]) => seen.push(session)))
    await expect.poll(() => seen.at(-1)?.rowCount > seen[0]?.rowCount).toBe(true)
    await expect(reader.write('history.step', 'undo')).rejects.toThrow('open for writing in another')
    cli.child.kill('SIGKILL')
    await expect.poll(() => seen.at(-1).status).toBe('interrupted')
    if (process.platform !== 'linux') return
    await expect.poll(() => readFileSync(log, 'utf8')).toBe('held --what=sleep\nreleased\n')
  })

  test('exits 1 when its lab cannot grow, and keeps what was saved', async () => {
    const path = join(scratchFolder(), 'a.oakling')
    const command = [process.execPath, 'out/main/cli.js', 'record', path, '--port', await printingBoard()]
    const child = spawn('bash', ['-c', 'ulimit -f 600; exec "$@"', 'bash', ...command])
    onTestFinished(() => void child.kill('SIGKILL'))
    let stderr = ''
    child.stderr.on('data', (text) => (stderr += text))
    expect((await once(child, 'close'))[0]).toBe(1)
    expect(stderr).toMatch(/disk is full.*What was saved is kept/)
    const lab = await openLab(path)
    const [session] = await lab.read('sessions.list')
    expect([session.status, session.rowCount > 0]).toEqual(['interrupted', true])
    expect(await lastMark(lab, session.id)).toMatchObject({ kind: 'gap', timeS: session.durationS })
  })

  test('is refused by a read-only folder, whose lab can still be read @slow', async () => {
    const lab = await openLab()
    await addSession(lab, 'one', [batchOf([0], { a: [1] })])
    await lab.close()
    const folder = dirname(lab.path)
    const port = await printingBoard()
    // Root may write anywhere, unless it gives that right up.
    const runner = process.getuid() === 0 ? ['setpriv', '--bounding-set=-dac_override'] : ['env']
    const run = (...args) =>
      spawnSync(runner[0], [...runner.slice(1), process.execPath, 'out/main/cli.js', ...args], { encoding: 'utf8' })
    chmodSync(folder, 0o555)
    onTestFinished(() => chmodSync(folder, 0o755))
    expect(run('record', lab.path, '--port', port, '--seconds', '1')).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/permissions|read-only/),
    })
    expect(run('sessions', lab.path)).toMatchObject({ status: 0, stdout: expect.stringContaining('one') })
  })
})

function smallDisk(size, skip) {
  const disk = scratchFolder()
  if (spawnSync('mount', ['-t', 'tmpfs', '-o', `size=${size}`, 'tmpfs', disk]).status !== 0)
    skip('mounting is not allowed')
  onTestFinished(() => void spawnSync('umount', ['-l', disk]))
  return disk
}

test.for(['2m', '5m', '9m'])(
  'an import that fills a disk of %s gives all its space back @slow',
  async (size, { skip }) => {
    const disk = smallDisk(size, skip)
    const path = join(disk, 'a.oakling')
    expect((await runCli(['import', path, scratchFile('time,a\n0,1\n1,2\n')])).status).toBe(0)
    const bytesBefore = statSync(path).size
    const random = new Random(1)
    const lines = Array.from({ length: 200_000 }, (_, row) => [
      row,
      ...Array.from({ length: 7 }, () => random.uniform()),
    ])
    const big = scratchFile(['time,a,b,c,d,e,f,g', ...lines].join('\n'))
    expect(await runCli(['import', path, big])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('disk is full'),
    })
    expect(readdirSync(disk)).toEqual(['a.oakling'])
    expect(statSync(path).size).toBeLessThan(bytesBefore + 20_000)
    expect(await (await openLab(path)).read('sessions.list')).toMatchObject([{ rowCount: 2 }])
  },
)

test('an import that fills the disk leaves nothing unsaved', async ({ skip }) => {
  const lab = await openLab(join(smallDisk('1m', skip), 'a.oakling'))
  const random = new Random(1)
  const lines = Array.from({ length: 40_000 }, (_, row) => [row, random.uniform(), random.uniform(), random.uniform()])
  await expect(importFile(lab, scratchFile(['time,a,b,c', ...lines].join('\n')), {})).rejects.toMatchObject({
    code: 'disk-full',
  })
  expect(await lab.read('sessions.list')).toEqual([])
  expect(lab.saveProblem).toBeNull()
})

test('a full disk ends a recording, and the lab goes on once there is room', async ({ skip }) => {
  const disk = smallDisk('2m', skip)
  const lab = await openLab(join(disk, 'a.oakling'))
  const recording = await Recording.start(lab, { name: 'run', source: { kind: 'serial', detail: 'test' } })
  recording.append(batchOf([0, 1], { a: [5, 6] }), [])
  await recording.flush()
  expect(() => writeFileSync(join(disk, 'filler'), Buffer.alloc(3e6))).toThrow('ENOSPC')
  const timesS = Array.from({ length: 100_000 }, (_, row) => 2 + row)
  recording.append(batchOf(timesS, { a: timesS.map(Math.sin) }), [])
  await expect(recording.finish()).rejects.toMatchObject({ code: 'disk-full' })
  expect(await lab.read('sessions.list')).toMatchObject([{ status: 'interrupted', rowCount: 2 }])
  await expect.poll(() => lab.saveProblem?.code).toBe('disk-full')

  const copy = join(disk, 'copy.oakling')
  expect(await runCli(['copy', lab.path, copy])).toMatchObject({ status: 1, stderr: expect.stringContaining('full') })
  expect(existsSync(copy)).toBe(false)

  rmSync(join(disk, 'filler'))
  await expect.poll(() => lastMark(lab, recording.sessionId)).toMatchObject({ kind: 'gap', timeS: 1 })
  await lab.write('sessions.update', { id: recording.sessionId, name: 'kept' })
  await expect.poll(() => lab.saveProblem).toBeNull()
})
