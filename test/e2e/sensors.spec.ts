import { execFileSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, PROJECT_DIR, test } from './support/app'
import { openWorkspace } from './support/gestures'

test('a pattern is named, a typed sensor is corrected and renamed, and concepts go out and in @slow', async ({
  idleApp: app,
}) => {
  const [tablePath, labPath] = [join(app.dir, 'run.csv'), join(app.dir, 'run.oakling')]
  const rows = Array.from({ length: 200 }, (_, row) => {
    const isNear = Math.floor(row / 10) % 2 === 0
    return [(isNear ? 20 : 90) + (row % 7), 40 + 9 * Math.sin(row / 9), isNear ? 'near' : 'far'].join()
  })
  writeFileSync(tablePath, ['front [cm],left side [cm],place', ...rows].join('\n'))
  const cli = join(PROJECT_DIR, 'bin/oakling.js')
  execFileSync(process.execPath, [cli, 'import', labPath, tablePath, '--label', 'place', '--rate', '5'])
  const page = await app.start({ args: [labPath] })
  await openWorkspace(page, 'Sessions')

  await page.getByLabel('Groups', { exact: true }).fill('4')
  await page.getByRole('button', { name: 'Find patterns' }).click()
  const group = page.getByRole('listitem', { name: 'Group 1' })
  await expect(group).toContainText(/In most of them, the .* is at (least|most)/)
  await group.getByLabel('Name of Group 1').fill('steady')
  await page.keyboard.press('Enter')
  await expect(group).toContainText('Labelled steady')
  await expect(page.getByRole('group', { name: 'Lane of patterns' })).toContainText('Group 1')
  await page.getByRole('button', { name: /^Undo/ }).click()
  await expect(group.getByRole('button', { name: 'Label all' })).toBeVisible()
  await page.getByRole('tab', { name: 'Session' }).click()

  const formula = page.getByRole('textbox', { name: 'Formula' })
  await formula.fill('sqrt(frnot * "left side")')
  await expect(page.getByText('Did you mean front?')).toBeVisible()
  await formula.fill('likeness(front, "walk", 1, 3, 4)')
  await expect(page.getByText('There is no session "walk" to take the shape from.')).toBeVisible()
  await formula.fill('likeness(front, "near", 4)')
  await expect(page.getByRole('group', { name: 'Preview' })).toBeVisible()
  await formula.fill('sqrt(front * "left side") / (2 + abs(front / min(front, "left side", 50)))')
  await expect(page.getByRole('group', { name: 'Preview' })).toBeVisible()
  await page.getByLabel('Sensor name').fill('room')
  await page.keyboard.press('Enter')
  const plotted = page.getByRole('img', { name: /^Trace of room = sqrt/ })
  await expect(plotted).toBeVisible()
  await page.getByRole('button', { name: 'Delete room' }).click()
  await expect(plotted).toBeHidden()
  await page.keyboard.press('ControlOrMeta+z')
  await expect(plotted).toBeVisible()
  await page.getByRole('button', { name: 'Edit room' }).click()
  await page.getByLabel('Sensor name').fill('space')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('list', { name: 'Derived sensors' }).locator('strong')).toHaveText(['space'])

  await openWorkspace(page, 'Concepts')
  await page.getByRole('region', { name: 'Classes' }).getByRole('button', { name: /^far/ }).click()
  await page.getByRole('button', { name: 'Learn', exact: true }).click()
  await app.answerDialogs(join(app.dir, 'far.h'))
  await page.getByRole('button', { name: 'Export', exact: true }).click()
  const header = page.getByRole('button', { name: /^C header/ })
  const [ramText] = /[\d,]+ bytes/.exec(await header.innerText())
  await header.click()
  await expect(page.getByText('Exported far.h')).toBeVisible()
  expect(readFileSync(join(app.dir, 'far.h'), 'utf8')).toContain('double ch_front; /* front (cm) */')
  expect(readFileSync(join(app.dir, 'far.h'), 'utf8')).toContain(`keeps ${ramText} in RAM`)

  const [{ concept, choices }] = await app.call('concepts.list')
  await app.call('concepts.learn', { name: 'far', choices, settings: { ...concept.settings, seed: 7 } })
  await app.call('sensors.delete', { name: 'space' })
  await expect(page.getByText('The derived sensors have changed since this was learned.')).toBeVisible()
  await page.getByRole('tab', { name: 'Versions' }).click()
  await expect(page.getByLabel('Random seed')).toHaveValue('7')
  await page.getByRole('button', { name: /^Version 1/ }).click()
  await expect(page.getByLabel('Random seed')).toHaveValue('1')
  await expect(page.getByLabel('Random seed')).toBeDisabled()
  await page.getByRole('tab', { name: 'Rule' }).click()

  await app.call('concepts.learn', {
    name: 'far',
    choices: { ...choices, kind: 'measures' },
    settings: concept.settings,
  })
  await expect(page.getByRole('region', { name: 'Weights' }).locator('code').first()).toContainText('front')
  const plot = page.getByRole('button', { name: /^Plot / }).first()
  const measure = (await plot.getAttribute('aria-label'))!.replace('Plot ', '')
  await plot.click()
  await expect(page.getByRole('img', { name: `Trace of ${measure}` })).toBeVisible()
  await page.getByRole('tab', { name: 'Session' }).click()
  await page.getByRole('button', { name: `Stop plotting ${measure}` }).click()
  await expect(page.getByRole('img', { name: `Trace of ${measure}` })).toBeHidden()

  await app.answerDialogs(join(PROJECT_DIR, 'test/fixtures/near-wall.concept.json'))
  await page.getByRole('button', { name: /^Import/ }).click()
  await page.getByLabel('Concept name').fill('Close')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('group', { name: 'Rule' })).toContainText('Close when')
  await expect(page.getByText('This concept came from a file')).toBeVisible()
})
