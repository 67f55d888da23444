import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { bigTurns } from '../support/big-turn'
import { expect, PROJECT_DIR, test } from './support/app'

test('a concept is learned, goes stale with its labels and settings, and can be undone', async ({ idleApp: app }) => {
  const [tablePath, labPath] = [join(app.dir, 'turns.csv'), join(app.dir, 'turns.oakling')]
  const rows = bigTurns(60).flatMap(({ positive, readings }) =>
    Array(5).fill([...Object.values(readings), positive ? 'Big Turn' : 'Small Turn'].join()),
  )
  writeFileSync(tablePath, ['sensor_r [cm],sensor_l [cm],motor_r [cm/s],motor_l [cm/s],turn', ...rows].join('\n'))
  const cli = join(PROJECT_DIR, 'bin/oakling.js')
  execFileSync(process.execPath, [cli, 'import', labPath, tablePath, '--label', 'turn', '--rate', '5'])

  const page = await app.start({ args: [labPath] })
  await page.getByRole('link', { name: 'Concepts' }).click()
  const learn = page.getByRole('button', { name: 'Learn', exact: true })
  const rule = page.getByRole('group', { name: 'Rule' })
  const listed = page.getByRole('button', { name: /^Big Turn/ })
  await expect(listed).toContainText('30 positive · 30 negative')
  await learn.click()
  await expect(listed).toContainText('learned')

  await page.getByLabel('Regions allowed').fill('1')
  await page.keyboard.press('Tab')
  await expect(page.getByText('The settings have changed')).toBeVisible()
  await learn.click()
  await expect(listed).toContainText('learned')
  await expect(rule).toContainText(/≤\s+\w+ [-+*/] \w+/)

  const [session] = await app.call('sessions.list')
  await app.call('labels.add', {
    sessionId: session.id,
    name: 'Big Turn',
    polarity: 'negative',
    startS: 0.2,
    endS: 0.6,
  })
  await expect(listed).toContainText('stale')
  await learn.click()
  await expect(page.getByRole('alert')).toContainText('overlap at 0.20 s')
  await page.getByRole('button', { name: /^Undo/ }).click()
  await expect(listed).toContainText('learned')
  await expect(page.getByRole('alert')).toHaveCount(0)

  await page.getByRole('link', { name: 'Sessions' }).click()
  await expect(page.getByRole('group', { name: 'Abstract sensors' })).toContainText(/Big Turn: \w+ [-+*/] \w+/)
})
