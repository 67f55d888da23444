import { join } from 'node:path'
import { openForWriting } from '../../db/lab-file'
import { writes } from '../../db/writes'
import { recordBytes } from '../support/recorded-bytes'
import { expect, test } from './support/app'
import { openWorkspace } from './support/gestures'

test('a session is decoded again through a template made from one of its lines', async ({ idleApp: app }) => {
  const path = join(app.dir, 'lab.oakling')
  const lab = openForWriting(path)
  const steps = Array.from({ length: 60 }, (_, at) => [1 + at / 10, `volts:7.4\nL${at * 10} R${90 - at}\n`])
  await recordBytes({ write: (name, input) => writes[name](lab.db, input) }, 'Corridor', steps)
  lab.close()

  const page = await app.start({ args: [path] })
  await openWorkspace(page, 'Sessions')
  await page.getByRole('button', { name: 'Decode again…' }).click()
  const dialog = page.getByRole('dialog')
  await dialog.getByRole('button', { name: 'Make a template from L0 R90' }).click()
  await expect(dialog.getByRole('textbox', { name: 'Template 1' })).toHaveValue('L{L} R{R}')
  await dialog.getByRole('textbox', { name: 'Template 1' }).fill('L{left} R{right}')
  await dialog.getByLabel('Valid from of left').fill('2')
  await dialog.getByLabel('Valid from of left').blur()
  await expect(dialog.getByRole('row', { name: /L0 R90/ })).toContainText('left missing')
  await dialog.getByRole('button', { name: 'Decode again' }).click()
  await expect(page.getByText('120 rows of 3 channels', { exact: true })).toBeVisible()

  await app.chooseMenu('Edit', 'Undo')
  await expect(page.getByText('60 rows of 1 channel', { exact: true })).toBeVisible()
})
