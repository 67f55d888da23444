import { join } from 'node:path'
import { playDevice } from '../support/played-device'
import { NO_PTY } from '../support/pty'
import { expect, test } from './support/app'
import { openWorkspace } from './support/gestures'

test.skip(Boolean(NO_PTY), NO_PTY)

test('an arm is taught, replayed and let go limp, and a Create stops when the program is ended', async ({ app }) => {
  const { page } = app
  const button = (name) => page.getByRole('button', { name, exact: true })
  const [arm, create] = await Promise.all(['so101', 'create2'].map((name) => playDevice(name, join(app.dir, name))))
  async function connect(preset) {
    await page.getByRole('combobox', { name: 'Profile' }).selectOption(preset)
    await page.getByLabel('Port', { exact: true }).fill(join(app.dir, preset))
    await button('Connect').click()
  }
  const torques = () => arm.standIn.servos.map(({ registers }) => registers[40])
  async function nextRows() {
    const rowCount = async () => (await app.call('robot.status')).counts.rows
    await expect.poll(rowCount).toBeGreaterThan((await rowCount()) + 3)
  }
  try {
    arm.standIn.isGuided = false
    await connect('so101')
    await expect(button('Turn torque off…')).toBeVisible()
    await button('Record').click()
    await expect(button('Stop recording')).toBeVisible()
    await nextRows()
    arm.standIn.servos[2].position += 150
    await nextRows()
    await button('Stop recording').click()
    await button('Label the last session').click()
    await button('Replay on the robot…').click()
    await expect(page.getByRole('dialog')).toContainText('shoulder_pan')
    expect(torques()).not.toContain(1)
    await button('Move the robot').click()
    await expect(page.getByText(/^Dashed lines:/)).toBeVisible()
    expect((await app.call('driving.status')).lastMotion.end).toBe('finished')
    await openWorkspace(page, 'Record')
    await button('Turn torque off…').click()
    expect(torques()).not.toContain(0)
    await button('I am supporting it: turn torque off').click()
    await expect.poll(torques).not.toContain(1)
    await button('Disconnect').click()

    await connect('create2')
    await expect(page.getByText('its wheels keep turning')).toBeVisible()
    await button('Understood').click()
    await page.keyboard.down('ArrowUp')
    await expect.poll(() => create.standIn.wheels.leftCmPerS).toBe(20)
    await app.electron.evaluate(() => void process.emit('uncaughtExceptionMonitor', new Error('On purpose')))
    await expect.poll(async () => (await app.call('driving.status')).lastMotion.end).toBe('halted')
    await expect.poll(() => create.standIn.wheels.leftCmPerS).toBe(0)
    await button('Drive a circle').click()
    await expect.poll(() => create.standIn.wheels.rightCmPerS).toBe(20)
    app.electron.process().kill('SIGTERM')
    await expect.poll(() => create.heard().toString('hex')).toMatch(/9100000000960080$/)
  } finally {
    await Promise.all([arm.unplug(), create.unplug()])
  }
})
