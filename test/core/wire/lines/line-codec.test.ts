import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { INVALID, MAX_CHANNELS } from '../../../../core/signals/channel'
import { MAX_EVENTS_PER_S } from '../../../../core/wire/event-log'
import { LineCodec } from '../../../../core/wire/lines/line-codec'
import { encodeBoardMessage } from '../../../../core/wire/lines/protocol'
import { decode, gather, type Read } from '../decode'

const seed = 7

describe('forms', () => {
  test.each([
    ['12,34.5,-6', { c1: 12, c2: 34.5, c3: -6 }],
    ['12\t1e3\t', { c1: 12, c2: 1000 }],
    ['1;+2', { c1: 1, c2: 2 }],
    ['  1   .5', { c1: 1, c2: 0.5 }],
    ['(41.5, 2)', { c1: 41.5, c2: 2 }],
    ['1,,3', { c1: 1, c2: INVALID, c3: 3 }],
    ['1.6,0.4,Forward', { c1: 1.6, c2: 0.4, c3: 'Forward' }],
    ['left:12,right:34', { left: 12, right: 34 }],
    ['left: 5, right: 6', { left: 5, right: 6 }],
    ['left: 5 right : 6', { left: 5, right: 6 }],
    ['a=5cm b=6 cm c=7', { a: 5, b: 6, c: 7 }],
    ['12:00:01,5', { c1: '12:00:01', c2: 5 }],
    ['Humidity: 40 %\tTemperature: 23.5 *C', { Humidity: 40, Temperature: 23.5 }],
    ['Distance = 17 cm', { Distance: 17 }],
    ['Sensor 1: 1\tSensor 2: 2', { 'Sensor 1': 1, 'Sensor 2': 2 }],
    ['a:1,a:2', { a: 1, a_2: 2 }],
    ['state:idle,v:3', { state: 'idle', v: 3 }],
    ['a:inf,b:ovf,c:-nan,d:1e999', { a: INVALID, b: INVALID, c: INVALID, d: INVALID }],
    ['>sonar:10250:41.5§cm', { sonar: 41.5, board_ms: 10250 }],
    ['>mode:turning left|t', { mode: 'turning left' }],
    ['>at:3:4|xy', { 'at.x': 3, 'at.y': 4 }],
    ['{"t":10250,"imu":{"x":0.1},"on":true}', { t: 10250, 'imu.x': 0.1, on: 1 }],
    ['{"b":1,"0":2}', { b: 1, 0: 2 }],
    ['{"a":nan,"b":2,"c":"a nan"}', { a: INVALID, b: 2, c: 'a nan' }],
    [
      "{'a': None, 'on': True, 'v': (1, np.float64(2.5)), 's': \"it's\"}",
      { a: INVALID, on: 1, 'v.0': 1, 'v.1': 2.5, s: "it's" },
    ],
    ['Motor 1=1.5 Motor 2=11.5', { 'Motor 1': 1.5, 'Motor 2': 11.5 }],
    ['t=5 left speed = 3 rpm right speed = 4', { t: 5, 'left speed': 3, 'right speed': 4 }],
    ['Left\t1\tRight wheel\tnan\t', { Left: 1, 'Right wheel': INVALID }],
    ['L 1, R -2', { L: 1, R: -2 }],
    ['Forward\t1.6', { c1: 'Forward', c2: 1.6 }],
    ['a/g:\t1\t2\t3', { 'a/g.0': 1, 'a/g.1': 2, 'a/g.2': 3 }],
    ['gyro x,y,z : -3, -15, -7,', { 'gyro x': -3, 'gyro y': -15, 'gyro z': -7 }],
    ['IMU: x=1 y=2', { x: 1, y: 2 }],
    ['/*1,2,3*/', { c1: 1, c2: 2, c3: 3 }],
    ['$1.00 -2.50;', { c1: 1, c2: -2.5 }],
    ['/* 1,2 */', { c1: 1, c2: 2 }],
    ['[1200] a=1', { a: 1, board_ms: 1200 }],
    ['X: 1  Y: 2  Z: 3  m/s^2 ', { X: 1, Y: 2, Z: 3 }],
    ['<1,2>', { c1: 1, c2: 2 }],
    ['1,2;', { c1: 1, c2: 2 }],
    ['$IMU,1,2*4F', { c1: 'IMU', c2: 1, c3: 2 }],
    ['{a: 1, b: 2}', { a: 1, b: 2 }],
    ['\x021,2\x03', { c1: 1, c2: 2 }],
    ['\x00\x0010\x00,20\x00', { c1: 10, c2: 20 }],
    ["b'a:1\\tb:2\\r\\n'", { a: 1, b: 2 }],
    ["b'7'", { c1: 7 }],
    ['\x1b[0;32mI (100) imu: ax=1.5 ay=2\x1b[0m', { ax: 1.5, ay: 2, board_ms: 100 }],
    ['I (00:00:01.500) temp: 23.5', { temp: 23.5, board_ms: 1500 }],
    ['[   100][I][main.cpp:12] loop(): v=3', { v: 3, board_ms: 100 }],
    ['[00:00:01.234,567] <inf> app: v: 3', { v: 3, board_ms: 1234 }],
    ['[INFO] [2.5] [sonar]: range: 3', { range: 3, board_ms: 2500 }],
    ['{"version":2,"x":1}', { version: 2, x: 1 }],
    ['__proto__:1', JSON.parse('{"__proto__":1}')],
  ])('%s', (line, row) => {
    expect(decode(`${line}\n${line}\r\n${line}\r${line}\n`).rows).toEqual([row, row, row, row])
  })

  test('a line that fails the board’s XOR checksum is rejected, and another kind of checksum costs no line', () => {
    const lines = (checksumOf) =>
      Array.from({ length: 600 }, (_, at) => `${at},${at * 7}`).map(
        (body) => `$${body}*${(checksumOf(Buffer.from(body)) % 256).toString(16).padStart(2, '0')}\n`,
      )
    const sent = lines((bytes) => bytes.reduce((all, byte) => all ^ byte))
    const damaged = decode(sent.map((line, at) => (at % 10 === 9 ? line.replace(',', ',1') : line)).join(''))
    expect(damaged.rows).toHaveLength(540)
    expect(damaged.rows.filter(({ c1, c2 }) => c2 !== c1 * 7)).toEqual([])
    expect(damaged.events[0]).toMatchObject({ kind: 'rejected' })
    const summed = lines((bytes) => [...bytes].reduce((all, byte) => all + byte))
    expect(decode(summed.join('')).rows).toHaveLength(600)
  })

  test('a header names the columns and gives units', () => {
    const { rows, channels, offsets } = decode('left (cm),right\r\n12,34\r\nWarning, low battery\n5,6\n')
    expect(rows).toEqual([
      { left: 12, right: 34 },
      { left: 5, right: 6 },
    ])
    expect(channels.map(({ unit }) => unit)).toEqual(['cm', ''])
    expect(offsets).toEqual([17, 45])
  })

  test.each([
    'Found 3 sensors',
    'Status: ok',
    'Starting...',
    'load:0x3fff0000,len:1200',
    '{"a":1',
    'Step 1 of 10',
    'Firmware: 1.2',
    'mode:DIO, clock div:1',
    'ho 0 tail 12 room 4',
    'I (36) boot.esp32: SPI Speed : 40MHz',
    'E (9) imu: retries=2',
    'Error: code=5',
    '*** 3 sensors ***',
    'Time: 12,5',
  ])('%s is console text', (line) => {
    const { rows, events } = decode(`${line}\n${line}\n1\n${line}\n2\n`)
    expect(rows).toEqual([{ c1: 1 }, { c1: 2 }])
    expect(events.map(({ text }) => text)).toEqual([line, line, line])
  })

  test('beside Teleplot lines, the others are log', () => {
    expect(decode('>a:1\n>a:2\nb:1\nb:2\n').rows).toEqual([{ a: 1 }, { a: 2 }])
  })
})

