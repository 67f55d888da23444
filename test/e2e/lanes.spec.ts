import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, PROJECT_DIR, test } from './support/app'

test('a concept lights its lane, and its proposals are reviewed by key', async ({ idleApp: app }) => {
  const labPath = join(app.dir, 'walls.oakling')
  const oakling = (...args) => execFileSync(process.execPath, [join(PROJECT_DIR, 'bin/oakling.js'), ...args])
  function importRuns(name, distances, ...options) {
    const rows = distances.flatMap((cm) => Array(10).fill(`${cm},${cm < 50 ? 'Near' : 'Far'}`))
    writeFileSync(join(app.dir, name), ['front,wall', ...rows].join('\n'))
    oakling('import', labPath, join(app.dir, name), '--rate', '10', ...options)
  }
  importRuns('taught.csv', [10, 90, 20, 80], '--label', 'wall')
  importRuns('new.csv', [90, 10, 90, 45, 90, 30, 90])
  oakling('learn', labPath, '--label', 'Near')

  const page = await app.start({ args: [labPath] })
  await page.getByRole('link', { name: 'Concepts' }).click()
  await page.getByRole('button', { name: /^Near/ }).click()
  await page.getByRole('button', { name: 'Propose labels' }).click()
  const bar = page.getByRole('region', { name: 'Proposals' })
  await expect(bar).toContainText(/Near at \S*3\.0.*3 left/)
  await expect(page.getByRole('img', { name: 'Near: holds' })).toBeVisible()

  await page.keyboard.press('a')
  await expect(bar).toContainText('2 left')
  await page.getByRole('button', { name: /^Undo/ }).click()
  await expect(bar).toContainText('3 left')
  for (const [key, next] of [
    ['n', '2 left'],
    ['r', '1 left'],
    ['a', 'is reviewed'],
  ]) {
    await page.keyboard.press(key)
    await expect(bar).toContainText(next)
  }
  const [{ id: sessionId }] = await app.call('sessions.list')
  expect(await app.call('labels.list', { sessionId })).toMatchObject([
    { startS: 1, polarity: 'positive', author: 'the concept Near, version 1' },
    { startS: 3, polarity: 'negative' },
  ])
})
