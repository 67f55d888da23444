import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, PROJECT_DIR, test } from './support/app'
import { dragAcrossTraces, openWorkspace } from './support/gestures'

test('finds, replays, measures, compares, restores and erases sessions @slow', async ({ idleApp: app }) => {
  const labPath = join(app.dir, 'runs.oakling')
  const header = 'sonar_front [cm],true_x [cm],true_y [cm],true_heading [deg],room_width [cm],room_depth [cm]'
  for (const [name, radiusCm] of [
    ['wide', 120],
    ['tight', 60],
  ]) {
    const rows = Array.from({ length: 201 }, (_, row) =>
      [row, radiusCm * Math.cos(row / 40), radiusCm * Math.sin(row / 40), 90 + row * 1.43, 400, 300].join(),
    )
    const path = join(app.dir, `${name}.csv`)
    writeFileSync(path, [header, ...rows].join('\n'))
    execFileSync(process.execPath, [join(PROJECT_DIR, 'bin/oakling.js'), 'import', labPath, path, '--rate', '10'])
  }
  const page = await app.start({ args: [labPath] })
  await openWorkspace(page, 'Sessions')
  const button = (name) => page.getByRole('button', { name, exact: true })
  const rows = page.getByRole('region', { name: 'Sessions', exact: true }).getByRole('listitem')
  const cursor = page.getByTestId('cursor-time')

  const wide = (await app.call('sessions.list'))[1]
  await app.call('sessions.update', { id: wide.id, attributes: [['Room', 'small lab']] })
  await page.getByLabel('Sort sessions').selectOption('By Room')
  await expect(rows).toHaveText([/wide.*6 channels/, /tight/])
  await page.getByLabel('Search sessions').fill('room:"small l"')
  await expect(rows).toHaveText([/wide/])
  await page.getByLabel('Search sessions').clear()
  await rows.first().click()
  await expect.poll(() => app.call('replay.state')).toMatchObject({ sessionId: wide.id })
  await expect(rows.first().locator('path')).toHaveAttribute('d', /^M/)

  await page.getByRole('tab', { name: 'Replay' }).click()
  for (const key of ['End', ',', ',', ',', '.']) await page.keyboard.press(key)
  await expect(cursor).toHaveText('00:19.800')
  await expect(page.getByTestId('trail')).toHaveAttribute('points', /^120,0 /)

  await page.getByRole('tab', { name: 'Analyse' }).click()
  await expect(page.getByRole('rowgroup', { name: 'sonar_front' }).getByRole('cell')).toHaveText([
    '0',
    '200',
    '100',
    '58.168',
  ])
  await page.getByRole('tab', { name: 'XY' }).click()
  await page.getByLabel('X channel').selectOption('true_y')
  await expect(page.getByText('201 pairs in the view')).toBeVisible()
  await page.getByRole('tab', { name: 'Analyse' }).click()
  await page.getByLabel('Session to overlay').selectOption({ index: 1 })
  await page.getByLabel('Offset (s)').fill('-2.5')
  await dragAcrossTraces(page, 0.25, 0.5)
  await expect(page.getByLabel(/^Dashed lines: tight/)).toBeChecked()
  await expect(page.getByRole('region', { name: 'Statistics of the selection' })).toContainText(/n = 5\d/)
  await page.getByRole('tab', { name: 'Analyse' }).click()
  await page.keyboard.press('Shift+L')
  await expect(button('Loop')).toHaveAttribute('aria-pressed', 'true')
  await expect(cursor).toHaveText(/^00:0[5-9]/)

  await button('Delete session').click()
  await button('Trash (1)').click()
  await page.getByRole('button', { name: /^Restore wide/ }).click()
  await button('Close').click()
  await expect(rows).toHaveCount(2)
  await page.keyboard.press('ControlOrMeta+z')
  await button('Trash (1)').click()
  await button('Empty the trash…').click()
  await button('Erase permanently').click()
  await expect(button('Trash (1)')).toBeHidden()
  expect(await app.call('history.get')).toEqual({ undo: 'Import session', redo: null })
  await expect(rows).toHaveText([/tight/])
})
