import { describe, expect, test } from 'vitest'
import { LineCodec } from '../../../../core/wire/lines/line-codec'
import { decode, gather } from '../decode'

describe('two sensors', () => {
  test.each([
    ['Accel X: 1, Y: 2\nGyro X: 3, Y: 4\n', { 'Accel X': 1, 'Accel Y': 2 }, { 'Gyro X': 3, 'Gyro Y': 4 }],
    ['AccX=1 Y=2\nGyroX=3 Y=4\n', { AccX: 1, 'Acc Y': 2 }, { GyroX: 3, 'Gyro Y': 4 }],
    ['left: v=1 t=5\nright: v=2 t=5\n', { 'left v': 1, t: 5 }, { 'right v': 2, t: 5 }],
    ['I (7) a: v=1\nI (7) b: v=2\n', { 'a v': 1, board_ms: 7 }, { 'b v': 2, board_ms: 7 }],
    ['Accelerometer:\n X = 1\n\nGyroscope (dps):\n X = 2\n', { 'Accelerometer X': 1 }, { 'Gyroscope X': 2 }],
  ])('are kept apart in %j', (turn, one, other) => {
    const { rows, decoder } = decode(turn.repeat(3))
    expect(rows).toEqual([one, other, one, other, one, other])
    expect(decode(turn, JSON.parse(JSON.stringify(decoder.handOver(1).decoding))).rows).toEqual([one, other])
  })

  test('one that joins later leaves the first its names', () => {
    expect(decode('a: v=1\na: v=2\nb: v=3\na: v=4\nb: v=5\n').rows).toEqual([
      { v: 1 },
      { v: 2 },
      { 'b v': 3 },
      { v: 4 },
      { 'b v': 5 },
    ])
  })

  test('messages that end in a colon part nothing', () => {
    expect(decode('Data:\nv:1\nv:2\nWarning:\nv:3\n').rows).toEqual([{ v: 1 }, { v: 2 }, { v: 3 }])
  })
})

describe('a banner', () => {
  const run = (count) => 'v:1\n'.repeat(count)
  const names = ({ channels }) => channels.map(({ name }) => name)

  test('is no data after a replug, though its numbers change', () => {
    const decoder = new LineCodec()
    for (const boot of [1, 2, 3]) {
      decoder.push(Buffer.from(`Sensors found: 3\nI (9) app: offset=${boot}\n${run(2)}`), 10 * boot)
      decoder.reopen(10 * boot + 1, 10 * boot + 2)
    }
    expect(gather([decoder.finish()]).rows).toEqual(Array(6).fill({ v: 1 }))
  })

  test('is no data after a reset', () => {
    expect(names(decode([9, 20, 5].map((count) => `Sensors found: 3\n${run(count)}`).join('')))).toEqual(['v'])
    expect(names(decode([1, 2].map((n) => `rst:0x1 (POWERON)\nFree heap: ${n}\n${run(2)}`).join('')))).toEqual(['v'])
  })

  test('in a sketch’s own words shows a reset, though its numbers change', () => {
    const boots = [12, 15, 11].map((offset) => `Rover is starting\nGyro offset: ${offset}\n${run(4)}`)
    expect(decode(boots.join('')).rows).toEqual(Array(12).fill({ v: 1 }))
  })

  test.each([
    'Boots: #',
    'Boot count: #',
    'bootCount=#',
    'boot_number: #',
    'Boot #',
    'Boot number #',
    'Reset reason: #',
  ])('%s is no data before the greeting, or without one', (counter) => {
    for (const greeting of ['Rover is starting\n', '']) {
      const boots = [7, 8, 9].map((count) => `${counter.replace('#', count)}\n${greeting}${run(4)}`)
      expect(decode(boots.join('')).rows).toEqual(Array(12).fill({ v: 1 }))
    }
  })

  test('differs from a boot counter among readings, and from the number of a trial that starts', () => {
    expect(decode('boots:7 v:1\nboots:8 v:2\n').rows).toEqual([
      { boots: 7, v: 1 },
      { boots: 8, v: 2 },
    ])
    const trials = [1, 2].map((trial) => `trial: ${trial}\nStarting\n${run(3)}`)
    expect(decode(trials.join('')).rows).toEqual([1, 2].flatMap((trial) => [{ trial }, ...Array(3).fill({ v: 1 })]))
  })

  test('differs from a message that opens each round of readings', () => {
    const rounds = [1, 2, 3].map((value) => `Starting a measurement\na: ${value}\nb: ${value}\n`)
    expect(decode(rounds.join('')).rows).toEqual([1, 2, 3].flatMap((value) => [{ a: value }, { b: value }]))
  })

  test('differs from a constant at the end of a loop', () => {
    expect(names(decode('a:1\nb:1\nc:1\nd:1\ne:1\n'.repeat(2)))).toEqual([...'abcde'])
  })

  test('differs from a slow constant, which comes at a steady pace and loses nothing', () => {
    const turn = [{ volts: 7 }, ...Array(5).fill({ v: 1 })]
    expect(decode(`volts:7\n${run(5)}`.repeat(3)).rows).toEqual([...turn, ...turn, ...turn])
  })
})

