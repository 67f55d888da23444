import { expect, test } from './support/app'

test('real sonars lose sight of a far wall, and the choice outlasts the connection', async ({ app }) => {
  const { page } = app
  const leftCm = async () => {
    const { channels, toS } = await app.call('live.state')
    const { values } = await app.call('traces.readings', { sessionId: null, timeS: toS })
    return values[channels.findIndex(({ name }) => name === 'sonar_left')]
  }
  const realSonars = page.getByRole('button', { name: 'Robot: Realistic sonars' })
  async function choose(name: RegExp) {
    await page.getByRole('button', { name: /^Robot: / }).click()
    await page.getByRole('button', { name }).click()
  }
  await app.call('simulator.setRoom', { widthCm: 1000, depthCm: 600 })
  await page.getByRole('button', { name: 'Try the simulator' }).click()
  await expect.poll(async () => (await leftCm()) > 400).toBe(true)
  await choose(/^Realistic sonars/)
  await expect.poll(leftCm).toBeNull()
  await app.call('robot.disconnect')
  await expect(realSonars).toBeHidden()
  await app.call('robot.connect', { kind: 'simulator' })
  await expect(realSonars).toBeVisible()
  await expect.poll(leftCm).toBeNull()
  await choose(/^Ideal robot/)
  await expect.poll(async () => (await leftCm()) > 400).toBe(true)
})
