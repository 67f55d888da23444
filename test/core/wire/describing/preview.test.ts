import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { Random } from '../../../../core/random'
import { checkDraft, NO_DESCRIPTION, withFrame } from '../../../../core/wire/describing/draft'
import { previewFrames } from '../../../../core/wire/describing/preview-frames'
import { previewRows } from '../../../../core/wire/describing/preview-rows'
import { recognisePreset } from '../../../../core/wire/describing/recognise'
import { deviceFromYaml } from '../../../../core/wire/description/device-yaml'
import { PRESET_NAMES, presetDevice } from '../../../../core/wire/presets'
import { CREATE, heard, hex, LIDAR_CAPTURE, NO_CAPTURE, repeated, WITMOTION } from './streams'

const described = (yaml) => deviceFromYaml(yaml, 'test')
const brief = ({ spans }) => spans.map(({ title, hex: bytes, values }) => [title, bytes, ...values].join(' '))
const FRAMES = repeated(hex('AA BB 04 C0 00 DB FF 9A'), 9).subarray(3)
const format = (fields, type = 'sum8') =>
  described(`frame: { sync: AA BB, header: [{ type: u8 }], fields: [${fields}], checksum: { type: ${type}, from: 3 } }`)
const [X, Y] = ['{ name: x, type: i16, scale: 0.5 }', '{ name: y, type: i16 }']

test('each field is shown with its bytes and its value', () => {
  const { frames, ...counts } = previewFrames(format(`${X}, ${Y}`), heard(FRAMES))
  expect(counts).toEqual({ goodCount: 8, rejectedCount: 0, reasons: [] })
  expect(frames.map(brief)).toEqual([['sync AA BB', 'skipped 04', 'x C0 00 96', 'y DB FF -37', 'checksum 9A']])
  const imu = previewFrames(presetDevice('witmotion'), heard(repeated(WITMOTION, 2)))
  expect(imu.frames.map(({ title }) => title)).toEqual(['Kind 0x51', 'Kind 0x52', 'Kind 0x53'])
  const create = previewFrames(presetDevice('create2'), heard(repeated(CREATE, 2)))
  expect(brief(create.frames[0])).toContain('voltage 36 4C 13.9')
})

test('it says why frames are rejected, and still lays the fields over one', () => {
  const short = previewFrames(format(X), heard(FRAMES))
  expect(short.reasons[0]).toBe('The sync bytes repeat every 8 bytes, but the described frame has 6 bytes.')
  expect(brief(short.frames[0])).toContain('not described DB FF')
  const wrong = previewFrames(format(`${X}, ${Y}`, 'xor8'), heard(FRAMES))
  expect(wrong).toMatchObject({ goodCount: 0, reasons: ['A frame starts there, but its checksum is wrong.'] })
})

test('a reply is shown with the fields of its own request', () => {
  const polled = described(`{ frame: { sync: AA }, poll: { requests: [
    { hex: 01, fields: [{ name: a, type: u8 }] }, { hex: 02, fields: [{ name: b, type: u16 }] } ] } }`)
  const traffic = ['01', 'AA 07', '02', 'AA 00 01'].map((text, index) => ({
    direction: index % 2 ? 'received' : 'sent',
    bytes: Uint8Array.from(hex(text)),
  }))
  expect(previewFrames(polled, traffic).frames.map(brief)).toEqual([
    ['sync AA', 'a 07 7'],
    ['sync AA', 'b 00 01 256'],
  ])
  expect(previewRows(polled, traffic).channels.map(({ value }) => value)).toEqual([7, 256])
  expect(checkDraft(withFrame(polled, undefined)).fault).toBeUndefined()
})

test('a draft keeps every part of a description, and an empty one is none', () => {
  for (const name of PRESET_NAMES) expect(checkDraft(presetDevice(name))).toEqual({ device: presetDevice(name) })
  expect(checkDraft({ ...NO_DESCRIPTION, name: 'Mine', frame: undefined })).toEqual({ device: null })
  expect(checkDraft({ ...NO_DESCRIPTION, start: [{ hex: 'A' }] }).fault).toMatch(/two hex digits/)
})

test('streams are recognised by their bytes, and noise and other text are not', () => {
  expect(recognisePreset(repeated(WITMOTION, 2).subarray(4))).toBe('witmotion')
  expect(recognisePreset(repeated(CREATE, 4).subarray(4))).toBe('create2')
  // Another program has asked for a packet that the preset does not describe.
  expect(recognisePreset(repeated(hex('13 03 13 00 05 D2'), 4))).toBe('create2')
  expect(recognisePreset(Buffer.from('4,M*47\r\n$GNVTG,,,,,,,,,N*2E\r\n'))).toBe('nmea')
  expect(recognisePreset(Buffer.from('UUUUUUUUUU,1\n$ROBOT,1,2*00\n'.repeat(50)))).toBeUndefined()
  const random = new Random(2)
  for (let trial = 0; trial < 200; trial++)
    expect(recognisePreset(Uint8Array.from({ length: 600 }, () => random.below(256)))).toBeUndefined()
})

test.skipIf(NO_CAPTURE)('the real lidar is recognised', () => {
  expect(recognisePreset(readFileSync(LIDAR_CAPTURE).subarray(1000, 1300))).toBe('ld19')
})
