import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { ramBytesOf } from '../../core/concepts/export/ram'
import { caseOf, gaitRecording, learnGaits } from '../core/concepts/export/gaits'
import { runCli } from '../support/cli'
import { laneAnswers } from '../support/exported-code'
import { scratchFolder } from '../support/lab'
import { sessionOf } from '../support/streams'
import { tableSession } from '../support/table-session'
import { runOnUno, UNO_RAM_BYTES } from './emulated-detector'
import { NO_AVR } from './sketch'

const POSTURES = '../shared/data/signals/postures'
const TIMEOUT_MS = 120_000
/** What docs/reference/concept-export.md tells a program to leave for the stack. */
const STACK_BYTES = 200

const shareAlike = (one, other) => one.filter((answer, row) => answer === other[row]).length / other.length

it(
  'follows a real person on an Uno as the lane does, in the RAM that was budgeted (skipped without ../shared/data) @slow',
  { timeout: TIMEOUT_MS },
  async ({ skip }) => {
    if (NO_AVR) skip(NO_AVR)
    if (!existsSync(POSTURES) && !process.env.CI) skip()
    const [lab, path] = ['postures.oakling', 'kind.json'].map((name) => join(scratchFolder(), name))
    await runCli(['import', lab, `${POSTURES}/train-1.csv`, '--label', 'kind'])
    const settings = ['ramBytes=1200', 'measures=8', 'kind=measures', 'windowS=2'].flatMap((each) => ['--set', each])
    expect((await runCli(['learn', lab, '--label', 'kind', '--out', path, ...settings])).status).toBe(0)
    const concept = JSON.parse(readFileSync(path, 'utf8'))
    const { timesS, values } = await tableSession(`${POSTURES}/test-7.csv`)
    const rows = timesS.slice(0, 2000).map((timeS, row) => ({
      timeS,
      cells: new Map(Object.entries(values).map(([name, column]) => [name, column[row]])),
    }))
    const expected = laneAnswers(concept, sessionOf('test', timesS, values)).slice(0, rows.length)

    const uno = runOnUno(concept, rows)
    expect(new Set(expected).size).toBeGreaterThan(3)
    expect(shareAlike(uno.answers, expected)).toBeGreaterThan(0.99)
    expect(uno.ramBytes).toBeLessThanOrEqual(1200)
    expect(uno.stackBytes).toBeLessThan(STACK_BYTES)
    expect(uno.busyS).toBeLessThan(rows.at(-1).timeS - rows[0].timeS)
    const { stdout, stderr } = await runCli(['convert', path, '--format', 'c'])
    expect(stderr).toContain(`keeps ${uno.ramBytes.toLocaleString('en-US')} bytes`)
    expect(stdout.slice(0, 300)).toContain(stderr)
  },
)

it('fits summaries of 200 rows a second in half of an Uno', { timeout: TIMEOUT_MS }, ({ skip }) => {
  if (NO_AVR) skip(NO_AVR)
  const concept = learnGaits('limp', 200, { positive: 'limp', choices: { kind: 'summaries', summaries: ['spread'] } })
  const { rows, answers } = caseOf(concept, gaitRecording(2, ['walk', 'limp'], 200, true))
  const uno = runOnUno(concept, rows)
  expect(uno.ramBytes).toBe(ramBytesOf(concept))
  expect(uno.ramBytes).toBeLessThanOrEqual(UNO_RAM_BYTES / 2)
  expect(uno.stackBytes).toBeLessThan(STACK_BYTES)
  expect(new Set(uno.answers)).toEqual(new Set(['', 'positive', 'negative']))
  expect(shareAlike(uno.answers, answers)).toBeGreaterThan(0.99)
})

it.for([
  ['summaries', { kind: 'summaries', summaries: ['spread'] }],
  ['resampled measures', { kind: 'measures' }],
])(
  '%s answer as the lane does after 49 days, and across the wrap of millis() @slow',
  { timeout: TIMEOUT_MS },
  ([, choices], { skip }) => {
    if (NO_AVR) skip(NO_AVR)
    const concept = learnGaits('limp', 20, { positive: 'limp', choices })
    const { rows, answers } = caseOf(concept, gaitRecording(2, ['walk', 'limp', 'walk'], 20, true))
    const uno = runOnUno(concept, rows, 2 ** 32 - Math.round(500 * rows.at(-1).timeS))
    expect(rows.at(-1).timeS).toBeGreaterThan(8)
    expect(uno.ramBytes).toBe(ramBytesOf(concept))
    expect(new Set(uno.answers)).toEqual(new Set(['', 'positive', 'negative']))
    expect(shareAlike(uno.answers, answers)).toBeGreaterThan(0.99)
  },
)
