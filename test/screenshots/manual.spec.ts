import { join } from 'node:path'
import { expect, PROJECT_DIR, test } from '../e2e/support/app'

/** Plots, lanes and layouts arrive from other threads, a little after their workspace. */
const SETTLE_MS = 3000

const PICTURES = { Sessions: 'sessions', Concepts: 'concept', Memory: 'memory', Words: 'words' }

test('retakes the pictures of the manual from the example lab', async ({ app }) => {
  const { page } = app
  await app.setTheme('light')
  await app.call('lab.openExample')

  for (const [workspace, name] of Object.entries(PICTURES)) {
    const link = page.getByRole('link', { name: workspace, exact: true })
    await link.click()
    await expect(link).toHaveAttribute('aria-current', /./)
    await page.mouse.move(640, 0)
    await page.waitForTimeout(SETTLE_MS)
    await page.screenshot({ path: join(PROJECT_DIR, 'docs', 'images', `${name}.png`) })
  }
})
