import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { unevenTimesS, writeClip } from '../support/clips'
import { expect, PROJECT_DIR, test } from './support/app'
import { audit, auditTabs, press } from './support/audit'
import { dragAcrossTraces, openWorkspace, tracesDrawn } from './support/gestures'
import { numberedFrames } from './support/numbered-frames'

test('the dialogs of memories, words, labels and video have no serious violation @slow', async ({ idleApp: app }) => {
  test.setTimeout(600_000)
  const [tablePath, labPath] = ['run.csv', 'walls.oakling'].map((name) => join(app.dir, name))
  const rows = [90, 10, 90, 80, 90, 20, 90, 85, 15, 90].flatMap((cm) =>
    Array(10).fill(`${cm},${100 - cm},${cm < 50 ? 'Near' : 'Far'}`),
  )
  writeFileSync(tablePath, ['front,back,wall', ...rows].join('\n'))
  const cli = join(PROJECT_DIR, 'bin/oakling.js')
  execFileSync(process.execPath, [cli, 'import', labPath, tablePath, '--rate', '10', '--label', 'wall'])
  const page = await app.start({ args: [labPath] })
  const dialog = page.getByRole('dialog')

  async function auditOpened(opener, shown = dialog) {
    await press(app, opener)
    await expect(shown).toBeVisible()
    for (const fold of await shown.getByText('Advanced', { exact: true }).all()) await fold.click()
    await audit(app, String(opener))
    await page.keyboard.press('Escape')
    await expect(shown).toBeHidden()
  }

  await test.step('labels, coders and video', async () => {
    await openWorkspace(page, 'Sessions')
    await tracesDrawn(page)
    await press(app, /^Coder: /)
    await page.getByLabel('Your name').fill('B')
    await audit(app, 'Coder')
    await press(app, 'Save')
    await page.getByLabel('Example of').fill('Near')
    await press(app, 'Label by condition')
    await page.getByLabel('Condition', { exact: true }).fill('front < 30')
    await press(app, 'Preview')
    await expect(page.getByText('It is true in 3 intervals')).toBeVisible()
    await audit(app, 'Label by condition')
    await press(app, 'Label by condition')
    await dragAcrossTraces(page, 0.1, 0.19)
    await press(app, 'Positive')
    await auditOpened('All labels')

    await press(app, 'Label statistics')
    for (const tab of await dialog.getByRole('tab').all()) {
      await tab.click()
      await expect(dialog.getByRole('table').or(dialog.getByRole('img'))).toBeVisible()
      await audit(app, `Label statistics ${await tab.innerText()}`)
    }
    await page.keyboard.press('Escape')

    await press(app, 'Measure agreement…')
    await page.getByLabel('Label name or class set').selectOption('Near')
    await expect(page.getByRole('table', { name: 'Pairs of coders' })).toBeVisible()
    await dialog.getByText('Advanced', { exact: true }).click()
    await audit(app, 'Agreement')
    await press(app, /^Resolve \d/)

    const frames = await numberedFrames(page, unevenTimesS(10))
    await app.answerDialogs(await writeClip(join(app.dir, 'top.webm'), frames, { codec: 'vp9' }))
    await press(app, 'Attach videos…')
    await press(app, 'Align')
    await audit(app, 'Disagreements and video')
  })

  await test.step('a new memory', async () => {
    await openWorkspace(page, 'Memory')
    await auditOpened('New memory…')
    await press(app, 'New memory…')
    for (const world of ['recorded', 'robot']) {
      await page.getByRole('combobox', { name: 'World' }).selectOption(world)
      await audit(app, `New memory, ${world}`)
    }
    await dialog.getByText('Advanced', { exact: true }).click()
    await page.getByRole('combobox', { name: 'Rises with' }).selectOption('front')
    await page.getByRole('combobox', { name: 'Mode' }).selectOption('paper')
    await audit(app, 'New memory, advanced')
    await page.keyboard.press('Escape')
  })

  await test.step('a trained memory', async () => {
    await press(app, 'Train a kitchen agent')
    await expect(page.getByRole('heading', { name: 'Trial 101, step 0' })).toBeVisible({ timeout: 60_000 })
    for (const menu of ['Export', 'Demonstrate an action']) await auditOpened(menu, page.locator(':popover-open.menu'))
    for (const opener of ['Settings of the memory', 'Generalize…', 'Add a state', 'Forbid an action…'])
      await auditOpened(opener)

    await page
      .getByRole('group', { name: 'State graph' })
      .locator('button.link.lit', { hasText: 'move to fridge' })
      .click()
    await page.getByRole('group', { name: 'Experiences' }).locator('summary').first().click()
    await page.getByRole('list', { name: 'Candidates' }).locator('summary').first().click()
    await audit(app, 'Link')
    for (const opener of ['Edit the link', 'Pin the probability', 'Split the link']) await auditOpened(opener)

    await page.getByRole('region', { name: 'Link' }).getByRole('button', { name: /^S\d/ }).first().click()
    await page.getByText('Potentials (state values)').click()
    await audit(app, 'State')
    for (const opener of ['Edit the state', 'Add a link', 'Give an instruction…', 'Pin the potential for hunger'])
      await auditOpened(opener)

    await page.getByRole('tab', { name: 'Learning' }).click()
    await press(app, 'Run the tests')
    await expect(page.getByRole('cell', { name: 'Before training' })).toBeVisible({ timeout: 120_000 })
    await audit(app, 'Test results')
    const study = page.getByRole('region', { name: 'Study' })
    await study.getByLabel('Values').fill('1')
    await study.getByLabel('Seeds').fill('2')
    await press(app, 'Run the study')
    await expect(study.getByRole('table')).toBeVisible({ timeout: 60_000 })
    await audit(app, 'Study')
  })

  await test.step('words', async () => {
    await app.call('words.runCurriculum')
    await page.getByRole('list', { name: 'Scene' }).getByRole('button', { name: 'apple on table' }).click()
    await expect(dialog.getByRole('img')).toHaveCount(3)
    await audit(app, 'Fact')
    await press(app, 'Open apple in Words')
    await press(app, 'Add apple')
    await page.getByLabel('Sentence to teach').fill('apple')
    await press(app, 'Teach')
    await expect(page.getByRole('list', { name: 'Changed links' })).toBeVisible()
    await auditTabs(app, 'Words')
  })
})
