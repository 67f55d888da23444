import { join } from 'node:path'
import { ROVER } from '../../core/simulator/robot-model'
import { numberedRoom } from '../../core/simulator/simulation'
import { expect, PROJECT_DIR, test } from '../e2e/support/app'
import { press } from '../e2e/support/audit'
import { openSession, openWorkspace } from '../e2e/support/gestures'
import { openPty } from '../support/pty'

/** Plots, lanes and layouts arrive from other threads, a little after their workspace. */
const SETTLE_MS = 3000
const LAP_MS = 55_000
const TURN_STARTS_S = { A: [2, 21, 41.2, 63.5], B: [2.1, 21.2, 41, 50.2, 63.6] }

async function take({ page }, name, textOnceLoaded) {
  await expect(page.getByRole('main')).toContainText(textOnceLoaded)
  await page.mouse.move(640, 0)
  await page.waitForTimeout(SETTLE_MS)
  await page.screenshot({ path: join(PROJECT_DIR, 'docs', 'images', `${name}.png`) })
}

test('takes the picture of a connected board', async ({ app }) => {
  await app.setTheme('light')
  const board = await openPty(join(app.dir, '..', 'ttyACM0'))
  let line = 0
  const printing = setInterval(() => {
    const [frontCm, leftCm] = [120 - (++line % 160) / 2, line % 47 === 0 ? 0 : 31 + 4 * Math.sin(line / 25)]
    void board.write(`front: ${Math.round(frontCm)} cm, left: ${Math.round(leftCm)} cm\n`)
  }, 30)
  try {
    await app.page.getByLabel('Port', { exact: true }).fill(board.path)
    await press(app, 'Connect')
    await app.page.waitForTimeout(8000)
    await take(app, 'record', 'front')
  } finally {
    clearInterval(printing)
    await board.close()
  }
})

test('takes the pictures of the example lab', async ({ app }) => {
  test.slow()
  const { page } = app
  await app.setTheme('light')
  await app.call('lab.openExample')

  const { id: sessionId } = (await app.call('sessions.list')).find(({ name }) => name === 'Along the walls, room 1')
  for (const [name, startsS] of Object.entries(TURN_STARTS_S)) {
    await app.call('coders.setAtWork', { name, isBlind: false })
    for (const startS of startsS)
      await app.call('labels.add', { sessionId, name: 'turn', polarity: 'positive', startS, endS: startS + 1.3 })
  }
  await openWorkspace(page, 'Sessions')
  await openSession(page, 'Along the walls, room 1')
  await press(app, /^Channels/)
  await press(app, 'Hide all')
  for (const name of ['sonar_front', 'motor_left']) await page.getByRole('checkbox', { name, exact: true }).check()
  await press(app, /^Channels/)
  await page.getByLabel('Example of').fill('turn')
  await take(app, 'labels', 'turn')

  await openWorkspace(page, 'Concepts')
  await page.getByRole('button', { name: /^floor/ }).click()
  await press(app, 'Learn')
  await take(app, 'concept', 'rhythm of accel_z')

  await openWorkspace(page, 'Memory')
  await page.getByRole('button', { name: /^Kitchen/ }).click()
  await take(app, 'memory', 'meets hunger')
  await page.getByRole('button', { name: /^Patrol and charge/ }).click()
  await take(app, 'patrol', 'battery < 45')

  await openWorkspace(page, 'Words')
  await press(app, 'Add table')
  await press(app, 'Add apple')
  for (const key of [...Array(7).fill('Shift+ArrowLeft'), ...Array(5).fill('Shift+ArrowUp')])
    await page.keyboard.press(key)
  await page.getByLabel('Colour').selectOption('red')
  await page.getByLabel('Sentence to teach').fill('red apple on table')
  await take(app, 'words', 'on(apple,table)')

  await app.call('simulator.set', { room: numberedRoom(101), model: ROVER })
  await openWorkspace(page, 'Memory')
  await page.getByRole('button', { name: /^Follow the walls \d states/ }).click()
  await press(app, 'Run in the simulator')
  await page.waitForTimeout(LAP_MS)
  await take(app, 'behaviour', 'State: Steer')
})