describe('untidy streams', () => {
  test('an early first line is cut, unless it is a header that fits', () => {
    expect(decode([['3,4\n5,6\n', 0.05]]).rows).toEqual([{ c1: 5, c2: 6 }])
    expect(
      decode([
        ['ft', 0.05],
        [':9\nleft:5\nleft:6\n', 0.5],
      ]),
    ).toMatchObject({ rows: [{ left: 5 }, { left: 6 }], events: [] })
    expect(decode([['a,b\n5,6\n', 0.05]]).rows).toEqual([{ a: 5, b: 6 }])
    expect(decode([['3,4\n', 0.1]]).rows).toEqual([{ c1: 3, c2: 4 }])
  })

  test('boot noise and names seen once make no channel', () => {
    const { rows, decoder } = decode([
      [Uint8Array.of(0xff, 0xfe, 0, 10), 1],
      ['load:0x3fff0000,len:1200\n'.repeat(4) + 'version:3\nleft:5\nleft:6,lfet:1\n34\n', 1],
    ])
    expect(rows).toEqual([{ left: 5 }, { left: 6 }])
    expect(decoder.counts.rejected).toBe(1)
  })

  test('a slow board keeps its first samples, at their times and in the order first seen', () => {
    const { rows, timesS, channels } = decode([
      ['a:1,b:2\n', 1],
      ['b:3\n', 9],
      ['a:4\n', 10],
    ])
    expect(rows).toEqual([{ a: 1, b: 2 }, { b: 3 }, { a: 4 }])
    expect(timesS).toEqual([1, 9, 10])
    expect(channels.map(({ name }) => name)).toEqual(['a', 'b'])
  })

  test('a name confirmed after later rows have left keeps its first sample, with a note', () => {
    const { rows, events } = decode([
      ['a:1\na:2,volts:7\n', 1],
      ['a:3\n', 5],
      ['volts:6\n', 9],
    ])
    expect(rows).toEqual([{ a: 1 }, { a: 2 }, { a: 3 }, { volts: 7 }, { volts: 6 }])
    expect(events.at(-1)).toMatchObject({ kind: 'note', text: expect.stringContaining('8.0 s') })
  })

  test('a change of width is kept and noted', () => {
    const { rows, events } = decode('a,b,c\n1,2,3\n\n4,5\n6,7,8\n')
    expect(rows).toEqual([
      { a: 1, b: 2, c: 3 },
      { a: 4, b: 5 },
      { a: 6, b: 7, c: 8 },
    ])
    expect(events.filter(({ kind }) => kind === 'note')).toHaveLength(2)
  })

  test('the lines of one read are spread evenly', () => {
    const { timesS } = decode([
      ['0\n', 1],
      ['1\n2\n3\n4\n', 1.016],
    ])
    expect(timesS.map((timeS) => Math.round(timeS * 1000))).toEqual([1000, 1004, 1008, 1012, 1016])
  })

  test('an endless line is dropped and counted', () => {
    const { rows, decoder } = decode([...Array<Read>(160).fill(['7'.repeat(65_000), 1]), ['\n5\n', 2]])
    expect(rows).toEqual([{ c1: 5 }])
    expect(decoder.counts.rejected).toBe(1)
  })

  test('a line of 30,000 values and a word is passed over', () => {
    expect(decode(`${'1,'.repeat(30_000)}x\n5\n6\n`).rows).toEqual([{ c1: 5 }, { c1: 6 }])
  })

  test('channels and events are limited, and the surplus counted', () => {
    const names = Array.from({ length: 10_000 }, (_, index) => `n${index}:1\n`.repeat(2))
    const { channels, decoder, events } = decode(names.join('') + 'hello!\n'.repeat(500))
    expect(channels).toHaveLength(MAX_CHANNELS)
    expect(decoder.counts.dropped).toBe(9000)
    const printed = events.filter(({ kind }) => kind === 'console')
    expect(printed).toHaveLength(MAX_EVENTS_PER_S + 1)
    expect(printed.reduce((sum, { count }) => sum + count, 0)).toBe(500)
  })

  test('nothing but undecodable bytes suggests a wrong baud rate', () => {
    expect(decode([[new Uint8Array(300).fill(0xf8), 1]]).decoder.problem.code).toBe('wrong-baud')
    expect(
      decode([
        [new Uint8Array(300).fill(0xf8), 1],
        ['\n1\n', 2],
      ]).decoder.problem,
    ).toBeUndefined()
  })
})

