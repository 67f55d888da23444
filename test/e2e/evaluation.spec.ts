import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { bigTurns } from '../support/big-turn'
import { expect, PROJECT_DIR, test } from './support/app'

test('a held-out mistake opens its moment, and learners are compared @slow', async ({ idleApp: app }) => {
  const [tablePath, labPath] = [join(app.dir, 'turns.csv'), join(app.dir, 'turns.oakling')]
  const rows = bigTurns(40).flatMap(({ positive, readings }, index) => [
    ...Array(4).fill([...Object.values(readings), positive || index === 21 ? 'Big Turn' : 'Small Turn'].join()),
    [...Object.values(readings), ''].join(),
  ])
  writeFileSync(tablePath, ['sensor_r [cm],sensor_l [cm],motor_r [cm/s],motor_l [cm/s],turn', ...rows].join('\n'))
  const cli = join(PROJECT_DIR, 'bin/oakling.js')
  execFileSync(process.execPath, [cli, 'import', labPath, tablePath, '--label', 'turn', '--rate', '5'])

  const page = await app.start({ args: [labPath] })
  await page.getByRole('link', { name: 'Concepts' }).click()
  await page.getByRole('tab', { name: 'Accuracy' }).click()
  const holdOut = page.getByLabel('Hold out by')
  const run = page.getByRole('button', { name: 'Test', exact: true })
  await holdOut.selectOption('Session')
  await run.click()
  await expect(page.getByRole('alert')).toContainText('are in one session')
  await holdOut.selectOption('Blocks of time')
  await run.click()
  await expect(page.getByText('correct of 160 examples, held out by blocks of time')).toBeVisible({ timeout: 30_000 })
  await expect(page.getByText('majority class')).toContainText('52.5%')

  await page.getByRole('row', { name: 'Open 00:21.0' }).getByRole('button', { name: 'Why?' }).click()
  const why = page.getByRole('region', { name: 'Why this prediction' })
  await expect(why).toContainText(
    'The rule predicts Small Turn, rather than Big Turn. For this test, the rule was trained without',
  )
  await expect(why.getByRole('table', { name: 'Conditions' })).toContainText('met')

  await page.getByRole('button', { name: 'Open 00:21.0' }).click()
  await expect(page.getByRole('link', { name: 'Sessions' })).toHaveAttribute('aria-current', 'page')
  await page.getByRole('link', { name: 'Concepts' }).click()
  await expect(page.getByRole('table', { name: 'Confusion matrix' })).toBeVisible()

  await page.getByRole('tab', { name: 'Learning curves' }).click()
  await page.getByLabel('Repeats').selectOption('3')
  await page.getByRole('button', { name: 'Compare' }).click()
  await expect(page.getByRole('img', { name: /turn: learning curves/ })).toBeVisible({ timeout: 60_000 })
})
