import { expect, test } from './support/app'
import { openWorkspace } from './support/gestures'

test('a behaviour runs in the simulator, a key and a gamepad correct it, and it relearns from them', async ({
  app,
}) => {
  const { page } = app
  const button = (name) => page.getByRole('button', { name, exact: true })
  const driver = async () => (await app.call('driving.status')).source?.label
  async function hold(key, ms) {
    await page.keyboard.down(key)
    await expect.poll(driver).toBe('Arrow keys')
    await page.waitForTimeout(ms)
    await page.keyboard.up(key)
  }
  await button('Try the simulator').click()
  await button('Record').click()
  await expect(button('Stop recording')).toBeVisible()
  await hold('ArrowLeft', 2500)
  await app.call('robot.disconnect')
  await app.call('behaviours.learn', { name: 'Spin', outputs: ['command_left', 'command_right'] })

  await openWorkspace(page, 'Memory')
  await button('Run in the simulator').click()
  await expect(page.getByTestId('run-state')).toHaveText(/^State: /)
  await hold('ArrowRight', 400)
  await expect.poll(driver).toBe('Spin')

  const setPad = (axes, event) =>
    page.evaluate(
      async ([axes, event]) => {
        navigator.getGamepads = () => [axes && { id: 'pad', index: 0, connected: true, axes }]
        if (event) dispatchEvent(new Event(event))
        await new Promise((resolve) => setTimeout(resolve, 200))
      },
      [axes, event],
    )
  await setPad([1, 0], 'gamepadconnected')
  expect(await driver(), 'a stick that was held as it was plugged in').toBe('Spin')
  await setPad([0, 0])
  await setPad([0.5, 0])
  await expect.poll(driver).toBe('Gamepad')
  await page.waitForTimeout(300)
  await setPad(null, 'gamepaddisconnected')
  await expect.poll(driver).toBe('Spin')

  await expect(page.getByRole('region', { name: 'Run' })).toContainText('2 corrections')
  await button('Relearn').click()
  await expect
    .poll(async () => (await app.call('behaviours.list'))[0].change)
    .toBe('Learned from 1 session and 2 corrections')
  expect(await driver()).toBeUndefined()
  await button('Run').click()
  await expect.poll(driver).toBe('Spin')
  await page.keyboard.press('Escape')
  await expect(page.getByRole('region', { name: 'Run' })).toContainText('STOP ended the run.')

  await page.getByLabel('Behaviour name').fill('Twirl')
  await page.keyboard.press('Enter')
  await page.getByLabel('Session to replay').selectOption({ label: 'Run of Spin' })
  await expect(page.getByText('This is version 1, which drove the robot in this run.')).toBeVisible()
  await button('Show version 2').click()
  await expect(button('Show version 2')).toBeHidden()
  await button('Close the replay').click()
  await openWorkspace(page, 'Sessions')
  await expect(page.getByRole('group', { name: 'States of Twirl' })).toBeVisible()
})
