import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { EVENT_CHANNEL } from '../../core/api/ipc'
import { DEFAULT_SETTINGS } from '../../core/concepts/settings'
import { Random } from '../../core/random'
import { planDrives } from '../../core/simulator/big-turn'
import { circleCommand } from '../../core/simulator/circle'
import { expect, PROJECT_DIR, test } from './support/app'
import { openWorkspace } from './support/gestures'

const LAP_S = 6
const CHANNELS = ['sonar_left', 'sonar_right', 'command_left', 'command_right']

/** Opens a lab in which Big Turn is labelled and learned, but not as a command. */
async function teach(app) {
  const drives = planDrives({ count: 30, sidesCm: [250, 400], lapS: LAP_S }, new Random(1))
  const rows = drives.flatMap(({ room, radiusCm }, index) => {
    const sonars = [1, -1].map((side) => room.widthCm / 2 + side * radiusCm - 15)
    const cells = [...sonars, ...Object.values(circleCommand(radiusCm, LAP_S))]
    return Array.from({ length: LAP_S + 1 }, (_, second) => [index * (LAP_S + 1) + second, ...cells].join())
  })
  const [labPath, tablePath] = ['laps.oakling', 'laps.csv'].map((name) => join(app.dir, name))
  writeFileSync(tablePath, [['time', ...CHANNELS].join(), ...rows].join('\n'))
  execFileSync(process.execPath, [join(PROJECT_DIR, 'bin/oakling.js'), 'import', labPath, tablePath])
  await app.start({ args: [labPath] })
  const [{ id: sessionId }] = await app.call('sessions.list')
  for (const channel of CHANNELS) {
    const kind = channel.startsWith('sonar') ? { unit: 'cm' } : { unit: 'cm/s', role: 'actuator' }
    await app.call('sessions.updateChannel', { sessionId, channel, ...kind })
  }
  for (const [index, { isBigTurn }] of drives.entries()) {
    const startS = index * (LAP_S + 1)
    const polarity = isBigTurn ? 'positive' : 'negative'
    await app.call('labels.add', { sessionId, name: 'Big Turn', polarity, startS, endS: startS + LAP_S })
  }
  await app.call('concepts.learn', { name: 'Big Turn', settings: DEFAULT_SETTINGS, choices: {} })
}

test('relearns a concept as a command, solves it again after a change, and drives a lap @slow', async ({
  idleApp: app,
}) => {
  await teach(app)
  const { page } = app
  await app.call('robot.connect', { kind: 'simulator' })
  await expect.poll(async () => (await app.call('driving.status')).ability).toBe('protocol')
  await app.call('perform.placeSimulated')
  await openWorkspace(page, 'Concepts')
  await page.getByRole('button', { name: /^Big Turn/ }).click()
  await page.getByRole('button', { name: 'Perform on the robot…' }).click()
  const panel = page.getByRole('region', { name: 'Perform' })
  await expect(panel.getByRole('alert')).toContainText('as a command')
  await panel.getByRole('button', { name: 'Relearn as a command' }).click()
  await expect(panel.getByRole('group', { name: 'Command' })).toContainText(/360° left, (2[5-9]|3[0-5])\d cm across/)
  await expect(page.getByTestId('planned-path')).toBeVisible()

  await app.call('simulator.setRoom', { widthCm: 320, depthCm: 320 })
  await app.call('perform.placeSimulated')
  await panel.getByRole('button', { name: 'Confirm and drive' }).click()
  await expect(panel).toContainText('planned again')
  expect((await app.call('driving.status')).source).toBeNull()
  await app.setTheme('dark')

  for (const number of [1, 2, 3]) {
    await app.electron.evaluate(
      ({ BrowserWindow }, [channel, message]) =>
        BrowserWindow.getAllWindows()[0].webContents.send(channel, 'shell.problem', { message, remedy: 'It stays.' }),
      [EVENT_CHANNEL, `Problem ${number}`],
    )
  }
  await expect(page.getByText('Problem 3')).toBeVisible()
  const [notices, inspector] = await Promise.all([page.locator('.notices'), panel].map((each) => each.boundingBox()))
  expect(notices.x + notices.width, 'the notices leave the panel free').toBeLessThan(inspector.x + 12)

  await panel.getByRole('button', { name: 'Confirm and drive' }).click()
  await expect.poll(async () => (await app.call('simulator.view')).pose.xCm, { intervals: [100] }).toBeLessThan(-60)
  await expect(panel).toContainText('Performed Big Turn.', { timeout: 20_000 })
  const { pose } = await app.call('simulator.view')
  expect(Math.hypot(pose.xCm - 124, pose.yCm)).toBeLessThan(70)
})
