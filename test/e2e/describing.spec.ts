import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { playDevice } from '../support/played-device'
import { NO_PTY, openPty } from '../support/pty'
import { expect, test } from './support/app'

test.skip(Boolean(NO_PTY), NO_PTY)

test('unknown frames are described from their bytes and a struct, and a preset needs only its port @slow', async ({
  app,
}) => {
  const { page } = app
  const pty = await openPty()
  let count = 0
  const timer = setInterval(() => {
    const frame = Buffer.from([0xaa, 0x55, 0, 0, 0, 0, 0x48, 0x41, 0])
    frame.writeInt16LE(37 * count++ - 900, 2)
    frame[8] = frame.reduce((sum, byte) => sum + byte)
    void pty.write(frame)
  }, 10)
  try {
    await page.getByLabel('Port', { exact: true }).fill(pty.path)
    await page.getByRole('button', { name: 'Connect', exact: true }).click()
    await page.getByRole('button', { name: 'Describe the device…' }).click()
    const dialog = page.getByRole('dialog')
    await expect(dialog.getByLabel('Raw bytes').getByRole('listitem')).toHaveCount(16)
    await dialog.getByRole('button', { name: 'Detect the frame format' }).click()
    await expect(dialog.getByRole('status')).toHaveText(
      'Found the sync bytes AA 55, 6 bytes of payload and the checksum sum8.',
    )
    await dialog.getByRole('button', { name: 'Paste a C struct…' }).click()
    await dialog.getByLabel('C struct').fill('struct R { uint16_t sync; int level; float volts; byte sum; };')
    await expect(dialog.getByRole('alert')).toContainText('Boards differ')
    await dialog.getByLabel('Board that sends it').selectOption('avr')
    await dialog.getByRole('button', { name: 'Use these fields' }).click()
    await dialog.getByLabel('Unit of field 2').fill('V')
    await expect(dialog.getByRole('table', { name: 'Latest frame' })).toContainText(/00 00 48 41\s*volts\s*12.5 V/)

    await dialog.getByRole('button', { name: 'YAML' }).click()
    const yaml = dialog.getByLabel('Description as YAML')
    const text = await yaml.inputValue()
    await yaml.fill(text.replace('f32', 'f31'))
    const line = text.split('\n').findIndex((each) => each.includes('f32')) + 1
    await expect(dialog.getByRole('alert')).toContainText(`line ${line}:`)
    await yaml.fill(text.replace('type: i16', 'type: i16, missing: 5'))
    await dialog.getByRole('button', { name: 'Form', exact: true }).click()
    await dialog.getByLabel('Name of field 1').fill('depth')
    await app.answerDialogs(join(app.dir, 'mine.yaml'))
    await dialog.getByRole('button', { name: 'Save as a description file…' }).click()
    await expect(dialog.getByRole('status')).toHaveText('Saved mine.yaml.')
    expect(readFileSync(join(app.dir, 'mine.yaml'), 'utf8')).toMatch(/name: depth.*missing: 5/)
    await dialog.getByLabel('Name', { exact: true }).fill('Probe')
    await dialog.getByRole('button', { name: 'Save', exact: true }).click()
    await expect(page.getByRole('img', { name: 'Trace of volts' })).toBeVisible()
    await page.getByRole('button', { name: 'Disconnect' }).click()
  } finally {
    clearInterval(timer)
    await pty.close()
  }

  const path = join(app.dir, 'lidar')
  const lidar = await playDevice('ld19', path)
  try {
    await page.getByRole('combobox', { name: 'Profile' }).selectOption('ld19')
    await expect(page.getByText('not against hardware')).toBeVisible()
    await page.getByLabel('Port', { exact: true }).fill(path)
    await page.getByRole('button', { name: 'Connect', exact: true }).click()
    await expect(page.getByText('Nearest: range_')).toBeVisible()
    expect((await app.call('robot.status')).target).toMatchObject({ baud: 230_400 })
    await app.call('robot.startRecording')
    await expect.poll(async () => (await app.call('robot.status')).counts.rows).toBeGreaterThan(3)
    await expect(page.getByRole('img', { name: /^Trace of/ })).toHaveCount(4)
    await app.call('robot.disconnect')
  } finally {
    await lidar.unplug()
  }
  for (const { id } of (await app.call('profiles.list')).profiles) await app.call('profiles.delete', { id })
  await page.getByRole('button', { name: 'Label the last session' }).click()
  await page.getByRole('tab', { name: 'Replay' }).click()
  await page.keyboard.press('End')
  await expect(page.getByText('Nearest: range_')).toBeVisible()
})
