import { NO_PTY, openPty } from '../support/pty'
import { expect, test } from './support/app'
import { openWorkspace } from './support/gestures'

test('traces are arranged, measured and paused, and the layout outlives a restart @slow', async ({ app }) => {
  test.skip(Boolean(NO_PTY), NO_PTY)
  let { page } = app
  const trace = (names) => page.getByRole('img', { name: `Trace of ${names}`, exact: true })
  const painted = () => page.getByTestId('traces').getAttribute('data-painted')
  const pty = await openPty()
  let row = 0
  const print = () =>
    pty.write(
      `left:${row++ % 50} right:1.23456789 spare:${Math.sin(row / 9)} mode:${row % 80 < 40 ? 'seek' : 'turn'}\n`,
    )
  const printing = setInterval(print, 20)
  try {
    await app.call('robot.connect', { kind: 'serial', path: pty.path, baud: 115200 })
    await expect(trace('left')).toBeVisible()
    await app.call('robot.startRecording')
    await expect(page.getByTestId('traces')).toContainText('1.23456789')

    await page.getByTitle(/^right: drag/).dragTo(trace('left'), { targetPosition: { x: 200, y: 30 } })
    await expect(trace('left, right')).toBeVisible()
    await page.getByRole('button', { name: /^Channels/ }).click()
    await page.getByLabel('Find a channel').fill('SPA')
    await page.getByRole('button', { name: 'Hide all', exact: true }).click()
    await expect(trace('spare')).toBeHidden()
    await page.getByLabel('Find a channel').fill('')
    await page.getByLabel('Colour and position of left').click()
    await page.getByLabel('Colour 7').click()
    await page.getByRole('button', { name: /^Channels/ }).click()

    for (let step = 0; step < 6; step++) await page.keyboard.press('+')
    await page.getByRole('button', { name: 'Pause view' }).click()
    const start = () => page.getByRole('slider', { name: 'Overview' }).getAttribute('aria-valuenow')
    const [pausedAt, rowsThen] = [await start(), (await app.call('robot.status')).counts.rows]
    await expect.poll(async () => (await app.call('robot.status')).counts.rows).toBeGreaterThan(rowsThen + 20)
    expect(await start()).toBe(pausedAt)
    await page.getByRole('slider', { name: 'Overview' }).press('Home')
    await expect.poll(painted).toMatch(/^0 /)
    await page.getByRole('button', { name: 'Second cursor' }).click()
    await expect(page.getByTestId('traces')).toContainText('Δt 0 s')
    await page.getByRole('button', { name: 'Back to live' }).click()
    await expect.poll(painted).not.toMatch(/^0 /)
    await app.call('robot.stopRecording')
  } finally {
    clearInterval(printing)
    await pty.close()
  }

  page = await app.restart()
  await openWorkspace(page, 'Sessions')
  await expect(trace('left, right')).toBeVisible()
  await expect(trace('spare')).toBeHidden()
  await page.getByTitle(/^left: drag/).click()
  await expect(page.getByLabel('Colour 7')).toHaveAttribute('aria-pressed', 'true')
  await page.getByLabel('Plot that shows this channel', { exact: true }).selectOption('')
  await expect(trace('right')).toBeVisible()
})
