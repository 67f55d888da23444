import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { conceptToJson } from '../../../core/concepts/concept'
import { DEFAULT_CHOICES } from '../../../core/concepts/recipe'
import { conceptText } from '../../../core/concepts/rule'
import { Random } from '../../../core/random'
import { binary, input } from '../../../core/signals/formula'
import { learnLabel } from '../../../main/concepts/learn-label'
import { exportInstances } from '../../../main/files/formats/instances'
import { importFile } from '../../../main/files/import-file'
import { runCli } from '../../support/cli'
import { addSession, batchOf, openLab, scratchFolder } from '../../support/lab'
import { NO_RELEASED, RELEASED, releasedLabCopy } from '../../support/lab-contents'
import { turnLabel } from '../../support/turns-lab'

const NAME = 'Big Turn'
const gap = binary('-', input('a'), input('b'))
const current = async (lab) => (await lab.read('concepts.standings')).map(({ stored }) => stored)

/** Forty labels of two seconds. In the positives `a` is 1 above `b`, and in the others 1 below. */
async function labWithGaps() {
  const [lab, random] = [await openLab(), new Random(1)]
  const timesS = Array.from({ length: 800 }, (_, row) => row / 10)
  const levels = Array.from({ length: 40 }, () => random.uniform(-50, 50))
  const b = timesS.map((timeS) => levels[Math.floor(timeS / 2)])
  const a = b.map((level, row) => level + (Math.floor(row / 20) % 2 ? 1 : -1))
  const labels = levels.map((_, at) => turnLabel(2 * at, 2 * at + 1.85, at % 2))
  const batch = batchOf(timesS, { a, b, noise: timesS.map(() => random.normal()) })
  return { lab, sessionId: await addSession(lab, 'Run', [batch], labels) }
}

test('a change of unit, role or typed sensor shows on a concept that it bears on, until it is undone', async () => {
  const { lab, sessionId } = await labWithGaps()
  await learnLabel(lab, { name: NAME, choices: { ...DEFAULT_CHOICES, channels: ['a', 'b'] } })
  for (const [write, change, expected] of [
    ['sessions.updateChannel', { sessionId, channel: 'a', unit: 'cm' }, 'channels'],
    ['sessions.updateChannel', { sessionId, channel: 'b', role: 'actuator' }, 'channels'],
    ['sessions.updateChannel', { sessionId, channel: 'noise', unit: 'cm' }, null],
    ['sensors.save', { name: 'gap', formula: gap }, 'sensors'],
    ['sensors.save', { name: 'hiss', formula: input('noise') }, null],
  ] as const) {
    await lab.write(write, change)
    expect(await current(lab)).toMatchObject([{ otherChange: expected }])
    await lab.write('history.step', 'undo')
    expect(await current(lab)).toMatchObject([{ otherChange: null }])
  }
})

test.skipIf(NO_RELEASED)(`so it does on a concept of format 1 ${NO_RELEASED || ''}`, async () => {
  const lab = await openLab(releasedLabCopy())
  const [stored] = await current(lab)
  expect(stored.otherChange).toBeNull()
  const [{ sessionId }] = await lab.read('concepts.labels', stored)
  await lab.write('sessions.updateChannel', { sessionId, channel: stored.concept.recipe.inputs[0].channel, unit: 'ft' })
  expect(await current(lab)).toMatchObject([{ otherChange: 'channels' }])
})

test('a rule shows a typed sensor by its present name, and says what it is', async () => {
  const { lab } = await labWithGaps()
  await lab.write('sensors.save', { name: 'gap', formula: gap })
  const text = conceptText(await learnLabel(lab, { name: NAME }))
  expect(text).toMatch(/gap\.\w+ ≥/)
  expect(text).toMatch(/The derived sensor gap\.(\w+) is a\.\1 - b\.\1\./)
  await lab.write('sensors.save', { name: 'lead', formula: gap, formerName: 'gap' })
  const [{ concept, otherChange }] = await current(lab)
  expect([conceptText(concept), otherChange]).toEqual([text.replaceAll('gap.', 'lead.'), null])
})

test('labels that join a name with a concept leave that one in force', async () => {
  const { lab, sessionId } = await labWithGaps()
  const ids = (await lab.read('labels.list', { sessionId })).map(({ id }) => id)
  await lab.write('labels.rename', { ids: ids.slice(20), name: 'Lap' })
  for (const name of ['Lap', NAME]) await learnLabel(lab, { name })
  const [, lap] = await current(lab)
  await lab.write('labels.rename', { ids: ids.slice(0, 20), name: 'Lap' })
  expect(await current(lab)).toMatchObject([{ id: lap.id }])
  await lab.write('history.step', 'undo')
  expect(await current(lab)).toHaveLength(2)
})

test.each([
  ['moments', 'noise'],
  ['summaries', 'noise.spread'],
  ['points', 'noise.at33'],
  ['measures', 'kurtosis of noise'],
])('the instances of %s go out with the inputs that the rule does not read @slow', async (kind, unread) => {
  const { lab } = await labWithGaps()
  const { recipe } = await learnLabel(lab, { name: NAME, choices: { ...DEFAULT_CHOICES, kind } })
  const [[stored], path] = [await current(lab), join(scratchFolder(), 'i.arff')]
  const count = await exportInstances(lab, { name: NAME, format: 'arff', conceptId: stored.id }, path)
  expect(count).toBe((await lab.read('concepts.instances', stored)).places.length)
  const read = recipe.inputs.map(({ name }) => name)
  expect(read).not.toContain(unread)
  for (const name of [unread, ...read]) expect(readFileSync(path, 'utf8')).toContain(`@attribute '${name}' numeric`)
})

test('a concept file opens in a lab as it was, and the labels there do not replace it', async () => {
  const { lab, sessionId } = await labWithGaps()
  const [concept, path] = [await learnLabel(lab, { name: NAME }), join(scratchFolder(), 'turn.txt')]
  writeFileSync(path, `\ufeff${conceptToJson(concept).replaceAll('\n', '\r\n')}`)
  expect((await importFile(lab, path, {})).notes).toMatchObject([{ text: expect.stringContaining('under Versions') }])
  await lab.write('labels.add', { sessionId, labels: [turnLabel(0, 1, false)] })
  expect(await lab.read('concepts.standings')).toMatchObject([
    { need: 'nothing', stored: { version: 2, origin: 'imported', concept, labelsChanged: false } },
  ])
  writeFileSync(path, conceptToJson(concept).slice(0, 300))
  await expect(importFile(lab, path, {})).rejects.toThrow('is not a concept file: it is not JSON')
  for (let press = 0; press < 2; press++) await lab.write('history.step', 'undo')
  expect(await current(lab)).toMatchObject([{ version: 1, origin: 'learned' }])
})

test('oakling import takes concept files of format 1 @slow', async () => {
  const labPath = join(scratchFolder(), 'new.oakling')
  const paths = [join(import.meta.dirname, '../../fixtures/near-wall.concept.json'), join(RELEASED, 'big-turn.json')]
  for (const [at, path] of paths.filter(existsSync).entries()) {
    expect(await runCli(['import', labPath, path, '--name', `Rule ${at}`])).toMatchObject({
      status: 0,
      stdout: `Added the concept "Rule ${at}".\n`,
      stderr: expect.stringContaining('No session in this lab has all the channels that the concept needs'),
    })
  }
  const [{ concept }] = await current(await openLab(labPath))
  expect(concept).toMatchObject({ ...JSON.parse(readFileSync(paths[0], 'utf8')), name: 'Rule 0' })
})
