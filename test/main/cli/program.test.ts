import { readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { OaklingError } from '../../../core/errors'
import { assignments, positiveInteger, positiveNumber, wholeNumber } from '../../../main/cli/options'
import { createProgram, runProgram } from '../../../main/cli/program'
import { version } from '../../../package.json'
import { runCli, spawnCli } from '../../support/cli'
import { scratchFile } from '../../support/scratch-file'

afterEach(() => void vi.restoreAllMocks())

async function runWith(action: () => void, args: string[]) {
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true)
  const program = createProgram()
  program.command('wait').option('--seconds <n>', '', positiveNumber).action(action)
  return { status: await runProgram(program, args), stderr: write.mock.calls.map(([text]) => text).join('') }
}

describe('exit status', () => {
  test('a failure exits 1 with its cause and remedy on one line', async () => {
    const fail = () => {
      throw new OaklingError('missing', 'There is no file "a\nb".', 'Check the path.')
    }
    const stderr = 'oakling: There is no file "a b". Check the path.\n'
    expect(await runWith(fail, ['wait'])).toEqual({ status: 1, stderr })
  })

  test.each([['wiat'], ['wait', '--seconds', '0'], ['wait', '--minutes'], ['wait', 'extra']])(
    'wrong usage exits 2 and runs nothing: %s %s',
    async (...args) => {
      const action = vi.fn()
      expect(await runWith(action, args)).toMatchObject({ status: 2, stderr: expect.stringContaining('error:') })
      expect(action).not.toHaveBeenCalled()
    },
  )

  test('the built command prints its version and exits 0', async () => {
    expect(await runCli(['--version'])).toMatchObject({ status: 0, stdout: `${version}\n`, stderr: '' })
  })

  test('a closed pipe is no failure', async () => {
    const { child, finished } = spawnCli(['--help'])
    child.stdout.destroy()
    expect(await finished).toMatchObject({ status: 0, stderr: '' })
  })
})

test('--help lists every command once, under a task, in 80 columns', async () => {
  const { stdout } = await runCli(['--help'])
  const commands = readdirSync('main/cli/commands').map((file) => file.replace(/\.ts$/, ''))
  expect(stdout.match(/(?<=^ {2})[a-z]+/gm).sort()).toEqual([...commands, 'help'].sort())
  expect(stdout).toMatch(/^Record a robot or a sensor:\n {2}ports /m)
  expect(stdout.split('\n').filter((line) => line.length > 80)).toEqual([])
})

describe('option parsers', () => {
  test('take numbers in their range', () => {
    expect([positiveNumber('0.5'), positiveInteger('115200'), wholeNumber('0')]).toEqual([0.5, 115200, 0])
  })

  test.each(['', ' ', '-1', '5s', '1,5', 'Infinity', 'NaN'])('refuse "%s"', (text) => {
    for (const parse of [positiveNumber, positiveInteger, wholeNumber]) expect(() => parse(text)).toThrow('Expected')
  })

  test('gather assignments', () => {
    expect([...assignments('a=3', assignments('__proto__=x=y', assignments('a=1')))]).toEqual([
      ['a', '3'],
      ['__proto__', 'x=y'],
    ])
    expect(() => assignments('=1')).toThrow('NAME=VALUE')
  })
})

test('no command writes over its own input, under any name, or over a lab @slow', async () => {
  const table = scratchFile('a,kind\n1,x\n2,x\n8,y\n9,y\n')
  const [concept, link, lab] = ['n.json', 'link.h', 'lab.db'].map((name) => join(dirname(table), name))
  await runCli(['learn', table, '--label', 'kind', '--out', concept])
  await runCli(['import', lab, table])
  symlinkSync(concept, link)
  const before = [table, concept, lab].map((path) => readFileSync(path))
  for (const args of [
    ['convert', concept, '--format', 'c', '--out', concept],
    ['convert', concept, '--format', 'c', '--out', link],
    ['convert', concept, '--format', 'c', '--out', lab],
    ['learn', table, '--label', 'kind', '--out', table],
  ]) {
    expect(await runCli(args)).toMatchObject({ status: 1, stderr: expect.stringMatching(/overwrite/) })
  }
  expect([table, concept, lab].map((path) => readFileSync(path))).toEqual(before)
})
