import axe from 'axe-core'
import { type App, expect } from './app'

/** Every rule runs in the light theme. Only colours differ in the dark one, so only their rules run again. */
export async function audit(app: App, view: string) {
  if (!(await app.page.evaluate(() => 'axe' in window))) await app.page.evaluate(axe.source)
  for (const theme of ['dark', 'light'] as const) {
    await app.setTheme(theme)
    const options = {
      resultTypes: ['violations'],
      ...(theme === 'dark' && { runOnly: ['color-contrast', 'link-in-text-block'] }),
    }
    const violations = await app.page.evaluate(async (chosen) => (await window.axe.run(chosen)).violations, options)
    const faults = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`))
    expect.soft(faults, `${view}, ${theme}`).toEqual([])
  }
}

export const press = (app: App, name: string | RegExp) => app.page.getByRole('button', { name, exact: true }).click()

export async function auditTabs(app: App, view: string) {
  await app.page.getByRole('tab').first().waitFor()
  for (const tab of await app.page.getByRole('tab').all()) {
    await tab.click()
    await audit(app, `${view} ${await tab.innerText()}`)
  }
  await app.page.getByRole('tab').first().click()
}

export async function auditDialog(app: App, opener: string) {
  await press(app, opener)
  await expect(app.page.getByRole('dialog')).toBeVisible()
  await audit(app, opener)
  await app.page.keyboard.press('Escape')
}