describe('the protocol', () => {
  const board = encodeBoardMessage({
    kind: 'board',
    name: 'bot',
    channels: [{ name: 'v', unit: 'cm/s', role: 'actuator' }],
  })
  const sample = (sequence: number, boardMs: number) =>
    encodeBoardMessage({ kind: 'sample', sequence, boardMs, values: [sequence] })

  test('samples are spaced by the board clock through a wrap, also those before the announcement', () => {
    const { timesS, channels, events } = decode(
      sample(0, 2 ** 32 - 30) + board + sample(1, 2 ** 32 - 10) + sample(2, 30),
    )
    expect(timesS.map((timeS) => Math.round(timeS * 1000))).toEqual([940, 960, 1000])
    expect(channels[0]).toEqual({ name: 'v', kind: 'number', unit: 'cm/s', role: 'actuator' })
    expect(events).toEqual([])
  })

  test('damage, loss and a reboot are reported, and time keeps rising', () => {
    const damaged = sample(6, 90_020).replace('20', '21') + sample(7, 90_040).slice(4)
    const { rows, timesS, events } = decode([
      [board + sample(5, 90_000), 1],
      [damaged + sample(8, 90_060), 1.06],
      [sample(0, 15), 3],
    ])
    expect(rows.map(({ v }) => v)).toEqual([5, 8, 0])
    expect(timesS[2]).toBeCloseTo(3)
    expect(events.map(({ kind, count }) => `${kind} ${count}`)).toEqual([
      'rejected 1',
      'rejected 1',
      'dropped 2',
      'reboot 1',
    ])
  })
})

