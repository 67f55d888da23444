import { join } from 'node:path'
import { encodeBoardMessage } from '../../core/wire/lines/protocol'
import { NO_PTY, openPty } from '../support/pty'
import { expect, test } from './support/app'

test('a second device is added, recorded through an unplug, and removed @slow', async ({ app }) => {
  test.skip(NO_PTY !== undefined, NO_PTY)
  const { page } = app
  const rover = await openPty(join(app.dir, 'rover'))
  let imu = await openPty(join(app.dir, 'imu'))
  const printing = setInterval(() => {
    void rover.write(`front:${50 + Math.sin(Date.now() / 300)} level:1\n`)
    void imu.write(`tilt:${Math.sin(Date.now() / 200)} level:2\n`)
  }, 20)
  const button = (name) => page.getByRole('button', { name, exact: true })
  const trace = (name) => page.getByRole('img', { name: `Trace of ${name}`, exact: true })
  const marksOn = (name) =>
    page
      .locator('.trace-pane')
      .filter({ has: trace(name) })
      .locator('.mark')
  const devices = page.getByRole('list', { name: 'Devices' }).getByRole('listitem')
  try {
    await page.getByLabel('Port', { exact: true }).fill(rover.path)
    await button('Connect').click()
    await button('Add a device').click()
    await page.getByLabel('Port', { exact: true }).fill(imu.path)
    await button('Connect').click()
    await expect(devices).toHaveText([/rover\s*driven/, /imu/])
    await expect(trace('imu_level')).toBeVisible()

    await page.getByRole('region', { name: 'Console: imu' }).getByLabel('Line to send').fill('zero')
    await button('Send').click()
    await expect.poll(imu.received).toBe('zero\n')
    expect(rover.received()).toBe('')

    await button('Record').click()
    await expect(button('Stop recording')).toBeVisible()
    await expect.poll(async () => (await app.call('robot.status')).devices[1].counts.rows).toBeGreaterThan(5)
    await imu.close()
    await expect(devices.nth(1)).toContainText('unplugged')
    imu = await openPty(imu.path)
    await expect(marksOn('tilt').first()).toBeVisible()
    await button('Stop recording').click()

    await expect(button('Drive imu')).toBeHidden()
    await imu.write(encodeBoardMessage({ kind: 'board', name: 'bot', channels: [] }))
    await button('Drive imu').click()
    await expect(devices.nth(1)).toContainText('driven')
    await button('Remove imu').click()
    await expect(trace('level')).toBeVisible()
    await expect(devices).toHaveCount(0)
    expect(await app.call('sessions.list')).toMatchObject([{ status: 'complete', devices: ['rover', 'imu'] }])
  } finally {
    clearInterval(printing)
    await Promise.all([rover.close(), imu.close()])
  }
})
