import { join } from 'node:path'
import { NO_PTY, openPty } from '../support/pty'
import { expect, test } from './support/app'

test('a console line becomes a profile, which outlasts an unplug and a restart', async ({ app }) => {
  test.skip(NO_PTY !== undefined, NO_PTY)
  let { page } = app
  let pty = await openPty(join(app.dir, 'port'))
  const printing = setInterval(() => void pty.write('L12 R34\n'), 50)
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
    await expect(page.getByText('Waiting for the board')).toBeVisible()
    pty = await openPty(pty.path)
    await expect(page.getByText('Waiting for the board')).toBeHidden()

    page = await app.restart()
    await page.getByRole('combobox', { name: 'Profile' }).selectOption('Rover')
    await page.getByRole('button', { name: 'Connect', exact: true }).click()
    await expect(trace()).toBeVisible()
  } finally {
    clearInterval(printing)
    await pty.close()
  }
})