describe('properties', () => {
  const number = fc.oneof(
    fc.stringMatching(/^-?\d{1,10}(\.\d{1,12})?$/),
    fc.double({ noNaN: true, noDefaultInfinity: true }).map(String),
  )
  const line = fc.oneof(
    fc.array(number, { minLength: 1, maxLength: 3 }).map((numbers) => numbers.join(',')),
    fc.tuple(fc.constantFrom('a:', 'b = ', 'é:1,a:', 'w,'), number).map((parts) => parts.join('')),
    fc.constantFrom(
      'x,y',
      '',
      'p: v=1',
      'q: v=2',
      'S:',
      "b'1,2\\n'",
      '\x1b[0mI (5) i: a=1',
      'a:nan',
      '{"a":1}',
      's:idle,a:2',
    ),
    fc.string({ unit: 'binary', maxLength: 8 }),
  )
  const stream = fc
    .array(fc.tuple(line, fc.constantFrom('\n', '\r\n', '\r')), { size: 'medium' })
    .map((lines) => Buffer.from(lines.flat().join('')))

  test('numbers equal Number(text)', () => {
    const property = fc.property(fc.array(number, { minLength: 2, size: 'medium' }), (texts) => {
      expect(decode(texts.map((text) => `v:${text}\n`).join('')).rows).toEqual(
        texts.map((text) => ({ v: Number(text) })),
      )
    })
    fc.assert(property, { seed, numRuns: 60 })
  })

  test('splitting the bytes changes no value, and time never decreases', () => {
    const property = fc.property(stream, fc.infiniteStream(fc.integer({ min: 1, max: 20 })), (bytes, sizes) => {
      const reads: Read[] = []
      for (let at = 0; at < bytes.length;)
        reads.push([bytes.subarray(at, (at += sizes.next().value)), 1 + at / bytes.length])
      const whole = decode([[bytes, 1]])
      const split = decode(reads)
      expect([split.rows, split.offsets, split.channels]).toEqual([whole.rows, whole.offsets, whole.channels])
      expect(split.timesS).toEqual(split.timesS.toSorted((a, b) => a - b))
    })
    fc.assert(property, { seed, numRuns: 60 })
  })

  test('when the decoder is drained changes no row or time', () => {
    const property = fc.property(stream, (bytes) => {
      const reads = Array.from(bytes, (byte, at): Read => [Uint8Array.of(byte), 1 + at / 50])
      const decoder = new LineCodec()
      for (const [byte, timeS] of reads) decoder.push(Buffer.from(byte), timeS)
      const { rows, timesS } = gather([decoder.finish()])
      expect(decode(reads)).toMatchObject({ rows, timesS })
    })
    fc.assert(property, { seed, numRuns: 60 })
  })
})

test('a decoder that takes over keeps the names and the unfinished line', () => {
  const { decoding, unfinished } = decode('left,right\n1,2\n3,').decoder.handOver(1)
  const stored = JSON.parse(JSON.stringify(decoding))
  expect(
    decode(
      [
        [unfinished, 0],
        ['4\n', 0.01],
      ],
      stored,
    ).rows,
  ).toEqual([{ left: 3, right: 4 }])

  const cut = decode([['3,', 0.01]]).decoder.handOver(5)
  expect(
    decode(
      [
        [cut.unfinished, 0],
        ['4\n5,6\n', 1],
      ],
      cut.decoding,
    ).rows,
  ).toEqual([{ c1: 5, c2: 6 }])
})

test('asks a board for its channels twice a second, only between its first sample and its announcement', () => {
  const codec = new LineCodec()
  const askedAt = (...timesS) => timesS.filter((timeS) => codec.takeRequest(timeS))
  codec.push(Buffer.from('left:1\n'), 1)
  expect(askedAt(1)).toEqual([])
  codec.push(Buffer.from(encodeBoardMessage({ kind: 'sample', sequence: 0, boardMs: 0, values: [1] })), 2)
  expect(Buffer.from(codec.takeRequest(2)).toString()).toMatch(/^@hello,/)
  expect(askedAt(2.1, 2.5, 2.6)).toEqual([2.5])
  codec.push(Buffer.from(encodeBoardMessage({ kind: 'board', name: 'bot', channels: [] })), 3)
  expect(askedAt(4)).toEqual([])
})
