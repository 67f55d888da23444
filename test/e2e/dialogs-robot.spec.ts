import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { playDevice } from '../support/played-device'
import { NO_PTY, openPty } from '../support/pty'
import { expect, test } from './support/app'
import { audit, press } from './support/audit'
import { openWorkspace, tracesDrawn } from './support/gestures'

test('the dialogs of the frame and of robots have no serious violation @slow', async ({ app }) => {
  test.skip(NO_PTY !== undefined, NO_PTY)
  test.setTimeout(300_000)
  const { page } = app
  const dialog = page.getByRole('dialog').last()
  async function auditOpen(view: string) {
    await expect(dialog).toBeVisible()
    for (const fold of await dialog.locator('details').all()) await fold.evaluate((details) => (details.open = true))
    await audit(app, view)
  }
  const close = () => dialog.getByRole('button', { name: /^(Cancel|Close)$/ }).click()
  async function auditOpenedBy(opener: string) {
    await press(app, opener)
    await auditOpen(opener)
    await close()
  }
  async function auditPopover(opener: string | RegExp, view: string) {
    await press(app, opener)
    await expect(page.locator('.dropdown:popover-open')).toBeVisible()
    await audit(app, view)
  }
  async function auditTab(name: string, view: string) {
    await dialog.getByRole('tab', { name }).click()
    await auditOpen(`${view} ${name}`)
  }
  async function connect(path: string, preset = '') {
    await page.getByRole('combobox', { name: 'Profile' }).selectOption(preset)
    await page.getByLabel('Port', { exact: true }).fill(path)
    await press(app, 'Connect')
    await tracesDrawn(page)
  }
  async function recordWhile(work: () => Promise<unknown>) {
    const rowCount = async () => (await app.call('robot.status')).counts.rows
    const nextRows = async () => expect.poll(rowCount).toBeGreaterThan((await rowCount()) + 5)
    await app.call('robot.startRecording')
    await nextRows()
    await work()
    await nextRows()
    await press(app, 'Stop recording')
    await press(app, 'Label the last session')
  }
  async function disconnect() {
    await openWorkspace(page, 'Record')
    await press(app, 'Disconnect')
  }

  await test.step('the frame', async () => {
    await auditPopover('My lab', 'Lab menu')
    await page.keyboard.press('Escape')
    await auditOpenedBy('Keyboard shortcuts (?)')
    await press(app, 'Take the tour')
    await expect(page.getByText('Practice lab', { exact: true })).toBeVisible()
    await expect(page.getByTestId('tour-ring')).toBeVisible()
    await audit(app, 'Tour')
    await press(app, 'Leave the tour')
  })

  await test.step('the simulator', async () => {
    await press(app, 'Try the simulator')
    await tracesDrawn(page)
    await auditPopover(/^Robot: /, 'Robot menu')
    await auditOpenedBy('Edit this robot…')
    await auditPopover(/^Room: /, 'Room menu')
    await auditOpenedBy('Choose a generated room…')
    await press(app, /^Room: /)
    await auditOpenedBy('Edit or save this room…')
    await press(app, /^Channels/)
    await press(app, 'Colour and position of sonar_front')
    await audit(app, 'Channels')
    await page.keyboard.press('Escape')
    expect((await app.call('driving.status')).isLatched, 'Esc only closed the list').toBe(false)
    await auditOpenedBy('Export figure')
    await recordWhile(async () => {
      await press(app, 'Forward')
      await expect.poll(async () => (await app.call('driving.status')).lastMotion?.end).toBe('finished')
    })
    await auditOpenedBy('Replay on the robot…')
    await page.getByRole('tab', { name: 'Session' }).click()
    await press(app, 'Decode again…')
    for (const tab of ['Decoding', 'Device description']) await auditTab(tab, 'Decode again')
    await close()
    await disconnect()
  })

  const board = await openPty()
  const printing = setInterval(() => void board.write('sonar:40 volts:7.4\n'), 50)
  const [arm, lidar] = await Promise.all(['so101', 'ld19'].map((name) => playDevice(name, join(app.dir, name))))
  try {
    await test.step('a board with commands of its own', async () => {
      await connect(board.path)
      await press(app, 'New profile…')
      await dialog.getByLabel('Name', { exact: true }).fill('Rover')
      await dialog.getByRole('tab', { name: 'Driving' }).click()
      await dialog.getByLabel('Drive the robot with its own firmware’s commands').check()
      await press(app, 'Edit the motion buttons')
      for (const tab of ['Decoding', 'Driving', 'Wheels and sensors']) await auditTab(tab, 'Profile')
      await press(app, 'Save')
      await press(app, 'Run the stop test…')
      await auditOpen('Stop test')
      await dialog.getByLabel('The wheels are off the ground').check()
      await press(app, 'Turn the wheels')
      await dialog.getByLabel('They turned for longer').check()
      await auditOpen('Answer of the stop test')
      await press(app, 'Done')
      await audit(app, 'A robot that runs on')
      await disconnect()
    })

    await test.step('described devices', async () => {
      await connect(join(app.dir, 'ld19'), 'ld19')
      await press(app, /^Profile: /)
      await auditTab('Device description', 'Lidar')
      await auditPopover('Start from a preset', 'Presets')
      await press(app, 'e-puck')
      await auditOpen('Requests')
      await press(app, 'YAML')
      await auditOpen('YAML')
      await close()
      await disconnect()

      arm.standIn.isGuided = false
      await connect(join(app.dir, 'so101'), 'so101')
      await auditOpenedBy('Turn torque off…')
      await recordWhile(async () => (arm.standIn.servos[2].position += 150))
      await auditOpenedBy('Replay on the robot…')
      await disconnect()
    })
  } finally {
    clearInterval(printing)
    await Promise.all([board.close(), arm.unplug(), lidar.unplug()])
  }

  await test.step('the trash and a rescue', async () => {
    const [{ id }] = await app.call('sessions.list')
    await app.call('sessions.delete', { id })
    await press(app, 'Trash (1)')
    await auditOpen('Trash')
    await auditOpenedBy('Empty the trash…')
    await close()

    const [copy, damaged] = ['copy', 'damaged'].map((name) => join(app.dir, `${name}.oakling`))
    await app.answerDialogs(copy)
    await app.call('lab.saveCopy')
    writeFileSync(damaged, readFileSync(copy).subarray(0, -8192))
    await app.answerDialogs(damaged)
    await app.chooseMenu('File', 'Open lab…')
    await auditOpen('Damaged lab')
    await app.answerDialogs(join(app.dir, 'rescued.oakling'))
    await press(app, 'Rescue…')
    await expect(dialog).toContainText('The lab was rescued')
    await auditOpen('Rescued lab')
  })
})
