import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { bigTurns } from '../support/big-turn'
import { expect, PROJECT_DIR, test } from './support/app'
import { audit, auditDialog, auditTabs, press } from './support/audit'
import { openWorkspace, tracesDrawn } from './support/gestures'

test('empty workspaces and a connected robot have no serious violation', async ({ app }) => {
  for (const name of ['Sessions', 'Concepts', 'Memory', 'Words', 'Record']) {
    await openWorkspace(app.page, name)
    await expect(app.page.getByRole('main').getByRole('button').first()).toBeVisible()
    await audit(app, `Empty ${name}`)
  }
  await app.call('robot.connect', { kind: 'simulator' })
  await tracesDrawn(app.page)
  await audit(app, 'Record')
  await press(app, 'New profile…')
  await auditTabs(app, 'Profile')
})

test('labelled sessions and a learned concept have no serious violation @slow', async ({ idleApp: app }) => {
  const [tablePath, labPath] = ['turns.csv', 'turns.oakling'].map((name) => join(app.dir, name))
  const rows = bigTurns(30).flatMap(({ positive, readings }) =>
    Array(5).fill([...Object.values(readings), positive ? 'Big Turn' : 'Small Turn'].join()),
  )
  writeFileSync(tablePath, ['sensor_r [cm],sensor_l [cm],motor_r [cm/s],motor_l [cm/s],turn', ...rows].join('\n'))
  const cli = join(PROJECT_DIR, 'bin/oakling.js')
  execFileSync(process.execPath, [cli, 'import', labPath, tablePath, '--label', 'turn', '--rate', '5'])
  const page = await app.start({ args: [labPath] })

  await openWorkspace(page, 'Concepts')
  await page.getByLabel('Learn from').selectOption('summaries')
  await press(app, 'Learn')
  await expect(page.getByRole('group', { name: 'Rule' })).toBeVisible()
  await auditTabs(app, 'Concepts')

  await openWorkspace(page, 'Sessions')
  await tracesDrawn(page)
  await auditTabs(app, 'Sessions')
  await auditDialog(app, 'Export')
  await auditDialog(app, 'Export figure')
})

test('a trained memory and a vocabulary have no serious violation @slow', async ({ app }) => {
  const { page } = app
  await openWorkspace(page, 'Memory')
  await auditDialog(app, 'New memory…')
  await press(app, 'Train a kitchen agent')
  await expect(page.getByRole('heading', { name: 'Trial 101, step 0' })).toBeVisible({ timeout: 30_000 })
  await auditTabs(app, 'Memory')
  await auditDialog(app, 'Settings of the memory')
  await press(app, 'Macros')
  await press(app, 'Collapse all')
  await audit(app, 'Macros')
  await press(app, 'Table of states')
  await page.getByRole('table', { name: 'States' }).getByRole('button', { name: /^S\d/ }).first().click()
  await audit(app, 'Table of states')
  await auditDialog(app, 'Merge the state')

  await openWorkspace(page, 'Words')
  await press(app, 'Teach the built-in lessons')
  await expect(page.getByRole('group', { name: 'Relations' })).toContainText('above', { timeout: 30_000 })
  await press(app, 'Add apple')
  await auditTabs(app, 'Words')
})
