import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from './support/app'
import { openWorkspace, tracesDrawn } from './support/gestures'

test('exports the traces in view as SVG, PNG and CSV, and the numbers of the labels @slow', async ({ app }) => {
  const { page } = app
  const table = join(app.dir, 'run.csv')
  const rows = Array.from(
    { length: 36_000 },
    (_, row) => `${row / 10},${Math.round(100 + 50 * Math.sin(row / 9))},${row === 20_017 ? 99 : row % 40}`,
  )
  writeFileSync(table, ['time,front (cm),=speed', ...rows].join('\n'))
  await app.answerDialogs(table)
  await openWorkspace(page, 'Sessions')
  await page.getByRole('button', { name: 'Import' }).first().click()
  await page.getByRole('dialog').getByRole('button', { name: 'Import' }).click()
  await expect(page.getByTestId('traces')).toContainText('100')
  await tracesDrawn(page)

  const saved = async (button, file) => {
    await app.answerDialogs(join(app.dir, file))
    await page.getByRole('button', { name: 'Export figure' }).click()
    await page.getByLabel('Width (mm)').fill('127')
    await page.getByRole('button', { name: button, exact: true }).click()
    await expect(page.getByText(`Saved ${file}`)).toBeVisible()
    return readFileSync(join(app.dir, file))
  }
  expect(String(await saved('Save as SVG', 'a.svg'))).toMatch(/width="127mm"[^]*front \(cm\)/)
  expect((await saved('Save as PNG', 'a.png')).readUInt32BE(16)).toBe(1500)
  const csv = String(await saved('Save data as CSV', 'a.csv'))
  expect(csv).toContain('front,front (cm),0.1,106,,\n')
  expect(csv).toContain("\n'=speed,'=speed,2001.7,99,,\n")
  expect(csv.trim().split('\n')).toHaveLength(1 + 2 * rows.length)

  const [{ id: sessionId }] = await app.call('sessions.list')
  for (const [polarity, startS, endS] of [
    ['positive', 10, 11.4],
    ['positive', 10.2, 11],
    ['negative', 20, 88],
  ])
    await app.call('labels.add', { sessionId, name: 'Bump', polarity, startS, endS })
  await page.getByRole('button', { name: 'All labels' }).click()
  await expect(page.getByRole('dialog').getByRole('button', { name: 'Bump' })).toHaveText('Bump 1 · 1.4 s')
  await page.keyboard.press('Escape')
  await page.getByRole('button', { name: 'Label statistics' }).click()
  await page.getByLabel('Group by').selectOption('session')
  await expect(page.getByRole('row', { name: 'run Bump 1 0.0167 1.4 1.4' })).toBeVisible()
  await page.getByRole('tab', { name: 'Ethogram' }).click()
  await app.answerDialogs(join(app.dir, 'b.svg'))
  await page.getByRole('dialog').getByRole('button', { name: 'Export figure' }).click()
  await page.getByRole('button', { name: 'Save as SVG' }).click()
  await expect(page.getByText('Saved b.svg')).toBeVisible()
  expect(readFileSync(join(app.dir, 'b.svg'), 'utf8')).toContain('>Bump<')
})
