import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { ROVER } from '../../core/simulator/robot-model'
import { numberedRoom } from '../../core/simulator/simulation'
import { expect, PROJECT_DIR, test } from '../e2e/support/app'
import { press } from '../e2e/support/audit'
import { followWallByKeys, openSession, openWorkspace, tracesDrawn } from '../e2e/support/gestures'

const FRAMES_PER_S = 6
const FILTER = 'scale=960:-1:flags=lanczos,split[a][b];[a]palettegen=96[colours];[b][colours]paletteuse=dither=none'

test('films the animation of the README', async ({ app }) => {
  test.slow()
  const { page } = app
  const frames = []
  /** Adds a scene that plays for `playS`, and in which each frame lies `stepMs` after the one before. */
  async function film(caption, playS, stepMs = 0) {
    for (const notice of await page.getByRole('button', { name: 'Dismiss' }).all()) await notice.click()
    await page.mouse.move(640, 0)
    await page.evaluate((text) => {
      const bar = document.querySelector('#caption') ?? document.body.appendChild(document.createElement('div'))
      Object.assign(bar, { id: 'caption', textContent: text })
      bar.style.cssText = `position: fixed; inset: auto 0 0; z-index: 999; padding: 8px; pointer-events: none;
        background: #1d2b22; color: white; font-size: 24px; text-align: center`
    }, caption)
    const count = playS * FRAMES_PER_S
    if (stepMs === 0) return frames.push(...Array(count).fill(await page.screenshot()))
    for (let frame = 0; frame < count; frame++)
      frames.push((await Promise.all([page.screenshot(), page.waitForTimeout(stepMs)]))[0])
  }
  await app.setTheme('light')
  await app.call('simulator.set', { room: numberedRoom(7), model: ROVER })

  await openWorkspace(page, 'Record')
  await press(app, 'Try the simulator')
  await tracesDrawn(page)
  await page.getByRole('banner').getByRole('button', { name: 'Record', exact: true }).click()
  await Promise.all([followWallByKeys(app, 15), film('Drive a robot, and record it (simulated, and sped up)', 4, 600)])
  await press(app, 'Stop recording')

  await app.call('lab.openExample')
  await app.call('simulator.set', { room: numberedRoom(101), model: ROVER })
  await openWorkspace(page, 'Memory')
  await page.getByRole('button', { name: /^Follow the walls \d states/ }).click()
  await expect(page.getByRole('group', { name: 'State graph' })).toContainText('sonar_front')
  await page.waitForTimeout(2000)
  await film('From three such drives, Oakling learns a rule that you can read and edit', 3)
  await press(app, 'Run')
  await film('The rule drives in a room that it has never seen', 5, 1300)
  await press(app, 'End the run')

  await openWorkspace(page, 'Sessions')
  await openSession(page, 'Floors, Monday')
  await page.waitForTimeout(3000)
  await film('Label what matters in a recording', 3)
  await openWorkspace(page, 'Concepts')
  await page.getByRole('button', { name: /^floor/ }).click()
  await press(app, 'Learn')
  await expect(page.getByRole('main')).toContainText('rhythm of accel_z')
  await page.waitForTimeout(3000)
  await film('Learn a readable detector, and export it as C or Python', 3)

  const path = join(PROJECT_DIR, 'docs', 'images', 'tour.gif')
  const input = ['-f', 'image2pipe', '-framerate', String(FRAMES_PER_S), '-i', '-']
  execFileSync('ffmpeg', ['-v', 'error', '-y', ...input, '-vf', FILTER, path], { input: Buffer.concat(frames) })
})
