import { execFile } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { expect, PROJECT_DIR, test } from './support/app'

const run = promisify(execFile)

const EXECUTABLE =
  { darwin: 'Oakling.app/Contents/MacOS/Oakling', win32: 'Oakling.exe' }[String(process.platform)] ?? 'oakling'

/** Packages the app under `outputDir`, and returns its executable. */
async function pack(outputDir: string) {
  await run(process.execPath, [join(PROJECT_DIR, 'scripts', 'task.js'), 'pack', `-c.directories.output=${outputDir}`])
  const [folder] = readdirSync(outputDir).filter((name) => /^(linux|win).*-unpacked$|^mac/.test(name))
  return join(outputDir, folder, EXECUTABLE)
}

test('the app packaged as a folder starts and records the simulator', async ({ idleApp: app }) => {
  test.slow()
  const page = await app.start({ packagedExecutable: await pack(join(app.dir, 'dist')) })
  expect(await app.electron.evaluate((electron) => electron.app.isPackaged)).toBe(true)

  await page.getByRole('button', { name: 'Try the simulator' }).click()
  await page.getByRole('banner').getByRole('button', { name: 'Record', exact: true }).click()
  await expect.poll(async () => (await app.call('sessions.list'))[0]?.rowCount ?? 0).toBeGreaterThan(10)

  await app.restart()
  const sessions = await app.call('sessions.list')
  expect(sessions).toMatchObject([{ status: 'complete', source: { kind: 'simulator' } }])
  expect(sessions[0].rowCount).toBeGreaterThan(10)
})
