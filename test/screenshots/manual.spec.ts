import { join } from 'node:path'
import { ROVER } from '../../core/simulator/robot-model'
import { numberedRoom } from '../../core/simulator/simulation'
import { expect, PROJECT_DIR, test } from '../e2e/support/app'
import { openWorkspace } from '../e2e/support/gestures'

/** Plots, lanes and layouts arrive from other threads, a little after their workspace. */
const SETTLE_MS = 3000
const LAP_MS = 55_000

test('retakes the pictures of the manual from the example lab', async ({ app }) => {
  test.slow()
  const { page } = app
  const press = (name) => page.getByRole('button', { name, exact: true }).click()
  async function take(name, textOnceLoaded) {
    await expect(page.getByRole('main')).toContainText(textOnceLoaded)
    await page.mouse.move(640, 0)
    await page.waitForTimeout(SETTLE_MS)
    await page.screenshot({ path: join(PROJECT_DIR, 'docs', 'images', `${name}.png`) })
  }
  await app.setTheme('light')
  await app.call('lab.openExample')

  await openWorkspace(page, 'Sessions')
  await take('sessions', 'sonar_front')

  await openWorkspace(page, 'Concepts')
  await take('concept', 'Regions of Big Turn')

  await openWorkspace(page, 'Memory')
  await page.getByRole('button', { name: /^Kitchen/ }).click()
  await take('memory', 'meets hunger')

  await openWorkspace(page, 'Words')
  await press('Add table')
  await press('Add apple')
  for (const key of [...Array(7).fill('Shift+ArrowLeft'), ...Array(5).fill('Shift+ArrowUp')])
    await page.keyboard.press(key)
  await page.getByLabel('Colour').selectOption('red')
  await page.getByLabel('Sentence to teach').fill('red apple on table')
  await take('words', 'on(apple,table)')

  await app.call('simulator.set', { room: numberedRoom(101), model: ROVER })
  await openWorkspace(page, 'Memory')
  await page.getByRole('button', { name: /^Follow the walls/ }).click()
  await press('Run in the simulator')
  await page.waitForTimeout(LAP_MS)
  await take('behaviour', 'State: Steer')
})
