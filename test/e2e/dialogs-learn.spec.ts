import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { NO_PTY, openPty } from '../support/pty'
import { expect, PROJECT_DIR, test } from './support/app'
import { audit, press } from './support/audit'
import { openWorkspace, tracesDrawn } from './support/gestures'

const CLASS_COUNT = 14
const ROWS_A_LABEL = 10

test('the dialogs of concepts, behaviours and files have no serious violation @slow', async ({ idleApp: app }) => {
  test.slow()
  const write = (name, text) => (writeFileSync(join(app.dir, name), text), join(app.dir, name))
  const oakling = (...args) => execFileSync(process.execPath, [join(PROJECT_DIR, 'bin/oakling.js'), ...args])
  const labPath = join(app.dir, 'zones.oakling')
  const rows = Array.from({ length: 3 * CLASS_COUNT * ROWS_A_LABEL }, (_, row) => {
    const zone = Math.floor(row / ROWS_A_LABEL) % CLASS_COUNT
    return `${10 * zone + (row % 3)},zone number ${String(zone).padStart(2, '0')}`
  })
  const tablePath = write('zones.csv', ['front [cm],zone', ...rows].join('\n'))
  oakling('import', labPath, tablePath, '--label', 'zone', '--rate', '10')
  const page = await app.start({ args: [labPath] })
  const dialog = page.getByRole('dialog')
  const tab = (name) => page.getByRole('tab', { name }).click()

  async function check(view) {
    for (const fold of await page.locator('details').all()) await fold.evaluate((each) => (each.open = true))
    await audit(app, view)
  }
  async function checkDialog(opener, shownText) {
    await press(app, opener)
    await expect(dialog).toContainText(shownText)
    await check(opener)
    await page.keyboard.press('Escape')
  }
  async function checkMenu(view, item) {
    await press(app, 'Export')
    await expect(page.getByRole('button', { name: item })).toBeVisible()
    await check(view)
    await page.keyboard.press('Escape')
  }
  async function checkImport(path, shownText) {
    await app.answerDialogs(path)
    await app.chooseMenu('File', 'Import…')
    await expect(dialog).toContainText(shownText)
    await check(`Import ${shownText}`)
    await page.keyboard.press('Escape')
  }

  await test.step('concepts', async () => {
    await openWorkspace(page, 'Concepts')
    await expect(page.getByLabel('Random seed')).toBeHidden()
    await press(app, 'Learn')
    await expect(page.getByRole('group', { name: 'Rule' })).toBeVisible({ timeout: 60_000 })
    await check('Rule')
    await checkMenu('Export a concept', 'Examples as CSV')
    await checkDialog('Make a class set…', 'Tick two or more')
    await checkDialog('Change, rename or ungroup the class set…', 'Ungroup the classes')
    await checkDialog('Propose labels in chosen sessions…', 'zones')
    await tab('Accuracy')
    await press(app, 'Test')
    await expect(page.getByRole('table', { name: 'Confusion matrix' })).toBeVisible({ timeout: 60_000 })
    await check('Accuracy')
  })

  await test.step('classes that share a colour differ in both lanes', async () => {
    await openWorkspace(page, 'Sessions')
    await tracesDrawn(page)
    const [first, twin] = ['00', '12'].map((zone) => page.getByTitle(`zone number ${zone}. Click to ask why.`).first())
    await expect(first).toHaveCSS('background-image', 'none')
    await expect(twin).toHaveCSS('background-image', /^repeating-linear-gradient/)
    const lane = page.getByRole('group', { name: 'zone: 42 labels' })
    const { width } = await lane.boundingBox()
    const middlePx = (zone) => ((zone + 0.5) * width) / (3 * CLASS_COUNT)
    const isPlain = (zone) =>
      lane.evaluate((canvas, x) => {
        const { data } = canvas.getContext('2d').getImageData(x * devicePixelRatio, 4, 1, 12)
        return new Set(new Uint32Array(data.buffer)).size === 1
      }, middlePx(zone))
    expect([await isPlain(0), await isPlain(12)]).toEqual([true, false])
    await lane.hover({ position: { x: middlePx(12), y: 10 } })
    await expect(lane).toHaveAttribute('title', 'zone number 12')
    await twin.click()
    await expect(page.getByRole('region', { name: 'Why this prediction' })).toContainText('predicts zone number 12')
    await check('Why')
    await press(app, 'Close the explanation')
  })

  await test.step('patterns and files', async () => {
    await press(app, 'Find patterns')
    await expect(page.getByRole('listitem', { name: 'Group 1', exact: true })).toBeVisible({ timeout: 60_000 })
    await check('Patterns')
    await checkDialog('Export', 'Lab file')
    await checkImport(tablePath, 'Please check.')
    await checkImport(write('marks.csv', 'start,end,name\n0,1,slow\n'), 'Add to session')
    await checkImport(join(PROJECT_DIR, 'test/fixtures/near-wall.concept.json'), 'A concept with the classes')
    const [mcapPath, otherLabPath] = ['zones.mcap', 'other.oakling'].map((name) => join(app.dir, name))
    oakling('export', labPath, 'zones', '--format', 'mcap', '--out', mcapPath)
    await checkImport(mcapPath, 'An MCAP recording')
    oakling('export', labPath, 'zones', '--format', 'lab', '--out', otherLabPath)
    const [{ id }] = await app.call('sessions.list')
    for (const [path, name] of [
      [otherLabPath, 'Theirs'],
      [labPath, 'Mine'],
    ]) {
      await app.answerDialogs(path)
      await app.call('lab.open')
      await app.call('sessions.update', { id, name })
    }
    oakling('import', otherLabPath, write('more.csv', 'time,a\n0,1\n1,2\n'))
    await checkImport(otherLabPath, /Keep all mine[^]*What the merge brings/)
    await app.drop([tablePath, write('empty.csv', '')])
    await expect(dialog.getByRole('button', { name: 'empty.csv failed' })).toBeVisible()
    await check('Import several')
    await page.keyboard.press('Escape')
  })

  await test.step('behaviours', async () => {
    await app.call('lab.addDemonstrations')
    await openWorkspace(page, 'Concepts')
    await checkDialog('Make a behaviour…', 'Sensor on the robot')
    await openWorkspace(page, 'Memory')
    await press(app, 'Learn a behaviour…')
    await check('Learn a behaviour')
    await press(app, 'Learn')
    const cards = page.getByRole('group', { name: 'State graph' }).locator('button.card')
    await expect(cards.last()).toContainText('otherwise', { timeout: 60_000 })
    await check('States')
    await checkDialog('Change the demonstrations…', 'corrections')
    await checkDialog('Add a state…', 'Check it before')
    await checkMenu('Export a behaviour', 'Python module')
    await cards.last().click()
    await check('A state')
    await tab('Test')
    await expect(page.getByText('Test the behaviour in new rooms')).toBeVisible()
    await check('Test')
  })

  await test.step('a robot on a port', async () => {
    if (NO_PTY) return
    const board = await openPty(join(app.dir, 'port'))
    try {
      await app.call('robot.connect', { kind: 'serial', path: board.path })
      await checkDialog('Run…', 'Move the robot')
    } finally {
      await app.call('robot.disconnect')
      await board.close()
    }
  })

  await test.step('performing', async () => {
    await app.call('robot.connect', { kind: 'simulator' })
    await openWorkspace(page, 'Record')
    await page.getByRole('region', { name: 'Perform' }).scrollIntoViewIfNeeded()
    await check('Perform')
    await app.call('robot.disconnect')
  })

  await test.step('weighted sums and proposals', async () => {
    await openWorkspace(page, 'Concepts')
    await tab('Rule')
    await page.getByLabel('Learn from').selectOption('measures')
    await press(app, 'Learn')
    await page.getByRole('region', { name: 'Weights' }).scrollIntoViewIfNeeded({ timeout: 60_000 })
    await page.getByRole('region', { name: 'Learner' }).scrollIntoViewIfNeeded()
    await check('Weighted sums')
    const unlabelledPath = write('new.csv', ['front [cm]', ...rows.map((row) => row.split(',')[0])].join('\n'))
    await app.drop([unlabelledPath])
    await dialog.getByLabel('Rows per second').fill('10')
    await expect(dialog.getByText('Please check.')).toBeHidden()
    await dialog.getByRole('button', { name: 'Import', exact: true }).click()
    await expect(page.getByRole('heading', { name: 'new', exact: true })).toBeVisible()
    await openWorkspace(page, 'Concepts')
    await press(app, 'Propose labels')
    await expect(page.getByRole('region', { name: 'Proposals' })).toContainText('confidence')
    await check('Proposals')
  })
})
