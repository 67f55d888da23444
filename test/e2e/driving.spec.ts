import { expect, test } from './support/app'

test('a drive is replayed after a confirmation, and STOP works over its dialog', async ({ app }) => {
  const { page } = app
  const button = (name) => page.getByRole('button', { name, exact: true })
  const yCm = async () => (await app.call('simulator.view'))!.pose.yCm
  await button('Try the simulator').click()
  await button('Record').click()
  await expect(button('Forward')).toBeEnabled()
  expect((await app.call('driving.status')).source, 'nothing drives unasked').toBeNull()
  expect(await yCm()).toBe(0)
  await button('Forward').click()
  await expect.poll(yCm).toBeGreaterThan(2)
  await expect.poll(async () => (await app.call('driving.status')).source).toBeNull()
  await button('Stop recording').click()
  await button('Label the last session').click()
  const beforeCm = await yCm()

  await button('Replay on the robot…').click()
  await expect(button('Move the robot')).toBeEnabled()
  await button('STOP').click()
  await expect(button('Move the robot')).toBeDisabled()
  await button('Re-arm').click()
  expect(await yCm()).toBe(beforeCm)
  await button('Move the robot').click()
  await expect(page.getByRole('heading', { name: /^Replay of/ })).toBeVisible()
  await expect(page.getByLabel(/^Dashed:/)).toBeChecked()
  expect(await yCm()).toBeGreaterThan(beforeCm)

  await test.step('a page that hangs loses a circle', async () => {
    const endOfLease = await page.evaluate(async () => {
      const { value } = await window.oakling.call('driving.start', { kind: 'circle', radiusCm: 100 })
      for (const untilMs = performance.now() + 800; performance.now() < untilMs;);
      return (await window.oakling.call('driving.renew', value)).value
    })
    expect(endOfLease).toBe('expired')
    await expect(button('STOP')).toBeVisible()
  })
})
