import type { Page } from '@playwright/test'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from './support/app'
import { openWorkspace } from './support/gestures'

const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true })
const litLinks = (page: Page) => page.getByRole('group', { name: 'State graph' }).locator('button.link.lit')
const chosenAction = (page: Page) => page.locator('.chosen summary .action')

async function trainInKitchen(page: Page) {
  await openWorkspace(page, 'Memory')
  await button(page, 'Train a kitchen agent').click()
  await expect(page.getByRole('heading', { name: 'Trial 101, step 0' })).toBeVisible({ timeout: 30_000 })
  await expect(litLinks(page).first()).toBeVisible()
}

/** Looks at the choice in a state, at the given need levels. */
async function explain(page: Page, state: string, needs: [string, string][]) {
  await button(page, 'Table of states').click()
  await page.getByRole('table', { name: 'States' }).getByRole('button', { name: state, exact: true }).click()
  await button(page, 'Table of states').click()
  for (const [need, level] of needs) await page.getByRole('slider', { name: need }).fill(level)
  await expect(page.getByRole('heading', { name: `Next action in ${state}` })).toBeVisible()
}

test('a forbidden link sends the agent another way, until it is undone, also after a restart @slow', async ({
  app,
}) => {
  let page = app.page
  await trainInKitchen(page)
  const state = (await page.getByTitle("Follow the agent's state").innerText()).trim()
  await expect(page.getByRole('heading', { name: `Next action in ${state}` })).toBeVisible()
  const usual = await chosenAction(page).innerText()
  const needs = await page
    .getByRole('region', { name: /^Try other need levels/ })
    .getByRole('slider')
    .evaluateAll((sliders) => sliders.map((slider) => [slider.ariaLabel, slider.value]))

  await litLinks(page)
    .and(page.getByTitle(`${usual}, from ${state} to`))
    .click()
  await expect(page.getByRole('group', { name: 'Experiences' })).toContainText('Trial')
  await button(page, 'Forbid here').click()
  await expect(chosenAction(page)).not.toHaveText(usual)
  const detour = await chosenAction(page).innerText()
  await expect(page.getByRole('radio', { name: 'Perform' })).toBeChecked()
  await button(page, 'Step').click()
  await expect(page.getByTestId('last-action')).toContainText(`Did ${detour}`)

  await button(page, /^Undo forbid/i).click()
  await explain(page, state, needs)
  await expect(chosenAction(page)).toHaveText(usual)
  const card = () => page.locator('.vue-flow__node', { has: page.getByText(state, { exact: true }) })
  const place = await card().evaluate((node) => node.style.transform)

  page = await app.restart()
  await explain(page, state, needs)
  await expect(chosenAction(page)).toHaveText(usual)
  await expect.poll(() => card().evaluate((node) => node.style.transform)).toBe(place)

  await button(page, `Forbid ${usual}`).click()
  await expect(chosenAction(page)).toHaveText(detour)
  page = await app.restart()
  await explain(page, state, needs)
  await expect(button(page, `Allow ${usual}`)).toBeVisible()
  await expect(chosenAction(page)).toHaveText(detour)

  await button(page, 'Macros').click()
  await page.getByLabel('Name of pick up apple to eat apple').fill('have a snack')
  await page.keyboard.press('Enter')
  const closed = page.getByTitle(`Expand have a snack, from ${state} to`)
  await button(page, 'Collapse have a snack').click()
  await button(page, 'Fit the whole graph').click()
  await closed.click()
  await expect(closed).toBeHidden()
  await button(page, 'Do have a snack').click()
  await expect(page.getByRole('region', { name: 'Macros' })).toContainText('It did: pick up apple, eat apple.')

  await page.getByRole('tab', { name: 'Learning' }).click()
  const study = page.getByRole('region', { name: 'Study' })
  await study.getByLabel('Values').fill('1')
  await study.getByLabel('Seeds').fill('2')
  await button(page, 'Run the study').click()
  await expect(study.getByRole('row').last()).toContainText(/\d \[0\.\d+, [\d.]+\]/, { timeout: 30_000 })
  await expect(study.getByRole('columnheader').first()).toHaveText('Training trials')
})

test('a memory is built by hand, refuses a wrong edit, and is pictured with its text intact', async ({ app }) => {
  const { page } = app
  const dialog = page.getByRole('dialog')
  const card = (text: string) => page.locator('.vue-flow__node', { hasText: text })
  await openWorkspace(page, 'Memory')
  await button(page, 'New memory…').click()
  await dialog.getByLabel('World').selectOption('program')
  await dialog.getByLabel('Command').fill('unused')
  await button(page, 'Create').click()
  for (const facts of ['door_shut', '<b>open&', 'door_shut']) {
    await button(page, 'Add a state').click()
    await dialog.getByPlaceholder('type a new one').first().fill(facts)
    await page.keyboard.press('Enter')
    await button(page, 'Apply').click()
  }
  await expect(dialog.getByRole('alert')).toContainText('already')
  await button(page, 'Cancel').click()

  await card('door shut').locator('.pull').dragTo(card('open&'), { steps: 4 })
  await dialog.getByLabel('Action', { exact: true }).fill('push(door)')
  await button(page, 'Apply').click()
  await expect(page.getByTitle(/^push door, from/)).toBeVisible()

  for (const name of ['Visible graph', 'One-column figure']) {
    const path = join(app.dir, `${name}.svg`)
    await app.answerDialogs(path)
    await button(page, 'Export').click()
    await button(page, `${name} as SVG…`).click()
    await expect(() => expect(readFileSync(path, 'utf8')).toContain('push door')).toPass()
    const readText = (svg: string) => new DOMParser().parseFromString(svg, 'image/svg+xml').documentElement.textContent
    expect(await page.evaluate(readText, readFileSync(path, 'utf8'))).toContain('<b>open&')
  }
})
