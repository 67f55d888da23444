import { join } from 'node:path'
import { parse } from 'csv-parse/sync'
import { expect, test } from 'vitest'
import { Random } from '../../../core/random'
import { learnLabel } from '../../../main/concepts/learn-label'
import { detectInTable } from '../../../main/concepts/predict-table'
import { readTable } from '../../../main/tables/read-table'
import { runCli } from '../../support/cli'
import { addSession, batchOf, openLab, scratchFolder } from '../../support/lab'
import { scratchFile } from '../../support/scratch-file'

const STRETCH_S = 6
/** The floors differ only in how fast they shake the robot. Nothing is ever taught about `cliff`. */
const FLOORS = { carpet: [3, 1], tile: [7, 1], gravel: [12, 1], cliff: [0.7, 40] }

function drive(floors, { rateHz = 50, seed = 1, jitter = 0, lostShare = 0, isLabelled = true } = {}) {
  const random = new Random(seed)
  const rows = Array.from({ length: floors.length * STRETCH_S * rateHz }, (_, row) => {
    const timeS = (row + random.uniform(0, jitter)) / rateHz
    const floor = floors[Math.floor(timeS / STRETCH_S)]
    const [shakeHz, size] = FLOORS[floor]
    const az = size * (Math.sin(2 * Math.PI * shakeHz * timeS) + random.uniform(-0.6, 0.6))
    return [timeS.toFixed(4), random.uniform(0, 1) < lostShare ? '' : az.toFixed(3), ...(isLabelled ? [floor] : [])]
  })
  return scratchFile([isLabelled ? 'time,az,floor' : 'time,az', ...rows].join('\n'))
}

const rounded = (events) =>
  events.map(({ name, startS, endS }) => [name, ...[startS, endS].map((timeS) => Math.round(timeS / 2) * 2)].join(' '))

test('an imported class set finds each event once, also at another rate, and nothing in what is unlike it @slow', async () => {
  const [lab, path] = ['floors.oakling', 'floor.json'].map((name) => join(scratchFolder(), name))
  const orders = ['carpet tile gravel tile carpet gravel', 'gravel carpet tile carpet gravel tile']
  for (const [seed, order] of orders.entries())
    await runCli(['import', lab, drive(order.split(' '), { seed }), '--label', 'floor'])
  const { stdout } = await runCli(['learn', lab, '--label', 'floor', '--out', path])
  expect(stdout).toMatch(/Held-out accuracy: (9\d|100).* by cross-validation over whole sessions/)

  for (const changes of [{}, { rateHz: 120, jitter: 0.8, lostShare: 0.02 }]) {
    const fresh = drive(['tile', 'carpet', 'cliff', 'gravel'], { seed: 9, isLabelled: false, ...changes })
    const [header, ...events] = parse((await runCli(['detect', path, fresh])).stdout)
    expect(header).toEqual(['start', 'end', 'label', 'confidence'])
    expect(events.map(([, , name]) => name)).toEqual(['tile', 'carpet', 'gravel'])
    const offsetsS = events.flatMap(([start, end], at) => [start - [0, 6, 18][at], end - [6, 12, 24][at]])
    expect(Math.max(...offsetsS.map(Math.abs))).toBeLessThan(1)
    const intervals = scratchFile('start,end,note\n19,23,a\n1,5,b\n')
    expect((await runCli(['predict', path, fresh, '--intervals', intervals])).stdout).toBe('gravel\ntile\n')
  }
  const late = await runCli(['predict', path, drive(['tile']), '--intervals', scratchFile('start,end\n50,60\n')])
  expect(late).toMatchObject({ status: 1, stderr: expect.stringContaining('line 2 is outside the table') })
})

test('labels that say nothing about the signal get a rule that admits it @slow', async () => {
  const [lab, random] = [await openLab(), new Random(2)]
  const timesS = Array.from({ length: 4000 }, (_, row) => row / 20)
  const labels = Array.from({ length: 60 }, (_, at) => ({
    name: 'Luck',
    polarity: random.pick(['positive', 'negative']),
    startS: 3 * at,
    endS: 3 * at + 2,
    author: 'generated',
  }))
  await addSession(lab, 'Noise', [batchOf(timesS, { x: timesS.map(() => random.uniform(0, 1)) })], labels)
  const { stdout } = await runCli(['learn', lab.path, '--label', 'Luck'])
  expect(stdout).toContain('little better than guessing')
})

test('where each label is one command, each command is one event, whatever its length', async () => {
  const rowsOf = (commands) => commands.flatMap(([speed, seconds]) => Array(10 * seconds).fill(speed))
  const speeds = rowsOf([
    [0, 2],
    ...[80, 30, 90, 20, 70, 40, 85, 25].flatMap((speed) => [
      [speed, 4],
      [0, 2],
    ]),
  ])
  const labels = Array.from({ length: 8 }, (_, at) => ({
    name: 'Dash',
    polarity: at % 2 === 0 ? 'positive' : 'negative',
    startS: 2 + 6 * at,
    endS: 5.9 + 6 * at,
    author: 'generated',
  }))
  const lab = await openLab()
  const sessionId = await addSession(
    lab,
    'Run',
    [
      batchOf(
        speeds.map((_, row) => row / 10),
        { motor: speeds },
      ),
    ],
    labels,
  )
  await lab.write('sessions.updateChannel', { sessionId, channel: 'motor', role: 'actuator' })
  const concept = await learnLabel(lab, { name: 'Dash' })
  const fresh = rowsOf([
    [0, 2],
    [80, 2],
    [90, 12],
    [30, 4],
  ]).map((speed, row) => `${row / 10},${speed}`)
  const events = await detectInTable(concept, await readTable(scratchFile(['time,motor', ...fresh].join('\n'))))
  expect(rounded(events)).toEqual(['Dash 2 4', 'Dash 4 16'])
})
