import { join } from 'node:path'
import { NO_PTY, openPty } from '../support/pty'
import { expect, test } from './support/app'

test('a console line becomes a profile, which outlasts an unplug and a restart @slow', async ({ app }) => {
  test.skip(NO_PTY !== undefined, NO_PTY)
  let { page } = app
  let pty = await openPty(join(app.dir, 'port'))
  const other = await openPty()
  const printing = setInterval(() => {
    void pty.write('L12 R34\n')
    void other.write('sonar:80 odometer_cm:3\n')
  }, 50)
  const trace = () => page.getByRole('img', { name: 'Trace of left' })
  try {
    await page.getByLabel('Port', { exact: true }).fill(pty.path)
    await page.getByRole('button', { name: 'Connect', exact: true }).click()
    await page.getByRole('log').getByRole('button', { name: 'L12 R34' }).first().dispatchEvent('click')
    await expect(page.getByLabel('Template 1', { exact: true })).toHaveValue(/^L\{.+\} R\{.+\}$/)
    await page.getByLabel('Template 1', { exact: true }).fill('L{left} R{right}')
    await page.getByRole('dialog').getByLabel('Name', { exact: true }).fill('Rover')
    await page.getByRole('button', { name: 'Save', exact: true }).click()
    await expect(trace()).toBeVisible()

    const line = page.getByLabel('Line to send')
    await page.getByLabel('Line ending').selectOption('CRLF')
    await line.fill('led on')
    await line.press('Enter')
    await expect(line).toHaveValue('')
    await line.press('ArrowUp')
    await expect(line).toHaveValue('led on')
    await app.call('driving.stop')
    await expect(app.call('robot.sendLine', { text: 'go', ending: 'LF' })).rejects.toThrow('STOP is on')
    await app.call('driving.rearm')
    await expect.poll(pty.received).toBe('led on\r\n')

    await pty.close()
    await expect(page.getByText('Waiting to reconnect')).toBeVisible()
    pty = await openPty(pty.path)
    await expect(page.getByText('Waiting to reconnect')).toBeHidden()

    page = await app.restart()
    await page.getByRole('combobox', { name: 'Profile' }).selectOption('Rover')
    await page.getByRole('button', { name: 'Connect', exact: true }).click()
    await expect(trace()).toBeVisible()

    const button = (name) => page.getByRole('button', { name, exact: true })
    const stored = async () => (await app.call('profiles.list')).profiles[0]
    await test.step('on another port, saving it leaves the connection there', async () => {
      await button('Disconnect').click()
      await page.getByLabel('Port', { exact: true }).fill(other.path)
      await button('Connect').click()
      await button('Profile: Rover').click()
      await page.getByRole('tab', { name: 'Driving' }).click()
      await page.getByLabel('Drive the robot with its own firmware’s commands').check()
      await button('Save').click()
      await expect(button('Run the stop test…')).toBeVisible()
      await app.call('driving.stop')
      await app.call('driving.rearm')
    })

    await test.step('the guess of its sensors is shown, and corrected', async () => {
      const summary = page.getByRole('group', { name: 'Wheels and sensors' })
      await expect(summary).toContainText(
        'The wheels are assumed to be 30 cm apart. Range sensors: sonar (unknown direction).',
      )
      await button('Edit…').click()
      await page.getByLabel('Direction of sonar').selectOption('ahead')
      await page.getByLabel('Distance between the wheels').fill('12')
      await page.getByRole('tab', { name: 'Decoding' }).click()
      await page.getByLabel('Name of sonar').fill('nose')
      await button('Save').click()
      await expect(summary).toContainText('The wheels are 12 cm apart. Range sensors: nose (ahead).')
      expect((await app.call('robot.status')).target.path).toBe(other.path)
    })

    await test.step('once it drives, it is used on another port only when told so', async () => {
      await button('Disconnect').click()
      await expect(page.getByRole('combobox', { name: 'Profile' })).toHaveValue('')
      expect((await stored()).port).toBe(pty.path)
      await button('Use the profile on this port').click()
      await expect(page.getByRole('combobox', { name: 'Profile' })).toHaveValue((await stored()).id)
      expect([(await stored()).port, other.received()]).toEqual([other.path, ''])
    })
  } finally {
    await other.close()
    clearInterval(printing)
    await pty.close()
  }
})