describe('an echo', () => {
  function talk(steps) {
    const decoder = new LineCodec()
    steps.forEach((step, at) => {
      if (step.startsWith('→')) decoder.pushSent(Buffer.from(step.slice(1)), 1 + at / 10)
      else decoder.push(Buffer.from(step), 1 + at / 10)
    })
    return gather([decoder.finish()]).rows
  }

  test.each([
    ['L:20,R:20\n', 'L:20,R:20\r\n'],
    ['20,20\n', '20,20\n'],
    ['M 20 20\n', '> M 20 20\n'],
    ['speed=5\n', 'Received: "speed=5"\n'],
    ['L=1 R=2\n', 'Setting L=1 R=2\n'],
    ['F', 'F'],
  ])('of %j as %j is no data', (sent, echo) => {
    const turn = [`→${sent}`, echo, '4,5,6\n']
    expect(talk(['1,2,3\n', ...turn, ...turn])).toEqual([
      { c1: 1, c2: 2, c3: 3 },
      ...Array(2).fill({ c1: 4, c2: 5, c3: 6 }),
    ])
  })

  test('shaped like the data counts only from a board that echoes, and only once', () => {
    expect(talk(['1,1\n', '→0,0\n', '0,0\n'])).toHaveLength(2)
    expect(talk(['→go\n', 'go\n', '1,1\n', '→0,0\n', '0,0\n', '0,0\n'])).toHaveLength(2)
  })
})

test.each([
  ['Temp: 23.5 \xb0C, Hum: 40 %', { Temp: 23.5, Hum: 40 }, ['°C', '%']],
  ['23.5\xb0C,45\xb0', { c1: 23.5, c2: 45 }, ['°C', '°']],
  ['\xffB: 3 \xb5T', { B: 3 }, ['µT']],
  ['Temp\xe9rature:2', { 'Temp\ufffdrature': 2 }, ['']],
  ['>t:2\xa7cm', { t: 2 }, ['cm']],
  ['X: 1, Y: 2, Z: 3 m/s^2', { X: 1, Y: 2, Z: 3 }, ['m/s^2', 'm/s^2', 'm/s^2']],
])('%j in Latin-1 keeps its numbers and units', (line, row, units) => {
  const { rows, channels, decoder } = decode([[Buffer.from(`${line}\n`.repeat(50), 'latin1'), 1]])
  expect(rows).toEqual(Array(50).fill(row))
  expect(channels.map(({ unit }) => unit)).toEqual(units)
  expect(decoder.counts.rejected).toBe(0)
})

test('a byte lost inside a number gives no other number', () => {
  expect(decode([[Buffer.from('1,2\n1\x002,3\n4\xff5,6\n', 'latin1'), 1]]).rows.map(({ c1 }) => c1)).toEqual([1])
})

test('a board that starts anew for each reading has channels, with every value', () => {
  const wakes = [0, 1, 2, 3, 4]
  const printed = (wake) => `rst:0x5 (DEEPSLEEP_RESET),boot:0x13\ntemp: ${20 + wake}\nhumidity: ${40 + wake}\n`
  const { rows } = decode(wakes.map((wake) => [printed(wake), 1 + 5 * wake]))
  expect(rows.flatMap(({ temp }) => temp ?? [])).toEqual([20, 21, 22, 23, 24])
  expect(rows.flatMap(({ humidity }) => humidity ?? [])).toEqual([40, 41, 42, 43, 44])
})
