import { expect, test } from './support/app'
import { openWorkspace } from './support/gestures'

test('an agent acts on what it learned to see, and on what it is told @slow', async ({ app }) => {
  const { page } = app
  const button = (name: string) => page.getByRole('button', { name, exact: true })
  await openWorkspace(page, 'Memory')
  await page
    .getByRole('button', { name: /^New memory/ })
    .first()
    .click()
  await page.getByRole('combobox', { name: 'World' }).selectOption('kitchen-scenes')
  await button('Create').click()
  await button('Step').click()
  await expect(page.getByText(/no words have been learned/).first()).toBeVisible()

  await app.call('words.runCurriculum')
  await button('New trial').click()
  await page.getByRole('list', { name: 'Scene' }).getByRole('button', { name: 'apple on table' }).click()
  await expect(page.getByRole('dialog').getByRole('img')).toHaveCount(3)
  await button('Open apple in Words').click()

  const answer = page.getByRole('status', { name: 'Answer' })
  await page.getByLabel('What to do').fill('peel banana')
  await button('Send').click()
  await expect(answer).toContainText('It would ask another agent: “peel banana”')
  await page.getByLabel('What to do').fill('move to fridge')
  await button('Send').click()
  await expect(answer).toHaveText('It did: move to fridge')
  await openWorkspace(page, 'Memory')
  await expect(page.getByRole('list', { name: 'Scene' })).toContainText('at fridge')
})
