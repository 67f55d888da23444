import { NO_PTY, openPty } from '../support/pty'
import { expect, test } from './support/app'
import { openWorkspace } from './support/gestures'

test('a session is decoded again through a template made from one of its lines @slow', async ({ app }) => {
  test.skip(NO_PTY !== undefined, NO_PTY)
  const { page } = app
  const board = await openPty()
  try {
    await page.getByLabel('Port', { exact: true }).fill(board.path)
    await page.getByRole('button', { name: 'Connect', exact: true }).click()
    await expect(async () => {
      await board.write('volts:7.4\n')
      await expect(page.getByRole('img', { name: 'Trace of volts' })).toBeVisible({ timeout: 300 })
    }).toPass()
    await app.call('robot.startRecording', { name: 'Corridor' })
    await board.write(Array.from({ length: 60 }, (_, at) => `L${at * 10} R${90 - at}\nvolts:7.4\n`).join(''))
    await expect.poll(async () => (await app.call('sessions.list'))[0].rowCount).toBeGreaterThanOrEqual(60)
    await app.call('robot.disconnect')
  } finally {
    await board.close()
  }

  await openWorkspace(page, 'Sessions')
  await page.getByRole('tab', { name: 'Session' }).click()
  await page.getByRole('button', { name: 'Decode again…' }).click()
  const dialog = page.getByRole('dialog')
  await dialog.getByRole('button', { name: 'Make a template from L0 R90' }).click()
  await expect(dialog.getByRole('textbox', { name: 'Template 1' })).toHaveValue('L{L} R{R}')
  await dialog.getByRole('textbox', { name: 'Template 1' }).fill('L{left} R{right}')
  await dialog.getByLabel('Minimum of left').fill('2')
  await dialog.getByLabel('Minimum of left').blur()
  await expect(dialog.getByRole('row', { name: /L0 R90/ })).toContainText('left missing')
  await dialog.getByRole('button', { name: 'Decode again' }).click()
  await expect(page.getByRole('img', { name: 'Trace of left' })).toBeVisible()

  await app.chooseMenu('Edit', 'Undo')
  await expect(page.getByText(/rows of 1 channel$/)).toBeVisible()
})
