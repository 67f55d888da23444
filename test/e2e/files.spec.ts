import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from './support/app'

test('a table is imported with its labels, opened and exported', async ({ app }) => {
  const { page } = app
  const [tablePath, exportPath] = [join(app.dir, 'hallway.csv'), join(app.dir, 'out.csv')]
  writeFileSync(tablePath, 'Hallway run\nTime (s);left (cm);class\n0;12,5;go\n0,5;13;go\n1;40,25;turn\n1,5;41;turn\n')
  await page.getByRole('link', { name: 'Sessions' }).click()
  await app.answerDialogs(tablePath)
  await page
    .getByRole('button', { name: /^Import/ })
    .first()
    .click()

  const dialog = page.getByRole('dialog', { name: 'Import hallway.csv' })
  await expect(dialog.getByLabel('Time column')).toHaveValue('Time')
  await expect(dialog.getByLabel('Label column')).toHaveValue('class')
  await dialog.getByRole('button', { name: 'Import' }).click()
  await expect(page.getByText('4 rows, 2 channels, 2 labels')).toBeVisible()

  await app.answerDialogs(exportPath)
  await page.getByRole('button', { name: 'Export', exact: true }).click()
  await page.getByRole('button', { name: 'Export 1 session' }).click()
  await expect(page.getByText('Exported out.csv')).toBeVisible()
  expect(readFileSync(exportPath, 'utf8')).toBe('time,left,class\n0,12.5,go\n0.5,13,go\n1,40.25,turn\n1.5,41,turn\n')

  await app.chooseMenu('File', 'Import…')
  const again = page.getByRole('dialog', { name: 'Import out.csv' })
  await expect(again.getByRole('columnheader', { name: 'left (cm)' })).toBeVisible()
  await again.getByRole('button', { name: 'Import' }).click()
  await expect(page.getByText('Imported "hallway (2)"')).toBeVisible()
  const [back, first] = await app.call('sessions.list')
  expect(back.channels).toEqual(first.channels)

  writeFileSync(tablePath, 'start,end,name\n0,1,slow\n')
  await app.answerDialogs(tablePath)
  await app.chooseMenu('File', 'Import…')
  await expect(dialog.getByLabel('Read as')).toHaveValue('labels')
  await expect(dialog.getByRole('cell', { name: 'slow' })).toBeVisible()
  await dialog.getByLabel('Add to session').selectOption({ label: 'hallway' })
  await dialog.getByRole('button', { name: 'Import' }).click()
  await expect(page.getByText('Imported 1 label.')).toBeVisible()

  writeFileSync(tablePath, '')
  await app.answerDialogs(tablePath)
  await app.chooseMenu('File', 'Import…')
  await expect(page.getByText('hallway.csv is empty.')).toBeVisible()
})

test('dropped files form a queue, in which guesses wait and a failure stops nothing @slow', async ({ app }) => {
  const { page } = app
  const write = (name, text) => (writeFileSync(join(app.dir, name), text), join(app.dir, name))
  const rows = Array.from({ length: 3000 }, (_, row) => `${row},1\n`).join('')
  await app.drop(
    [
      write('broken.csv', `Time (s),a\n${rows}1,2,3\n4,5\n`),
      write('good.csv', `Time (s),a\n${rows}`),
      write('untimed.csv', 'a,b\n1,2\n3,4\n5,7\n'),
      app.dataDir,
    ],
    () => expect(page.getByText('Drop to import')).toBeVisible(),
  )
  const dialog = page.getByRole('dialog', { name: 'Import 4 files' })
  await dialog.getByRole('button', { name: 'data failed' }).click()
  await expect(dialog.getByRole('alert')).toContainText('data is a folder.')
  await dialog.getByRole('button', { name: 'Import all ready (2)' }).click()
  await expect(dialog.getByRole('button', { name: 'good.csv imported' })).toBeVisible()
  await dialog.getByRole('button', { name: 'broken.csv failed' }).click()
  await expect(dialog.getByRole('alert')).toContainText('Line 3002')

  await dialog.getByRole('button', { name: 'untimed.csv check' }).click()
  await expect(dialog.getByText('Please check.')).toBeVisible()
  await dialog.getByLabel('Rows per second').fill('4')
  await expect(dialog.getByText('Please check.')).toBeHidden()
  await dialog.getByRole('button', { name: 'Import this file' }).click()
  await expect(dialog.getByRole('button', { name: 'untimed.csv imported' })).toBeVisible()
  await dialog.getByRole('button', { name: 'Done' }).click()
  const sessions = await app.call('sessions.list')
  expect(Object.fromEntries(sessions.map(({ name, durationS }) => [name, durationS]))).toEqual({
    good: 2999,
    untimed: 0.5,
  })
})
