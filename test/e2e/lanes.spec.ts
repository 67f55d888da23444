import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { writeClip } from '../support/clips'
import { expect, PROJECT_DIR, test } from './support/app'
import { numberedFrames, shownNumber } from './support/numbered-frames'

test('a concept lights its lane, and its proposals are reviewed by key @slow', async ({ idleApp: app }) => {
  const labPath = join(app.dir, 'walls.oakling')
  const oakling = (...args) => execFileSync(process.execPath, [join(PROJECT_DIR, 'bin/oakling.js'), ...args])
  function importRuns(name, distances, ...options) {
    const rows = distances.flatMap((cm) => Array(10).fill(`${cm},${cm < 50 ? 'Near' : 'Far'}`))
    writeFileSync(join(app.dir, name), ['front,wall', ...rows].join('\n'))
    oakling('import', labPath, join(app.dir, name), '--rate', '10', ...options)
  }
  importRuns('taught.csv', [10, 90, 20, 80], '--label', 'wall')
  importRuns('new.csv', [90, 10, 90, 45, 90, 35, 90])
  oakling('learn', labPath, '--label', 'Near')

  const page = await app.start({ args: [labPath] })
  await page.getByRole('link', { name: 'Concepts' }).click()
  await page.getByRole('button', { name: /^Near learned/ }).click()
  await page.getByRole('button', { name: 'Propose labels', exact: true }).click()
  const bar = page.getByRole('region', { name: 'Proposals' })
  await expect(bar).toContainText(/Near at \S*3\.0.*3 left/)
  await expect(page.getByRole('img', { name: 'Near: detected' })).toBeVisible()

  await test.step('a proposal shows the frame at its middle', async () => {
    const frames = await numberedFrames(page, [0, 1, 2, 3.2, 3.8, 5])
    await app.answerDialogs(await writeClip(join(app.dir, 'top.webm'), frames, { codec: 'vp9' }))
    await page.getByRole('button', { name: 'Attach videos…' }).click()
    await expect.poll(() => shownNumber(bar.getByRole('img', { name: /^The video at/ }))).toBe(3)
  })

  await page.keyboard.press('a')
  await expect(bar).toContainText('2 left')
  await page.getByRole('button', { name: /^Undo/ }).click()
  await expect(bar).toContainText('3 left')
  for (const [key, next] of [
    ['n', '2 left'],
    ['r', '1 left'],
    ['a', 'reviewed every proposed label'],
  ]) {
    await page.keyboard.press(key)
    await expect(bar).toContainText(next)
  }
  const [{ id: sessionId }] = await app.call('sessions.list')
  expect(await app.call('labels.list', { sessionId })).toMatchObject([
    { startS: 1, polarity: 'positive', author: 'the concept Near, version 1' },
    { startS: 3, polarity: 'negative' },
  ])

  const press = (name) => page.getByRole('button', { name, exact: true }).click()
  await test.step('a class set is split, made again, and learned as one concept', async () => {
    for (const { id } of await app.call('labels.list', { sessionId })) await app.call('labels.delete', { id })
    await press('End the review')
    await page.getByRole('link', { name: 'Concepts' }).click()
    await page.getByRole('button', { name: /^wall 2 classes · 4 labels/ }).click()
    await press('Change, rename or ungroup the class set…')
    await press('Ungroup the classes')
    await expect(page.getByRole('button', { name: /^Far 2 positive · 0 negative/ })).toBeVisible()
    await press('Make a class set…')
    await page.getByLabel('Name of the set').fill('range')
    for (const name of [/^Near/, /^Far/]) await page.getByRole('checkbox', { name }).check()
    await press('Make the set')
    await expect(page.getByRole('heading', { name: 'range' })).toBeVisible()
    await press('Learn')
    await expect(page.getByText(/^Held-out accuracy: 100%/)).toBeVisible()
    for (const name of ['distance', 'range']) {
      await press('Change, rename or ungroup the class set…')
      await page.getByLabel('Name of the set').fill(name)
      await press('Save')
      await expect(page.getByRole('button', { name: new RegExp(`^${name} learned`) })).toBeVisible()
    }
  })

  await test.step('its one lane names the class and says why', async () => {
    await press('Propose labels in chosen sessions…')
    await page.getByRole('checkbox', { name: /^new/ }).check()
    await press('Propose')
    await expect(bar).toContainText(/Near at \S*3\.0.*confidence 0\.\d+ · 7 left/)
    await expect(page.getByRole('group', { name: /^Concept / })).toHaveCount(1)
    await expect(page.getByRole('img', { name: 'range: Near' })).toBeVisible()
    await page.getByTitle('Near. Click to ask why.').nth(1).click()
    await expect(page.getByRole('region', { name: 'Why this prediction' })).toContainText(
      /predicts Near, rather than Far.*45\s*met/,
    )
  })

  await test.step('a key brings back a proposal that is off the screen, and quick presses all count', async () => {
    await page.getByRole('button', { name: /^taught/ }).click()
    await expect(page.getByRole('heading', { name: 'taught' })).toBeVisible()
    await page.keyboard.press('a')
    await expect(page.getByRole('heading', { name: 'new' })).toBeVisible()
    await expect(bar).toContainText('7 left')
    await page.keyboard.type('aaraaaa')
    await expect(bar).toContainText('reviewed every proposed label')
    const kept = await app.call('labels.list', { sessionId })
    expect(kept.map(({ classSet }) => classSet)).toEqual(Array(6).fill('range'))
  })
})
