import type { Page } from '@playwright/test'
import type { App } from './app'

export async function openWorkspace(page: Page, name: string): Promise<void> {
  await page.getByRole('navigation').getByRole('link', { name }).click()
}

export async function openSession(page: Page, name: string): Promise<void> {
  await page.getByLabel('Search sessions').fill(name.replace(/,.*/, ''))
  await page.getByRole('button', { name }).click()
}

export async function tracesDrawn(page: Page): Promise<void> {
  await page.locator('[data-testid=traces][data-painted]').waitFor()
}

/** Drags between two fractions of the time axis. */
export async function dragAcrossTraces(page: Page, from: number, to: number): Promise<void> {
  await tracesDrawn(page)
  const box = (await page.getByTestId('plot-area').boundingBox())!
  await page.mouse.move(box.x + from * box.width, box.y + 40)
  await page.mouse.down()
  await page.mouse.move(box.x + to * box.width, box.y + 40, { steps: 3 })
  await page.mouse.up()
}

/** Steers the simulated rover along the wall on its right with the arrow keys, by what the room view shows. */
export async function followWallByKeys(app: App, durationS: number, lookMs = 100): Promise<void> {
  const { keyboard } = app.page
  let held: string[] = []
  async function hold(keys: string[]): Promise<void> {
    for (const key of keys) if (!held.includes(key)) await keyboard.down(key)
    for (const key of held) if (!keys.includes(key)) await keyboard.up(key)
    held = keys
  }
  for (const endMs = Date.now() + 1000 * durationS; Date.now() < endMs;) {
    const { rays } = (await app.call('simulator.view'))!
    const cm = (side: string) => rays.find(({ sonar }) => sonar === `sonar_${side}`)?.distanceCm ?? Infinity
    const gapCm = Math.min(cm('right'), 0.8 * cm('front_right'))
    await app.page.waitForTimeout(lookMs)
    if (cm('front') < 55) await hold(['ArrowLeft'])
    else await hold(['ArrowUp', ...(gapCm < 30 ? ['ArrowLeft'] : gapCm > 50 ? ['ArrowRight'] : [])])
  }
  await hold([])
}
