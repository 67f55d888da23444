import { readdirSync } from 'node:fs'
import { expect, test } from './support/app'
import { followWallByKeys } from './support/gestures'

test('walks the tutorial, from the welcome to following walls, and on to performing a Big Turn @slow', async ({
  app,
}) => {
  test.setTimeout(200_000)
  const { page } = app
  const tour = page.getByRole('complementary', { name: 'Tour' })
  const button = (name) => page.getByRole('button', { name, exact: true })
  const reach = (title) => expect(tour.getByRole('heading')).toHaveText(title, { timeout: 40_000 })
  /** Presses a button once the tour points at it. */
  async function follow(title, name) {
    await reach(title)
    await expect(async () => {
      expect(await page.getByTestId('tour-ring').boundingBox()).toEqual(await button(name).first().boundingBox())
    }).toPass({ timeout: 10_000 })
    await button(name).first().click()
  }

  await button('Take the tour').click()
  await follow('Start the robot', 'Try the simulator')
  expect((await app.call('lab.info')).name).toBe('Tour')
  await reach('Try the keys')
  await button('I am ready').click()
  await follow('Record', 'Record')
  await reach('Show it how')
  await followWallByKeys(app, 3)
  await follow('Show it how', 'Stop recording')
  await button('Generate two drives').click()
  await follow('Learn', 'Learn a behaviour…')
  await page.getByRole('dialog').getByRole('button', { name: 'Learn', exact: true }).click()
  await reach('Read the rule')
  await expect(page.getByRole('group', { name: 'State graph' })).toContainText('sonar_front')
  const [{ plan }] = await app.call('behaviours.list')
  expect(plan.sessionIds, 'the own drive and the two generated ones').toHaveLength(3)
  await button('Take it to a new room').click()
  await reach('Let it drive')
  const start = await app.call('simulator.view')
  expect([start.room.name, (await app.call('driving.status')).source]).toEqual(['Room 101', null])
  await follow('Let it drive', 'Run')
  await reach('You taught it to follow walls')
  const drivenCm = ({ pose }) => Math.hypot(pose.xCm - start.pose.xCm, pose.yCm - start.pose.yCm)
  await expect.poll(async () => drivenCm(await app.call('simulator.view'))).toBeGreaterThan(20)

  await button('Next: teach a concept').click()
  await button('Change the robot and the room').click()
  await follow('Record', 'Record')
  await follow('Show it a Big Turn', 'Drive a circle')
  await expect.poll(async () => (await app.call('simulator.view')).pose.yCm).toBeGreaterThan(20)
  await page.keyboard.press('Escape')
  await expect(tour).toContainText('That lap was not recorded completely. Press Release STOP')
  await button('Release STOP').click()
  await follow('Show it a Big Turn', 'Drive a circle')
  await follow('End the recording', 'Stop recording')
  await reach('Label the lap')
  const drawnS = async () => {
    const [fromS, toS] = String(await page.getByTestId('traces').getAttribute('data-painted')).split(' ')
    return Number(toS) - Number(fromS)
  }
  await expect.poll(drawnS, 'the whole lap is in view').toBeGreaterThan(17)

  await button('Leave the tour').click()
  await page.reload()
  await expect(page.getByRole('link', { name: 'Sessions' })).toHaveAttribute('aria-current', 'page')
  await app.chooseMenu('Help', 'Welcome')
  await button('Resume the tour').click()
  await follow('Label the lap', 'Positive')
  await reach('Add more examples')
  const [lap] = await app.call('labels.list', { sessionId: (await app.call('sessions.list'))[0].id })
  expect(lap.endS - lap.startS).toBeCloseTo((2 * Math.PI * 165) / 60, 0)
  await button('Generate drives').click()
  await follow('Learn', 'Learn')
  await reach('Read the rule')
  expect(await app.call('labels.names')).toMatchObject([{ name: 'Big Turn', positives: 25, negatives: 24 }])
  await expect(page.getByRole('group', { name: 'Rule' })).toContainText('sonar')
  await tour.getByRole('button', { name: 'Next' }).click()

  await follow('Ask for a Big Turn', 'Place by a wall')
  await reach('Let it perform')
  expect((await app.call('driving.status')).source).toBeNull()
  await follow('Let it perform', 'Confirm and drive')
  await reach('You taught it a Big Turn')
  const { pose } = await app.call('simulator.view')
  expect(Math.hypot(pose.xCm - 155, pose.yCm)).toBeLessThan(70)
  await button('Finish').click()
  await expect(tour).toBeHidden()
  await expect(page.getByText('The practice lab is still open.')).toBeVisible()
  await expect(button('Room: Empty room'), 'finishing leaves the room as it is').toBeVisible()

  const lane = page.getByRole('group', { name: 'Concept Big Turn' })
  await expect(lane).toContainText(/\d s delay/)
  await lane.getByRole('button').click()
  await expect(page.getByRole('region', { name: 'Why this prediction' })).toContainText(
    /Live.*The (rule predicts|prediction is unknown)/,
  )
  await button('Close the explanation').click()

  await app.chooseMenu('Help', 'Welcome')
  await expect(button('Open the example lab')).toBeVisible()
  await button('Take the tour').click()
  await reach('Try the keys')
  expect(readdirSync(app.dataDir).filter((name) => /^Tour.*oakling$/.test(name))).toEqual(['Tour.oakling'])
  await button('Back to My lab').click()
  await expect(button('My lab')).toBeVisible()
  await expect(tour).toBeHidden()
})
