import { execFileSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { bigTurns } from '../support/big-turn'
import { expect, PROJECT_DIR, test } from './support/app'

test('a concept explains itself, follows its labels through Undo and Redo, and keeps its versions', async ({
  idleApp: app,
}) => {
  const [tablePath, labPath, treePath] = ['turns.csv', 'turns.oakling', 'tree.svg'].map((name) => join(app.dir, name))
  const rows = bigTurns(60).flatMap(({ positive, readings }) =>
    Array(5).fill([...Object.values(readings), positive ? 'Big Turn' : 'Small Turn'].join()),
  )
  writeFileSync(tablePath, ['sensor_r [cm],sensor_l [cm],motor_r [cm/s],motor_l [cm/s],turn', ...rows].join('\n'))
  const cli = join(PROJECT_DIR, 'bin/oakling.js')
  execFileSync(process.execPath, [cli, 'import', labPath, tablePath, '--label', 'turn', '--rate', '5'])

  const page = await app.start({ args: [labPath] })
  const press = (name, role = 'button') => page.getByRole(role, { name, exact: true }).click()
  const rule = page.getByRole('group', { name: 'Rule' })
  const listed = page.getByRole('button', { name: /^Big Turn/ })
  const [undo, redo] = [/^Undo/, /^Redo/].map((name) => page.getByRole('button', { name }))
  await press('Concepts', 'link')
  await page
    .getByRole('region', { name: 'Classes' })
    .getByRole('button', { name: /^Big Turn/ })
    .click()
  await expect(listed).toContainText('30 positive · 30 negative')
  await page.getByLabel('Learn from').selectOption('summaries')
  await press('Learn')
  await expect(rule.locator('math').first()).toContainText('sensor_')

  await test.step('a wrong label is outvoted at once, and opens its moment', async () => {
    const { id, polarity } = (await app.call('concepts.examples', { name: 'Big Turn' }))[20]
    await app.call('labels.update', {
      id,
      name: 'Big Turn',
      polarity: polarity === 'positive' ? 'negative' : 'positive',
    })
    await expect(page.getByText('Updated for your latest labels')).toBeVisible()
    await undo.click()
    await expect(page.getByText('Version 1', { exact: true })).toBeVisible()
    await redo.click()
    await press('Mistakes 1', 'tab')
    await expect(page.getByRole('table', { name: 'Mistakes' })).toContainText('Similar examples have another label')
    await press('Similar examples have another label')
    await expect(page.getByRole('region', { name: 'Why this prediction' })).toContainText(
      /The rule predicts .*Big Turn, rather than/,
    )
    await press('Close the explanation')
    await page.evaluate(() => {
      const seen = (globalThis.seen = [])
      const note = () => seen.push(document.querySelector('[data-testid=traces]')?.textContent ?? '')
      new MutationObserver(note).observe(document.body, { subtree: true, childList: true, characterData: true })
    })
    await page.getByRole('button', { name: /^turns, 00:20/ }).click()
    await expect(page.getByRole('link', { name: 'Sessions' })).toHaveAttribute('aria-current', /./)
    const [{ id: sessionId }] = await app.call('sessions.list')
    const readingAt = async (timeS) =>
      `${(await app.call('traces.readings', { sessionId, timeS })).values[0]}`.slice(0, 5)
    await expect(page.getByRole('group', { name: 'Traces' })).toContainText(await readingAt(20))
    const atExample = (await page.evaluate(() => globalThis.seen)).filter((text) => text.includes('cursor 00:20.000'))
    expect(atExample.length).toBeGreaterThan(0)
    expect(atExample.join()).not.toContain(await readingAt(0))
    await press('Concepts', 'link')
  })

  await test.step('a conflict shows without learning', async () => {
    const [{ sessionId, polarity }] = await app.call('concepts.examples', { name: 'Big Turn' })
    const opposite = polarity === 'positive' ? 'negative' : 'positive'
    await app.call('labels.add', { sessionId, name: 'Big Turn', polarity: opposite, startS: 0.2, endS: 0.6 })
    await expect(page.getByRole('alert')).toContainText('turns, 00:00.2 to 00:00.6')
    await expect(listed).toContainText('out of date')
    await undo.click()
    await expect(listed).toContainText('learned')
    await expect(page.getByRole('alert')).toHaveCount(0)
  })

  await test.step('other settings make a version, and the first can be restored', async () => {
    await page.getByRole('region', { name: 'Learner' }).getByText('Advanced').click()
    await page.getByLabel('Random seed').fill('7')
    await page.keyboard.press('Tab')
    await expect(page.getByText('The settings have changed')).toBeVisible()
    await press('Learn')
    await press('Versions', 'tab')
    await expect(page.getByText('Random seed: 7')).toBeVisible()
    await page
      .getByRole('list', { name: 'Versions' })
      .getByRole('button', { name: /^Version 1 / })
      .click()
    await press('Restore')
    await expect(page.getByRole('button', { name: /^Version 3, restored/ })).toContainText('in use')
    await expect(page.getByLabel('Random seed')).toHaveValue('1')
  })

  await test.step('the search tree exports, and a bound opens its example', async () => {
    await press('Search', 'tab')
    await app.answerDialogs(treePath)
    await press('Export figure')
    await press('Save as SVG')
    await expect(page.getByText('Saved tree.svg')).toBeVisible()
    expect(readFileSync(treePath, 'utf8')).toMatch(/width="85mm"[^]*font-weight="bold">[^<]*sensor_/)
    await press('Rule', 'tab')
    await rule.getByRole('button').first().click()
    await expect(page.getByRole('group', { name: 'Derived sensors and features' })).toContainText('Big Turn')
  })
})
