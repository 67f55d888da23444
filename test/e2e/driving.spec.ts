import { TIMED_LEASE_MS } from '../../core/robot/driving'
import { encodeBoardMessage, parseCommand } from '../../core/wire/lines/protocol'
import { NO_PTY, openPty } from '../support/pty'
import { expect, test } from './support/app'
import { openWorkspace } from './support/gestures'

test('a drive is replayed after a confirmation, STOP works over its dialog, and a failing window stops the robot', async ({
  app,
}) => {
  const { page } = app
  const button = (name) => page.getByRole('button', { name, exact: true })
  const yCm = async () => (await app.call('simulator.view'))!.pose.yCm
  await button('Try the simulator').click()
  await button('Record').click()
  await expect(button('Forward')).toBeEnabled()
  expect((await app.call('driving.status')).source, 'nothing drives unasked').toBeNull()
  expect(await yCm()).toBe(0)
  await button('Forward').click()
  await expect.poll(yCm).toBeGreaterThan(2)
  await expect.poll(async () => (await app.call('driving.status')).source).toBeNull()
  await button('Stop recording').click()
  await button('Label the last session').click()
  const beforeCm = await yCm()

  await button('Replay on the robot…').click()
  await expect(button('Move the robot')).toBeEnabled()
  await button('STOP').click()
  await expect(button('Move the robot')).toBeDisabled()
  await button('Release STOP').click()
  expect(await yCm()).toBe(beforeCm)
  await button('Move the robot').click()
  await expect(page.getByRole('heading', { name: /^Replay of/ })).toBeVisible()
  await expect(page.getByLabel(/^Dashed lines:/)).toBeChecked()
  expect(await yCm()).toBeGreaterThan(beforeCm)

  const endAfterHang = (request, hangMs) =>
    page.evaluate(
      async ([request, hangMs]) => {
        const { value } = await window.oakling.call('driving.start', request)
        for (const untilMs = performance.now() + hangMs; performance.now() < untilMs;);
        return (await window.oakling.call('driving.renew', value)).value
      },
      [request, hangMs],
    )
  const circle = { kind: 'circle', radiusCm: 100 }

  await test.step('a slow page keeps a circle but loses the keys, and one that hangs loses both', async () => {
    expect(await endAfterHang(circle, 1000)).toBeNull()
    expect(await endAfterHang({ kind: 'keys', speeds: { leftCmPerS: 5, rightCmPerS: 5 } }, 1000)).toBe('expired')
    expect(await endAfterHang(circle, TIMED_LEASE_MS + 300)).toBe('expired')
  })

  await test.step('the notice of that goes once the robot drives again', async () => {
    const notice = page.getByText('The robot was stopped, because')
    await expect(notice).toBeVisible()
    await openWorkspace(page, 'Record')
    await page.keyboard.down('ArrowLeft')
    await expect(notice).toBeHidden()
    await page.keyboard.up('ArrowLeft')
  })

  if (NO_PTY) return
  const pty = await openPty()
  const commands = () => pty.received().split('\n').slice(0, -1).map(parseCommand)
  let answered = 0
  const board = setInterval(() => {
    const acks = commands()
      .slice(answered)
      .map(({ number }) => ({ kind: 'ack', number }))
    answered += acks.length
    void pty.write([{ kind: 'board', name: 'bot', channels: [] }, ...acks].map(encodeBoardMessage).join(''))
  }, 20)
  /** Through the main process, since Playwright loses a page that has crashed. */
  const ask = (name) =>
    app.electron.evaluate(({ BrowserWindow }, name) => {
      const { webContents } = BrowserWindow.getAllWindows()[0]
      return webContents.executeJavaScript(`oakling.call('${name}', {}).then(({ value }) => value)`)
    }, name)
  const events = {
    'a suspend': ({ powerMonitor }) => void powerMonitor.emit('suspend'),
    'a locked screen': ({ powerMonitor }) => {
      if (process.platform !== 'linux') return void powerMonitor.emit('lock-screen')
      powerMonitor.getSystemIdleState = () => ((powerMonitor.getSystemIdleState = () => 'active'), 'locked')
    },
    'a loss of focus': ({ BrowserWindow }) => void BrowserWindow.getAllWindows()[0].emit('blur'),
    'Esc on a frozen page': ({ BrowserWindow }) => {
      const { webContents } = BrowserWindow.getAllWindows()[0]
      void webContents.executeJavaScript('for (const untilMs = Date.now() + 3500; Date.now() < untilMs; );')
      setTimeout(() => webContents.sendInputEvent({ type: 'keyDown', keyCode: 'Escape' }), 300)
    },
    'a crash': ({ BrowserWindow }) =>
      new Promise((resolve) => {
        const { webContents } = BrowserWindow.getAllWindows()[0]
        webContents.once('did-finish-load', () => resolve())
        process.kill(webContents.getOSProcessId(), 'SIGKILL')
      }),
  }
  try {
    await app.call('robot.connect', { kind: 'serial', path: pty.path })
    await openWorkspace(page, 'Record')
    for (const [name, happen] of Object.entries(events)) {
      await test.step(`${name} stops a robot on a port`, async () => {
        await app.call('driving.rearm')
        await button('Drive a circle').click()
        await expect.poll(() => commands().at(-1)?.kind).toBe('drive')
        await app.electron.evaluate(happen)
        await expect.poll(() => commands().at(-1).kind).toBe('stop')
        const { lastMotion } = await ask('driving.status')
        expect(lastMotion.end).toBe(name.startsWith('Esc') ? 'stopped' : 'halted')
      })
    }
  } finally {
    clearInterval(board)
    await pty.close()
  }
})
