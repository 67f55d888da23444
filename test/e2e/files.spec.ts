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
  await expect(page.getByText('Imported 4 rows and 2 labels')).toBeVisible()

  await app.answerDialogs(exportPath)
  await page.getByRole('button', { name: 'Export', exact: true }).click()
  await page.getByRole('button', { name: 'CSV table' }).click()
  await expect(page.getByText('Exported out.csv')).toBeVisible()
  expect(readFileSync(exportPath, 'utf8')).toBe('time,left,class\n0,12.5,go\n0.5,13,go\n1,40.25,turn\n1.5,41,turn\n')

  writeFileSync(tablePath, '')
  await app.answerDialogs(tablePath)
  await app.chooseMenu('File', 'Import…')
  await expect(page.getByText('hallway.csv is empty.')).toBeVisible()
})
