import { formatTime } from '../../renderer/ui/format'
import { expect, test } from './support/app'

test('labels are made by keyboard while recording, edited by mouse, and undone back to the start', async ({ app }) => {
  const { page } = app
  const labels = () => app.call('labels.all')
  const button = (name) => page.getByRole('button', { name, exact: true })
  const recordFor = async (seconds) => {
    const { toS } = await app.call('live.state')
    await expect.poll(async () => (await app.call('live.state')).toS).toBeGreaterThan(toS + seconds)
  }
  await button('Try the simulator').click()
  await page.getByLabel('Add a hotkey for').fill('Turn')
  await page.keyboard.press('Enter')
  await expect(page.getByLabel('Hotkey of Turn')).toHaveValue('1')
  await button('Record').click()
  await expect(page.getByRole('img', { name: 'Labels of Turn' })).toBeVisible()

  await test.step('a held key labels until it comes up, the window loses focus or the recording stops', async () => {
    await page.keyboard.down('1')
    await expect(page.getByRole('img', { name: 'Labelling Turn' })).toBeVisible()
    await recordFor(1)
    await page.keyboard.up('1')
    await recordFor(0.4)
    await page.keyboard.down('Shift')
    await page.keyboard.down('Digit1')
    await recordFor(0.4)
    await page.evaluate(() => dispatchEvent(new Event('blur')))
    await expect.poll(labels).toMatchObject([{ polarity: 'positive' }, { polarity: 'negative' }])
    await page.keyboard.up('Digit1')
    await page.keyboard.up('Shift')
    await recordFor(0.4)
    await page.keyboard.down('1')
    await recordFor(0.4)
    await button('Stop recording').click()
    await button('Label the last session').click()
    await page.keyboard.up('1')
  })
  await expect.poll(() => app.call('sessions.list')).toMatchObject([{ status: 'complete' }])
  const [{ durationS }] = await app.call('sessions.list')
  await expect(page.getByLabel('Position', { exact: true })).toHaveAttribute('max', String(durationS))
  const [first, negative, last] = await labels()
  expect(first.endS - first.startS).toBeGreaterThan(0.9)
  expect(last.endS).toBe(durationS)

  async function drag(fromS, toS, name = 'Turn') {
    const lane = page.getByRole('group', { name: new RegExp(`^${name}: `) })
    const { x, width } = await lane.boundingBox()
    // Unlike a move of the mouse, this waits for a notice that lies over the lane to go.
    await lane.hover({ position: { x: (fromS / durationS) * width, y: 10 } })
    const { y } = await lane.boundingBox()
    await page.mouse.down()
    await page.mouse.move(x + (toS / durationS) * width, y + 10, { steps: 3 })
    await page.mouse.up()
  }

  /** A label's time is rounded to the millisecond only where that passes no sample. */
  async function millisecondBetweenSamples() {
    const nextSampleS = () =>
      app.call('replay.step', { by: 1 }).then(async () => (await app.call('replay.state')).cursorS)
    await app.call('replay.seek', { timeS: 0 })
    let [fromS, toS] = [await nextSampleS(), await nextSampleS()]
    while (toS - fromS < 0.004) [fromS, toS] = [toS, await nextSampleS()]
    return Number(((fromS + toS) / 2).toFixed(3))
  }

  await test.step('an end dragged past the last sample ends there, and the conflict is shown', async () => {
    await drag(first.endS, durationS * 1.1)
    await expect.poll(async () => (await labels())[0]).toMatchObject({ startS: first.startS, endS: durationS })
    await expect(page.getByText('It overlaps a negative example')).toBeVisible()
    await app.call('replay.seek', { timeS: negative.startS - 0.2 })
    await button('Split').click()
    await expect.poll(labels).toHaveLength(4)
    await page.keyboard.press('m')
    await expect.poll(labels).toHaveLength(3)
    await button('Deselect label').click()
  })

  await test.step('a condition is previewed and applied, and the table renames', async () => {
    await button('Label by condition').click()
    await page.getByLabel('Example of').fill('Clear')
    await page.getByLabel('Condition', { exact: true }).fill('sonar_front > 0')
    await button('Preview').click()
    await page.getByRole('button', { name: /^Add \d+ label/ }).click()
    await button('All labels').click()
    await expect(page.getByRole('cell', { name: 'the condition sonar_front > 0' }).first()).toBeVisible()
    await page.getByLabel('Filter labels').fill('turn')
    await page.getByLabel('New name').fill('Bend')
    await button('Rename 3 labels').click()
    await button('Close').click()
    await expect(page.getByLabel('Hotkey of Bend')).toHaveValue('1')
    await page.keyboard.press('?')
    await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toContainText('Bend')
    await button('Close').click()
  })

  const edited = await labels()
  const EDITS = 9
  for (let edit = 0; edit < EDITS; edit++) await page.keyboard.press('ControlOrMeta+z')
  await expect.poll(() => app.call('history.get')).toMatchObject({ undo: null })
  expect([await labels(), await app.call('labels.styles')]).toEqual([[], []])
  for (let edit = 0; edit < EDITS; edit++) await page.keyboard.press('ControlOrMeta+Shift+z')
  await expect.poll(labels).toEqual(edited)

  await test.step('matches are added once, also by a double click or a second try', async () => {
    await page.getByLabel('Example of').fill('Clear')
    await button('Preview').click()
    await page.getByRole('button', { name: /^Add \d+ label/ }).dblclick()
    await expect(page.getByText('Added 0 labels')).toBeVisible()
    await button('Label by condition').click()
    expect(await labels()).toEqual(edited)
  })

  await test.step('a drop-down that was just used leaves the hotkeys and Space alone', async () => {
    await app.call('labels.style', { name: 'Fifth', hotkey: '5' })
    await expect(page.getByLabel('Hotkey of Fifth')).toHaveValue('5')
    const markS = await millisecondBetweenSamples()
    await app.call('replay.seek', { timeS: markS + 0.000456789 })
    for (const name of ['Speed', 'Hotkey of Bend']) {
      await page.getByLabel(name).focus()
      for (const key of ['5', '6']) await page.keyboard.press(key)
    }
    await expect.poll(async () => (await labels()).filter(({ name }) => name === 'Fifth')).toHaveLength(2)
    expect((await labels()).find(({ name }) => name === 'Fifth').startS).toBe(markS)
    await expect(page.getByLabel('Speed')).toHaveValue('1')
    await expect(page.getByLabel('Hotkey of Bend')).toHaveValue('1')
    await page.getByLabel('Speed').selectOption('0.1')
    await button('Zoom out').click()
    await page.keyboard.press('Space')
    await expect(button('Pause')).toBeVisible()
    await page.getByLabel('Speed').focus()
    await page.keyboard.press('Space')
    await expect(button('Play')).toBeVisible()

    await page.getByLabel('Speed').dispatchEvent('pointerdown')
    await page.keyboard.press('End')
    await expect(page.getByTestId('cursor-time')).toHaveText(formatTime(durationS, 3))
    await expect(page.getByLabel('Speed')).toHaveValue('0.1')
  })

  await test.step('a label keeps its length against an edge, and is renamed alone', async () => {
    const { sessionId } = first
    const { id } = await app.call('labels.add', { sessionId, name: 'Edge', polarity: 'positive', startS: 1, endS: 2 })
    const edge = async () => (await labels()).find((label) => label.id === id)
    await drag(1.5, -0.1, 'Edge')
    await expect.poll(edge).toMatchObject({ startS: 0, endS: 1 })
    await page.getByLabel('Name of this label').fill('Bend')
    await page.keyboard.press('Enter')
    await expect.poll(edge).toMatchObject({ name: 'Bend' })
  })

  await test.step('a double click makes one label', async () => {
    await button('Deselect label').click()
    const { x, y, width } = await page.getByTestId('plot-area').boundingBox()
    await page.mouse.move(x + 0.3 * width, y + 30)
    await page.mouse.down()
    await page.mouse.move(x + 0.4 * width, y + 30, { steps: 3 })
    await page.mouse.up()
    await page.getByLabel('Example of').fill('Once')
    await button('Positive').evaluate((pressed) => [pressed.click(), pressed.click()])
    await expect(button('Positive')).toBeDisabled()
    expect((await labels()).filter(({ name }) => name === 'Once')).toHaveLength(1)
  })
})
