import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { proposalsAmong } from '../../../../core/concepts/lanes/proposer'
import { conceptsHoldingNow } from '../../../../main/concepts/lanes/live-lanes'
import { learnLabel } from '../../../../main/concepts/learn-label'
import { predictTable } from '../../../../main/concepts/predict-table'
import { tableDataset } from '../../../../main/concepts/tables'
import { LiveBuffer } from '../../../../main/sessions/live-buffer'
import { readTable } from '../../../../main/tables/read-table'
import { conceptNamed } from '../../../../main/worlds/robot/named-concepts'
import { laneSpans, withoutClashes } from '../../../../renderer/concepts/lanes/lane-spans'
import { addSession, batchOf, openLab, scratchFolder } from '../../../support/lab'
import { scratchFile } from '../../../support/scratch-file'
import { startWorkbench } from '../../../support/workbench'

/** Near for the first 10 s of every 20. */
const frontAt = (timeS) => (timeS % 20 < 10 ? 10 : 90)
const drive = (times) => batchOf(times, { front: times.map(frontAt) })
const timesTo = (endS, rateHz = 1) => Array.from({ length: endS * rateHz }, (_, row) => row / rateHz)

async function taughtLab() {
  const lab = await openLab(join(scratchFolder(), 'near.oakling'))
  const labels = timesTo(12).map((index) => {
    const polarity = index % 2 === 0 ? 'positive' : 'negative'
    return { name: 'Near', polarity, startS: index * 10, endS: index * 10 + 9, author: 'generated' }
  })
  await addSession(lab, 'Taught', [drive(timesTo(120))], labels)
  const choices = { kind: 'summaries', summaries: ['max'], channels: null, windowS: 4 }
  return { lab, concept: await learnLabel(lab, { name: 'Near', choices }) }
}

test('a concept lights up stored sessions of any length, and proposes labels where there are none @slow', async () => {
  const { lab } = await taughtLab()
  const short = await addSession(lab, 'Short', [drive(timesTo(40))])
  const long = await addSession(lab, 'Long', [drive(timesTo(40, 4000))])
  const blind = await addSession(lab, 'Blind', [batchOf([0], { light: [1] })])
  await addSession(lab, 'Deaf', [batchOf([0], { light: [1] })])
  await lab.close()
  const { call, close } = await startWorkbench(scratchFolder(), lab.path)
  onTestFinished(close)
  const [{ id: conceptId }] = await call('concepts.list')
  const lane = (sessionId) => call('lanes.get', { conceptId, sessionId, fromS: 0, toS: 40, widthPx: 400 })
  for (const sessionId of [short, long]) {
    const spans = laneSpans((await lane(sessionId)).traces).map(({ state, fromS }) => `${Math.round(fromS)} ${state}`)
    expect(spans).toEqual(['0 holds', '8 does not hold', '22 holds', '28 does not hold'])
  }
  expect(await lane(blind)).toEqual({ refusal: 'This session lacks "front".' })

  await call('sessions.delete', { id: long })
  const { proposals, notes } = await call('proposals.find', { conceptId })
  expect(notes).toEqual(['Left out 2 sessions with other channels.', 'The session "Deaf" lacks "front".'])
  const spans = proposals.map(({ sessionId, startS, endS }) => sessionId === short && `${startS}-${endS}`)
  expect(spans.sort()).toEqual(['0-7', '22-27'])
  expect(await call('proposals.find', { conceptId, sessionIds: [short] })).toEqual({ proposals, notes: [] })
  expect((await call('proposals.find', { conceptId, sessionIds: [blind] })).proposals).toEqual([])
  const label = await call('proposals.keep', { conceptId, ...proposals[0], polarity: 'positive' })
  expect(label).toMatchObject({ name: 'Near', author: 'the concept Near, version 1' })
  expect((await call('proposals.find', { conceptId })).proposals).toHaveLength(1)
})

test('the live stream follows a timed table after the delay that it states', async () => {
  const { concept } = await taughtLab()
  const live = new LiveBuffer()
  const holdsNow = () => conceptsHoldingNow(live, [{ id: 'near', concept }]).get('Near')
  const states = timesTo(28).map((timeS) => (live.append(drive([timeS])), holdsNow()))
  const runsOf = (...counts) => counts.flatMap((count, run) => Array(count).fill([null, true, false, true][run]))
  expect(concept.steadyS).toBe(2)
  expect(states).toEqual(runsOf(4, 8, 14, 2))
  live.append({ ...drive([28]), events: [{ kind: 'reboot', timeS: 28, text: '', count: 1 }] })
  expect(holdsNow()).toBeNull()
  live.reset()
  live.append(drive(timesTo(5)))
  expect(holdsNow()).toBe(true)

  const tableOf = (lines) => readTable(scratchFile(lines.join('\n')))
  const timed = await tableOf(['time,front', ...timesTo(26).map((timeS) => `${timeS},${frontAt(timeS)}`)])
  const { classes, guessedRows } = await predictTable(concept, timed)
  expect(classes.map((name, row) => (guessedRows.includes(row) ? null : name === 'positive'))).toEqual(
    runsOf(4, 6, 14, 2),
  )
  expect((await predictTable(concept, await tableOf(['front.max,b', '10,0', '90,0']))).classes).toEqual([
    'positive',
    'negative',
  ])
  await expect(async () => predictTable(concept, await tableOf(['front,b', '1,2']))).rejects.toThrow('no column "time"')
})

