import { once } from 'node:events'
import { readdirSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { expect, test } from './support/app'

test('the page has no Node, network or other windows, and its calls are validated', async ({ app }) => {
  const { page } = app
  expect(await page.evaluate(() => ['require', 'process'].filter((name) => name in window))).toEqual([])
  await expect(app.call('jobs.cancel', { id: 'one' } as never)).rejects.toMatchObject({ code: 'bad-input' })
  await expect(app.call('constructor' as never)).rejects.toMatchObject({ code: 'bad-call' })
  expect(await page.evaluate(() => Notification.requestPermission())).toBe('denied')
  expect(app.errors).toEqual([])

  let requests = 0
  const server = createServer((_request, response) => response.end(String(++requests))).listen(0, '127.0.0.1')
  server.unref()
  await once(server, 'listening')
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`
  await expect(page.evaluate((address) => fetch(address, { mode: 'no-cors' }), url)).rejects.toThrow('Failed to fetch')
  expect(await page.evaluate((address) => window.open(address), url)).toBeNull()
  await page.evaluate((address) => location.assign(address), url)
  expect((await app.call('lab.info')).name).toBe('My lab')
  expect([await page.evaluate(() => location.href), requests]).toEqual(['oakling://app/', 0])
  server.close()
  expect(app.errors.splice(0).join()).toContain('Content Security Policy')
})

test('a lab named at the start opens, and is one file once the window is closed', async ({ idleApp: app }) => {
  await app.start({ args: [join(app.dir, 'maze.oakling')] })
  await expect(app.page).toHaveTitle(/^maze/)

  await app.answerDialogs(join(app.dir, 'corridor.oakling'))
  await app.chooseMenu('File', 'New lab…')
  await expect(app.page).toHaveTitle(/^corridor/)

  const exit = once(app.electron.process(), 'exit')
  await app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close())
  expect(await exit).toEqual([0, null])
  expect(readdirSync(app.dir).sort()).toEqual(['corridor.oakling', 'data', 'maze.oakling'])
})

test('closing the window asks before it ends a recording', async ({ app }) => {
  const closeAnswering = (button: string) =>
    app.electron.evaluate(
      ({ BrowserWindow, dialog }, answer) =>
        new Promise<void>((asked) => {
          dialog.showMessageBox = async (...args: unknown[]) => {
            asked()
            return { response: (args[1] as { buttons: string[] }).buttons.indexOf(answer), checkboxChecked: false }
          }
          BrowserWindow.getAllWindows()[0].close()
        }),
      button,
    )
  await app.call('robot.connect', { kind: 'simulator' })
  await app.call('robot.startRecording')

  await closeAnswering('Keep recording')
  await expect.poll(async () => (await app.call('sessions.list'))[0].rowCount).toBeGreaterThan(10)
  expect((await app.call('robot.status')).recording).toBeTruthy()

  await Promise.all([app.electron.waitForEvent('close'), closeAnswering('Stop and quit')])
  await app.start()
  expect(await app.call('sessions.list')).toMatchObject([{ status: 'complete' }])
})
