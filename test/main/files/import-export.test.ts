import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { exportSessions } from '../../../main/files/export-sessions'
import { withLab } from '../../../main/lab/lab'
import { runCli } from '../../support/cli'
import { importSession } from '../../support/import-session'
import { scratchFile } from '../../support/scratch-file'

const beside = (path: string, name: string) => join(dirname(path), name)
const longTable = (rowCount: number) =>
  `a,b\n${Array.from({ length: rowCount }, (_, row) => `${row},${row / 7}\n`).join('')}`

test('a table comes back from a lab as it went in, and its classes are negatives of each other', async () => {
  const text = `time,'=SUM(A1),state\n0,0.30000000000000004,go\n0.1,,go\n0.30000000000000004,-1e-300,"'-a,b"\n`
  const path = scratchFile(text)
  const labPath = beside(path, 'lab.oakling')
  const imported = await runCli(['import', labPath, path, '--name', 'Run', '--label', 'state'])
  expect(imported).toMatchObject({ status: 0, stderr: '', stdout: 'Imported "Run": 3 rows, 2 channels, 2 labels.\n' })
  expect((await runCli(['export', labPath, 'Run', '--format', 'csv'])).stdout).toBe(text)
  expect(JSON.parse((await runCli(['sessions', labPath, '--json'])).stdout)).toMatchObject([
    { name: 'Run', rowCount: 3 },
  ])
  expect((await runCli(['sessions', labPath])).stdout).toMatch(/^Run +3 +0\.3 +2 +2 +complete/m)
  expect(await withLab(labPath, 'read', (lab) => lab.read('labels.examples', { name: 'go' }))).toMatchObject([
    { polarity: 'positive', startS: 0, endS: 0.1 },
    { polarity: 'negative' },
  ])
})

test('a mistyped column makes no lab, and a time column excludes a rate @slow', async () => {
  const path = scratchFile('a,b\n1,2\n')
  const labPath = beside(path, 'lab.oakling')
  const { status, stderr } = await runCli(['import', labPath, path, '--label', 'c'])
  expect([status, stderr]).toEqual([1, 'oakling: The table has no column "c". Its columns are a, b.\n'])
  expect((await runCli(['import', labPath, path, '--time', 'a', '--rate', '5'])).status).toBe(2)
  expect(existsSync(labPath)).toBe(false)
})

test('an import that fails late or is cancelled leaves the lab as it was @slow', async () => {
  const path = scratchFile(`${longTable(100_000)}1,2,3\n`)
  await withLab(beside(path, 'lab.oakling'), 'write', async (lab) => {
    await expect(importSession(lab, path, {})).rejects.toThrow(/Line 100002 has 3 cells/)
    const controller = new AbortController()
    const cancelled = importSession(lab, path, {}, { signal: controller.signal, onProgress: () => controller.abort() })
    await expect(cancelled).rejects.toMatchObject({ code: 'cancelled' })
    expect(await lab.read('sessions.list')).toEqual([])
    expect(await lab.read('history.get')).toEqual({ undo: null, redo: null })
    expect((await importSession(lab, scratchFile('a\n1\n'), {})).session.name).toBe('table')
  })
})

test('an export is whole or absent, and never replaces a lab', async () => {
  const path = scratchFile(longTable(50_000))
  const out = scratchFile('old', 'out.csv')
  await withLab(beside(path, 'lab.oakling'), 'write', async (lab) => {
    const { id } = (await importSession(lab, path, {})).session
    await expect(exportSessions(lab, { sessionIds: [id], format: 'raw' }, out)).rejects.toThrow(/no raw bytes/)
    await expect(
      exportSessions(lab, { sessionIds: [id], format: 'csv' }, out, { signal: AbortSignal.abort() }),
    ).rejects.toThrow(/Cancelled/)
    expect([readdirSync(dirname(out)), readFileSync(out, 'utf8')]).toEqual([['out.csv'], 'old'])
    await expect(exportSessions(lab, { sessionIds: [id], format: 'csv' }, lab.path)).rejects.toThrow(/cannot overwrite/)
    await expect(exportSessions(lab, { sessionIds: [id], format: 'csv' }, beside(out, 'no/out.csv'))).rejects.toThrow(
      /no such file or folder/,
    )
    await exportSessions(lab, { sessionIds: [id], format: 'csv' }, out)
    expect(readFileSync(out, 'utf8').replace(/^[^,]*,/gm, '')).toBe(readFileSync(path, 'utf8'))
  })
})

test('raw export gives exactly the bytes received', async () => {
  const labPath = beside(scratchFile(''), 'lab.oakling')
  const bytes = Uint8Array.from({ length: 200_000 }, (_, at) => at % 251)
  await withLab(labPath, 'write', async (lab) => {
    const source = { kind: 'serial', detail: 'port' } as const
    const sessionId = await lab.write('sessions.begin', { name: 'Run', source, startedAt: null, status: 'recording' })
    const rawChunks = [
      { direction: 'received', timeS: 0, bytes: bytes.slice(0, 70_000) },
      { direction: 'sent', timeS: 1, bytes: Uint8Array.of(1) },
      { direction: 'received', timeS: 2, bytes: bytes.slice(70_000) },
    ] as const
    await lab.write('samples.append', { sessionId, batches: [], rawChunks: [...rawChunks] })
    await lab.write('sessions.finish', { sessionId })
  })
  expect((await runCli(['export', labPath, 'Run', '--format', 'raw'])).bytes.equals(bytes)).toBe(true)
})
