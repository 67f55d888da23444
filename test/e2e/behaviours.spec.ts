import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from './support/app'
import { openWorkspace } from './support/gestures'

test('drives become a behaviour in one press, which is edited, replayed, restored and exported', async ({ app }) => {
  const { page } = app
  const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true })
  const cards = page.getByRole('group', { name: 'State graph' }).locator('button.card')
  async function type(name: string, text: string) {
    await page.getByLabel(name, { exact: true }).fill(text)
    await page.keyboard.press('Enter')
  }
  await app.call('lab.addDemonstrations')
  await openWorkspace(page, 'Memory')
  await button('Learn a behaviour…').click()
  await button('Learn').click()
  await expect(cards.last()).toContainText('otherwise', { timeout: 30_000 })

  await cards.last().click()
  await type('Speed', '500')
  await expect(page.getByRole('alert')).toContainText('the demonstrations only range from')
  await type('Speed', '7')
  await expect(cards.last()).toContainText('go at 7 cm/s')

  await button('Add a state…').click()
  const dialog = page.getByRole('dialog')
  await dialog.getByLabel('Name').fill('Wait')
  await dialog.getByLabel('Sensor').fill('sonar_back')
  await dialog.getByLabel('Comparison').selectOption('above')
  await dialog.getByLabel('Threshold').fill('0')
  await dialog.getByLabel('Check it before').selectOption({ index: 0 })
  await button('Add').click()
  await expect(cards.first()).toContainText('if sonar_back > 0 cm')
  await page.getByLabel('Session to replay').selectOption({ index: 1 })
  await page.getByLabel('Replay cursor').fill('5')
  await expect(cards.first()).toHaveAttribute('aria-current', 'true')

  await page.getByRole('tab', { name: 'Versions' }).click()
  await button(/^Version 2/).click()
  await button('Restore').click()
  await expect(button(/^Version 4/)).toContainText('Restored version 2')
  await app.answerDialogs(join(app.dir, 'walls.py'))
  await button('Export').click()
  await button('Python module…').click()
  await expect(page.getByText('Exported walls.py')).toBeVisible()
  const python = readFileSync(join(app.dir, 'walls.py'), 'utf8')
  expect([python.includes('go at 7 cm/s'), python.includes('Wait')]).toEqual([true, false])
})