test('each class of a set is a fact of its own, and one holds at a time', async () => {
  const lab = await openLab()
  const labels = timesTo(12).map((index) => {
    const name = index % 2 === 0 ? 'Near' : 'Far'
    return {
      name,
      classSet: 'wall',
      polarity: 'positive',
      startS: index * 10,
      endS: index * 10 + 9,
      author: 'generated',
    }
  })
  await addSession(lab, 'Taught', [drive(timesTo(120))], labels)
  await learnLabel(lab, { name: 'wall' })
  const concepts = await lab.read('concepts.list')
  expect(() => conceptNamed(concepts, 'wall')).toThrow('is a class set')
  const live = new LiveBuffer()
  const holdingAt = (timeS) => (
    live.append(drive([timeS])),
    Object.fromEntries(conceptsHoldingNow(live, [conceptNamed(concepts, 'Far')]))
  )
  expect([0, 10].map(holdingAt)).toEqual([
    { Near: true, Far: false },
    { Near: false, Far: true },
  ])
})

test('two names of a set that were learned apart are never lit at once', () => {
  const lit = (fromS, toS) => ({ state: 'holds', classIndex: 0, fromS, toS })
  const spans = withoutClashes([lit(0, 10)], [lit(4, 6), { ...lit(6, 8), state: 'does not hold' }, lit(8, 12)])
  expect(spans.map(({ state, toS }) => `${state} to ${toS}`)).toEqual([
    'holds to 4',
    'unknown to 6',
    'holds to 8',
    'unknown to 10',
  ])
})

test('a proposal stops at the labels beside it', () => {
  const concept = { name: 'Near', classes: [{ name: 'positive' }, { name: 'negative' }], otherwise: 'negative' }
  const runs = [0, 20, 40].map((startS) => ({ classIndex: 0, startS, endS: startS + 10, confidence: 1 }))
  const labels = [
    [0, 2],
    [9, 26],
    [45, 45],
  ].map(([startS, endS]) => ({ startS, endS }))
  expect(proposalsAmong(concept, runs, labels)).toEqual([{ name: 'Near', startS: 2, endS: 9, confidence: 1 }])
})

test("a table's words are inputs, and its names are not", async () => {
  const rows = ['sun', 'rain', '?', 'sun', 'none', 'sun', 'rain', 'rain'].map(
    (sky, row) => `day ${row},${sky},${row % 2}`,
  )
  const { recipe, columns, notes } = tableDataset(
    await readTable(scratchFile(['day,sky,play', ...rows].join('\n'))),
    'play',
  )
  expect(recipe.inputs.map(({ name }) => name)).toEqual(['sky=none', 'sky=rain', 'sky=sun'])
  expect([...columns[2]]).toEqual([1, 0, NaN, 1, 0, 1, 0, 0])
  expect(notes.join()).toContain('Left out "day"')
})

test("a channel's role and unit can be set and undone", async () => {
  const lab = await openLab()
  const sessionId = await addSession(lab, 'Run', [batchOf([0], { motor: [1] })])
  const channel = async () => (await lab.read('sessions.get', sessionId)).channels[0]
  await lab.write('sessions.updateChannel', { sessionId, channel: 'motor', role: 'actuator' })
  await lab.write('sessions.updateChannel', { sessionId, channel: 'motor', unit: 'cm/s' })
  expect(await channel()).toMatchObject({ role: 'actuator', unit: 'cm/s' })
  expect(await lab.write('history.step', 'undo')).toBe('Change the unit of motor')
  expect(await channel()).toMatchObject({ role: 'actuator', unit: '' })
})

test('events of one class on each side of a gap are drawn apart', () => {
  const timesS = Float64Array.of(0, 1, 5, 6)
  const lit = { first: [1, 1, 1, 1], max: [1, 1, 1, 1], hasInvalid: [0, 0, 0, 0] }
  const spans = laneSpans({ startsS: timesS, endsS: timesS, envelopes: [lit] }, [
    { kind: 'gap', timeS: 1, durationS: 4 },
  ])
  expect(spans.map(({ fromS, toS }) => [fromS, toS])).toEqual([
    [0, 1],
    [5, 6],
  ])
})
