import { execFileSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, PROJECT_DIR, test } from './support/app'
import { dragAcrossTraces, openWorkspace } from './support/gestures'

test('a second coder labels blind, and the disagreements are settled by key', async ({ idleApp: app }) => {
  const labPath = join(app.dir, 'walls.oakling')
  const oakling = (...args) => execFileSync(process.execPath, [join(PROJECT_DIR, 'bin/oakling.js'), ...args])
  const rows = [90, 10, 90, 80, 90, 20, 90, 85, 15, 90].flatMap((cm) =>
    Array(10).fill(`${cm},${cm < 50 ? 'Near' : 'Far'}`),
  )
  writeFileSync(join(app.dir, 'run.csv'), ['front,wall', ...rows].join('\n'))
  oakling('import', labPath, join(app.dir, 'run.csv'), '--rate', '10', '--label', 'wall')
  oakling('learn', labPath, '--label', 'Near')
  const page = await app.start({ args: [labPath] })
  const press = (name) => page.getByRole('button', { name, exact: true }).click()
  const lane = (name) => page.getByRole('group', { name, exact: true })
  async function workAs(name, isBlind) {
    await press(/^Coder: /)
    await expect(page.getByLabel('Your name')).toBeFocused()
    await page.keyboard.type(name)
    await page.getByLabel('Code blind').setChecked(isBlind)
    await press('Save')
  }
  await openWorkspace(page, 'Sessions')
  await expect(page.getByRole('img', { name: /^Near: / })).toBeVisible()

  await page.keyboard.press('j')
  await page.keyboard.press('j')
  await expect.poll(async () => (await app.call('replay.state')).cursorS).toBe(1)

  await workAs('B', true)
  await expect.poll(async () => (await app.call('replay.state')).cursorS).toBe(0)
  await expect(page.getByText('Drag across the traces to mark an example.')).toBeVisible()
  await expect(page.getByRole('img', { name: /^Near: / })).toBeHidden()
  await expect(page.getByRole('contentinfo')).toContainText('0 labels')
  expect((await app.call('sessions.list'))[0].channels.map(({ name }) => name)).not.toContain('wall')
  await page.getByLabel('Example of').click()
  await page.keyboard.type('Near')
  await expect(page.getByLabel('Example of')).toHaveValue('Near')
  for (const [count, from] of [0.1, 0.3].entries()) {
    await dragAcrossTraces(page, from, from + 0.09)
    await press('Positive')
    await expect(page.getByRole('group', { name: new RegExp(`^wall: ${count + 1} label`) })).toBeVisible()
  }
  await openWorkspace(page, 'Concepts')
  await expect(page.getByText('Hidden while you code blind')).toBeVisible()
  await openWorkspace(page, 'Sessions')

  await workAs('B', false)
  await expect(lane('wall, run.csv: 7 labels')).toBeVisible()
  await press('Measure agreement…')
  await page.getByLabel('Label name or class set').selectOption('Near')
  await expect(page.getByRole('table', { name: 'Pairs of coders' })).toContainText('1 (40%)')
  await app.answerDialogs(join(app.dir, 'agreement.csv'))
  await press('Export as CSV…')
  await expect(page.getByText('Exported agreement.csv.')).toBeVisible()
  expect(readFileSync(join(app.dir, 'agreement.csv'), 'utf8')).toContain('Near,matched_events,B,run.csv,,,1\n')

  await press('Resolve 3 disagreements')
  const bar = page.getByRole('region', { name: 'Disagreements' })
  for (const [key, shown, atS] of [
    ['n', '1 of 3', 3],
    ['2', '1 of 2', 5],
    ['1', '1 of 1', 8],
  ]) {
    await expect(bar).toContainText(shown)
    await expect(lane('Concept Near')).toBeHidden()
    await expect.poll(async () => (await app.call('replay.state')).cursorS).toBeCloseTo(atS, 0)
    await page.keyboard.press(key)
  }
  await expect(bar).toContainText('is resolved')
  await expect(lane('wall, consensus: 2 labels')).toBeVisible()
  await expect(lane('wall, B: 2 labels')).toBeVisible()

  await test.step('proposals take the place of the disagreements', async () => {
    writeFileSync(
      join(app.dir, 'new.csv'),
      ['time,front', ...rows.map((row, at) => `${at / 10},${parseInt(row)}`)].join('\n'),
    )
    await app.answerDialogs(join(app.dir, 'new.csv'))
    await press('Import…')
    await press('Import')
    await expect(page.getByRole('heading', { name: 'new', exact: true })).toBeVisible()
    await openWorkspace(page, 'Concepts')
    await press(/^Near learned/)
    await press('Propose labels')
    await expect(page.getByRole('region', { name: 'Proposals' })).toContainText('Near at')
    await expect(lane('Concept Near')).toBeVisible()
  })
})
