import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from './support/app'

test('a copy saved during a recording opens, with that session marked as cut short', async ({ app }) => {
  const { page } = app
  await app.call('robot.connect', { kind: 'simulator' })
  await app.call('robot.startRecording', { name: 'Lap' })
  await expect(page.locator('footer').last()).toContainText('The recording is saved as it arrives')
  await expect.poll(async () => (await app.call('sessions.list'))[0].rowCount).toBeGreaterThan(10)

  await app.answerDialogs(join(app.dir, 'Backup'))
  await page.getByRole('button', { name: 'My lab' }).click()
  await page.getByText('Save a copy…').click()
  await expect(page.getByText('Saved a copy')).toBeVisible()
  expect(readdirSync(app.dir).filter((name) => name.includes('oakling'))).toEqual(['Backup.oakling'])
  await app.call('robot.disconnect')
  await expect(page.locator('footer').last()).toContainText('Every change is saved')

  await app.answerDialogs(join(app.dir, 'Backup.oakling'))
  await app.call('lab.open')
  expect(await app.call('sessions.list')).toMatchObject([{ name: 'Lap', status: 'interrupted' }])
})
