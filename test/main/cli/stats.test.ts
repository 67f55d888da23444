import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { blocksOf } from '../../manual/pages'
import { runCli } from '../../support/cli'
import { addSession, batchOf, openLab, scratchFolder } from '../../support/lab'

const label = (name, startS, endS, author = 'one') => ({ name, polarity: 'positive', startS, endS, author })

/** Each session lasts 60 s. The speed is 5 for 20 s, and then 1. */
async function study() {
  const cwd = scratchFolder()
  const lab = await openLab(join(cwd, 'study.oakling'))
  const timesS = Array.from({ length: 61 }, (_, at) => at)
  const sessions = [
    ['first', 'saline', 'cm/s', [label('walk', 0, 19), label('groom', 30, 40), label('walk', 1, 25, 'two')]],
    ['second', '=caffeine', 'cm/s', [label('walk', 10, 29)]],
    ['unwatched', 'saline', 'm/s', []],
  ]
  for (const [name, drug, unit, labels] of sessions) {
    const batch = batchOf(timesS, { speed: timesS.map((timeS) => (timeS === 35 ? NaN : timeS < 20 ? 5 : 1)) })
    batch.channels[0].unit = unit
    const id = await addSession(lab, name, [batch], labels)
    await lab.write('sessions.update', { id, attributes: [['drug', drug]] })
  }
  const oakling = (line) => runCli(line.split(' '), { cwd })
  return { cwd, oakling }
}

test('stats counts a study, each event once', async () => {
  const { cwd, oakling } = await study()
  const [names, transitions] = await Promise.all([
    oakling('stats study.oakling --by-attribute drug --out names.csv --time-budget budget.svg --ethogram ethogram.svg'),
    oakling('stats study.oakling --transitions'),
  ])
  expect(names.stdout).toMatch(/^saline +walk +1 +1 +19 +19 +31.7% +0 +1 +1$/m)
  expect(names.stderr).toContain('"unwatched"')
  expect(readFileSync(join(cwd, 'names.csv'), 'utf8')).toContain(
    "\n'=caffeine,walk,1,1,19,19,0.316666666667,10,1,1,60\n",
  )
  expect(readFileSync(join(cwd, 'budget.svg'), 'utf8')).toContain('>16.7%<')
  expect(readFileSync(join(cwd, 'ethogram.svg'), 'utf8')).toContain('>first, drug: saline<')
  expect(transitions.stdout).toMatch(/walk +groom +1 +100%\n$/)

  const [coder, mistyped] = await Promise.all(
    ['--coder two --json', '--by-attribute Drug'].map((flags) => oakling(`stats study.oakling ${flags}`)),
  )
  expect(JSON.parse(coder.stdout)).toMatchObject({ names: [{ name: 'walk', totalS: 24, observedS: 60 }] })
  expect(mistyped).toMatchObject({ status: 1, stderr: expect.stringContaining('It has "drug".') })
})

test.skipIf(!process.env.OAKLING_PANDAS_PYTHON)('the guide’s five lines load a study into pandas', async () => {
  const { cwd, oakling } = await study()
  const [readings] = await Promise.all([
    oakling('export study.oakling --all --format parquet --out readings.parquet'),
    oakling('export study.oakling --all --format labels-parquet --out labels.parquet'),
  ])
  expect(readings.stderr).toContain('"speed", "speed_2"')
  const lines = blocksOf('docs/guides/script-it.md')
    .find(({ language }) => language === 'python')
    .text.trim()
    .split('\n')
  expect(lines).toHaveLength(5)
  const script = [
    ...lines.slice(0, -1),
    'print(study.query("time <= end_s").groupby(["drug", "name"])["speed"].mean(), readings.attrs["units"])',
    'print(len(readings), readings.speed.count(), labels.counted.sum())',
  ].join('\n')
  const printed = execFileSync(process.env.OAKLING_PANDAS_PYTHON, ['-c', script], { cwd, encoding: 'utf8' })
  expect(printed).toMatch(/=caffeine +walk +3.0\nsaline +groom +1.0\n +walk +5.0\n/)
  expect(printed).toContain("{'time': 's', 'speed': 'cm/s', 'speed_2': 'm/s'}\n183 120 3\n")
})
