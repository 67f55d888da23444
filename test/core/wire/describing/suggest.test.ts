import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { Random } from '../../../../core/random'
import { checkDraft, NO_DESCRIPTION } from '../../../../core/wire/describing/draft'
import { describeOutline, withOutline } from '../../../../core/wire/describing/fit-fields'
import { previewFrames } from '../../../../core/wire/describing/preview-frames'
import { suggestOutline } from '../../../../core/wire/describing/suggest/suggest-frame'
import { frameOf } from '../../../../core/wire/description/device'
import { hexText } from '../../../../core/wire/description/values'
import {
  CHECKS,
  cobs,
  CREATE,
  heard,
  hex,
  LIDAR_CAPTURE,
  NO_CAPTURE,
  payloads,
  repeated,
  slip,
  WITMOTION,
} from './streams'

function decodedBy(outline, bytes, frame = frameOf({})) {
  const { device, fault } = checkDraft({ ...NO_DESCRIPTION, frame: withOutline(frame, outline) })
  expect(fault).toBeUndefined()
  return previewFrames(device, heard(bytes))
}

function generatedFormat(seed) {
  const random = new Random(seed)
  const shape = random.pick(['fixed', 'fixed', 'length', 'kinds', 'cobs', 'slip'])
  const encoding = shape === 'cobs' || shape === 'slip' ? shape : 'plain'
  const sync = encoding === 'plain' ? hex(random.pick(['AA 55', 'A5', '7E', 'B5 62', 'FF FF', '24 4D'])) : []
  const type = random.pick([...Object.keys(CHECKS), undefined])
  const byteOrder = random.pick(['little', 'big'])
  // After sync bytes that add up to -1, a negated sum is the same as an inverted one that covers them.
  const from = type === 'negated-sum8' ? 0 : random.pick([0, sync.length])
  const kinds = (shape === 'kinds' ? [2, 5, 9] : [2 + random.below(12)]).map((count) => payloads(random, count))
  const extra = random.pick([0, 1])
  const frame = () => {
    const kind = random.below(kinds.length)
    const payload = kinds[kind]()
    const header = { length: [payload.length], kinds: [kind + 1, payload.length + extra] }[shape] ?? []
    const bytes = [...sync, ...header, ...payload]
    const [size, compute] = CHECKS[type] ?? [0, () => 0]
    const value = compute(bytes.slice(from))
    const check = Array.from({ length: size }, (_, index) => (value >>> (8 * index)) & 255)
    bytes.push(...(byteOrder === 'big' ? check.reverse() : check))
    return { cobs, slip }[shape]?.(bytes) ?? bytes
  }
  const stream = (count) => Array.from({ length: count }, frame).flat()
  return { random, shape, encoding, sync, type, byteOrder, from, stream }
}

test('what is suggested from a cut and damaged stream decodes the frames that follow @slow', () => {
  for (let seed = 0; seed < 80; seed++) {
    const { random, shape, encoding, sync, type, byteOrder, from, stream } = generatedFormat(seed)
    const sample = stream(200).slice(random.below(9))
    if (seed % 2) sample.splice(random.below(sample.length), 3)
    const outline = suggestOutline(Uint8Array.from(sample))
    const title = `seed ${seed}: ${shape} ${hexText(sync)} ${type} ${from} gave ${JSON.stringify(outline)}`
    expect.soft([outline.encoding, outline.checksum?.type], title).toEqual([encoding, type])
    // Without a checksum, a reading that stands still beside the sync cannot be told from it.
    if (type) expect.soft(outline.sync?.slice(0, 3 * sync.length - 1) ?? '', title).toBe(hexText(sync))
    if (CHECKS[type]?.[0] > 1) expect.soft(outline.checksum?.byteOrder, title).toBe(byteOrder)
    if (type && (shape === 'length' || shape === 'kinds'))
      expect
        .soft(
          outline.header.map(({ role }) => role),
          title,
        )
        .toContain('length')
    expect
      .soft(decodedBy(outline, Uint8Array.from(stream(100))).goodCount, title)
      .toBeGreaterThanOrEqual(type ? 100 : 98)
  }
})

test.skipIf(NO_CAPTURE)('the real lidar’s own CRC is found', () => {
  const bytes = new Uint8Array(readFileSync(LIDAR_CAPTURE))
  const outline = suggestOutline(bytes.subarray(5, 32_000))
  expect(outline.checksum).toEqual({ type: 'crc', bits: 8, polynomial: 0x4d, from: 0 })
  // Its second byte, 2C, happens to be the size of the payload.
  expect(describeOutline(outline)).toBe(
    'Found the sync bytes 54, a length field, 44 bytes of payload and a CRC of 8 bits.',
  )
  expect(decodedBy(outline, bytes).goodCount).toBe(971)
})

test('the makers’ frames are outlined once their readings change', () => {
  const varied = (frame, at, step, sign) =>
    frame.with(at, (frame[at] + step) & 255).with(-1, (frame.at(-1) + sign * step) & 255)
  const steps = Array.from({ length: 40 }, (_, index) => (index * index) % 23)
  const imu = steps.flatMap((step) => [0, 11, 22].flatMap((at) => varied(WITMOTION.slice(at, at + 11), 2, step, 1)))
  expect(describeOutline(suggestOutline(Uint8Array.from(imu)))).toBe(
    'Found the sync bytes 55, 3 frame kinds, 8 bytes of payload and the checksum sum8.',
  )
  const create = steps.flatMap((step) => varied(CREATE, 14, step, -1))
  expect(describeOutline(suggestOutline(Uint8Array.from(create)))).toBe(
    'Found the sync bytes 13, a length field, 16 bytes of payload and the checksum negated-sum8.',
  )
})

test('a line end after the checksum ends the frame', () => {
  const next = payloads(new Random(1), 3)
  const frames = Array.from({ length: 50 }, next).flatMap((bytes) => [0xaa, ...bytes, CHECKS.xor8[1](bytes), 13, 10])
  expect(suggestOutline(Uint8Array.from(frames))).toMatchObject({ sync: 'AA', end: '0D 0A', checksum: { from: 1 } })
})

test('no checksum is claimed for frames that never change, and no frame for noise or text', () => {
  expect(describeOutline(suggestOutline(repeated(hex('AA BB 04 C1 00 DA FF 9A'), 50)))).toMatch(
    /sync bytes AA BB.*No checksum/,
  )
  const random = new Random(3)
  expect(() => suggestOutline(Uint8Array.from({ length: 32_768 }, () => random.below(256)))).toThrow(
    'No repeating frame',
  )
  expect(() => suggestOutline(new Uint8Array(32_768))).toThrow('No repeating frame')
  expect(() => suggestOutline(Buffer.from('1,2\r\n'.repeat(99)))).toThrow('lines of text')
  expect(() => suggestOutline(new Uint8Array())).toThrow('No bytes')
})

test('named fields are kept, without those that turn out to be the sync and the checksum', () => {
  const outline = {
    encoding: 'plain',
    sync: 'AA',
    header: [],
    checksum: { type: 'sum8', from: 0 },
    payloads: [{ byteCount: 2 }],
  }
  const x = { name: 'x', type: 'i16' }
  expect(withOutline(frameOf({ fields: [x] }), outline).fields).toEqual([x])
  const whole = [{ name: 'start', type: 'u8' }, x, { name: 'sum', type: 'u8' }]
  expect(withOutline(frameOf({ fields: whole }), outline).fields).toEqual([x])
})
