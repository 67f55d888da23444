import { EVENT_CHANNEL } from '../../core/api/ipc'
import { expect, test } from './support/app'

test('the simulated robot is driven, stopped and recorded from the window', async ({ app }) => {
  const { page } = app
  const motion = async () => (await app.call('driving.status')).source?.kind ?? 'still'
  const world = async () => (await app.call('simulator.view'))!
  await page.getByRole('button', { name: 'Try the simulator' }).click()
  await expect(page.getByRole('img', { name: 'Trace of sonar_front' })).toBeVisible()
  await page.getByRole('button', { name: 'Record', exact: true }).click()
  await expect(page.getByRole('button', { name: 'Stop recording' })).toBeVisible()
  await expect(page.getByRole('button', { name: 'Drive a circle' })).toBeEnabled()

  await test.step('an arrow key drives while it is held, but not past STOP', async () => {
    await page.keyboard.down('ArrowUp')
    await expect.poll(async () => (await world()).pose.yCm).toBeGreaterThan(10)
    await page.getByRole('button', { name: 'STOP', exact: true }).click()
    await page.getByRole('button', { name: 'Release STOP' }).click()
    await page.keyboard.down('ArrowUp')
    await page.waitForTimeout(400)
    expect(await motion()).toBe('still')
    await page.keyboard.up('ArrowUp')
  })

  await test.step('the room is resized and circled', async () => {
    await page.getByLabel('Width (cm)').fill('500')
    await page.getByLabel('Radius (cm)').fill('120')
    await expect.poll(async () => (await world()).room).toEqual({ widthCm: 500, depthCm: 400 })
    await page.getByRole('button', { name: 'Drive a circle' }).click()
    await expect.poll(motion).toBe('circle')
    await page.keyboard.press('Escape')
    await expect.poll(motion).toBe('still')
    const { xCm, yCm } = (await world()).pose
    expect(Math.hypot(xCm, yCm)).toBeCloseTo(120, 0)
  })

  await page.getByRole('button', { name: 'Stop recording' }).click()
  await expect(page.getByRole('button', { name: 'Label the last session' })).toBeVisible()
  await expect
    .poll(() => app.call('sessions.list'))
    .toMatchObject([{ status: 'complete', source: { kind: 'simulator' } }])

  await test.step('a notice keeps clear of the lanes', async () => {
    const [{ id: sessionId }] = await app.call('sessions.list')
    await app.call('labels.add', { sessionId, name: 'Turn', polarity: 'positive', startS: 0.1, endS: 0.5 })
    await page.getByRole('button', { name: 'Label the last session' }).click()
    const lanes = page.getByTestId('traces').locator('.lanes')
    await expect(lanes).toContainText('Turn')
    await page.getByRole('tab', { name: 'Session' }).click()
    await app.electron.evaluate(
      ({ BrowserWindow }, channel) =>
        BrowserWindow.getAllWindows()[0].webContents.send(channel, 'shell.problem', {
          message: 'A problem',
          remedy: 'It stays.',
        }),
      EVENT_CHANNEL,
    )
    await expect(page.getByText('A problem')).toBeVisible()
    const [notice, lane] = await Promise.all([page.locator('.notices').boundingBox(), lanes.boundingBox()])
    const overlapPx = (start, size) =>
      Math.min(notice[start] + notice[size], lane[start] + lane[size]) - Math.max(notice[start], lane[start])
    expect(Math.min(overlapPx('x', 'width'), overlapPx('y', 'height'))).toBeLessThanOrEqual(0)
  })
})
