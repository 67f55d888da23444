import { execFileSync } from 'node:child_process'
import { describe, expect, onTestFinished, test } from 'vitest'
import { profileOfPreset } from '../../../core/robot/preset-profile'
import { sendsCommands } from '../../../core/robot/profile'
import { PRESET_NAMES } from '../../../core/wire/presets'
import { findBaud } from '../../../main/robot/sources/find-baud'
import { CREATE, repeated, WITMOTION } from '../../core/wire/describing/streams'
import { NO_PTY, openPty } from '../../support/pty'

const profileOf = (preset, saved = [], port = 'a') =>
  profileOfPreset(preset, { port, baud: 9600 }, saved, crypto.randomUUID())

/** Sends `bytes` at one rate, and noise at every other. */
async function streaming(bytes, baud) {
  const pty = await openPty()
  const rateNow = () => Number(execFileSync('stty', [process.platform === 'darwin' ? '-f' : '-F', pty.path, 'speed']))
  const noise = Buffer.from('f8801ce09e00fe780a55'.repeat(60), 'hex')
  const timer = setInterval(() => pty.write(rateNow() === baud ? bytes : noise), 80)
  onTestFinished(() => (clearInterval(timer), pty.close()))
  return pty
}

describe.skipIf(NO_PTY)('Find', () => {
  test('knows a streaming Create and its rate, and sends it nothing', async () => {
    const pty = await streaming(repeated(CREATE, 5), 19_200)
    expect(await findBaud(pty.path, null, {})).toEqual({ baud: 19_200, preset: 'create2' })
    expect(pty.received()).toBe('')
  })

  test('finds the rate at which a chosen description decodes, and refuses one that must be asked', async () => {
    const pty = await streaming(repeated(WITMOTION, 1), 115_200)
    expect(await findBaud(pty.path, profileOf('witmotion'), {})).toEqual({ baud: 115_200 })
    await expect(findBaud(pty.path, profileOf('epuck'), {})).rejects.toThrow('its baud rate cannot be detected')
    expect(pty.received()).toBe('')
  })
})

test('a preset becomes one profile for each port, and those that send are kept to it', () => {
  const first = profileOf('witmotion')
  expect(profileOf('witmotion', [first]).id).toBe(first.id)
  expect(profileOf('witmotion', [first], 'b')).toMatchObject({ name: 'WitMotion IMU (2)', port: 'b' })
  expect(PRESET_NAMES.filter((name) => !sendsCommands(profileOf(name)))).toEqual(['witmotion', 'ld19', 'nmea'])
})
