import { parse } from 'csv-parse/sync'
import { existsSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { estimateMean, mean } from '../../../core/statistics'
import { openForReading } from '../../../db/connection'
import { listMemories } from '../../../db/memories'
import { getNextPosition } from '../../../db/memory-log'
import { runCli, spawnCli } from '../../support/cli'
import { scratchFolder } from '../../support/lab'
import { scratchFile } from '../../support/scratch-file'
import { corridorCommand } from '../../support/world-program'

function study() {
  const folder = scratchFolder()
  const [lab, out] = [join(folder, 'study.oakling'), join(folder, 'trials.csv')]
  const args = (words, more) => ['train', lab, '--out', out, ...words.split(' '), ...more]
  return {
    lab,
    run: (words, ...more) => runCli(args(words, more)),
    start: (words, ...more) => spawnCli(args(words, more)),
    rows: () => parse(readFileSync(out), { columns: true }),
    memories(path = lab) {
      const db = openForReading(path)
      const memories = listMemories(db).map((memory) => ({ ...memory, steps: getNextPosition(db, memory.id) }))
      db.close()
      return memories
    },
  }
}

describe('oakling train', () => {
  it('stores every step, and repeats exactly from its seed, in one run or in two @slow', async () => {
    const [whole, halves] = [study(), study()]
    const { stdout, status } = await whole.run('--world kitchen --trials 30 --test-trials 9 --seed 4')
    expect(status).toBe(0)
    expect(stdout).toMatch(/Half-life +\d\d\.\d +\d/)
    const steps = whole.rows().reduce((sum, row) => sum + Number(row.steps), 0)
    expect(whole.memories()).toMatchObject([{ trialCount: 30, steps }])

    await halves.run('--world kitchen --trials 10 --test-trials 0 --seed 4')
    const { stderr } = await halves.run('--world kitchen --trials 20 --test-trials 9 --seed 4')
    expect(stderr).toContain('continuing after its 10 trials')
    expect(halves.rows()).toEqual(whole.rows().slice(10))
  })

  it('asks a program for exactly the trials given, for each seed', async () => {
    const { run, rows, memories } = study()
    const command = corridorCommand(`if (request.reset) console.error('test=' + request.test)`)
    const { stdout, stderr } = await run('--trials 3 --test-trials 2 --seeds 2 --world-command', command)
    const oneSeed = ['test=false', 'test=false', 'test=false', 'test=true', 'test=true']
    expect(stderr.match(/test=\w+/g)).toEqual([...oneSeed, ...oneSeed])
    expect(stdout).toContain(
      'Test trials: 2; share with need met 1.000 [no interval], mean steps 2.0 [no interval], mean return -2.000',
    )
    expect(stderr.match(/^Memory .*/gm)).toEqual([expect.stringMatching(/seed 1", and 1 more after it$/)])
    expect(stdout).toContain('[no interval]: every seed gave the same value')
    expect(
      rows()
        .map((row) => row.seed)
        .join(''),
    ).toBe('1111122222')
    expect(memories().map((memory) => memory.trialCount)).toEqual([3, 3])
  })

  it('compares conditions with new memories, the same on every run, and its CSV gives its table @slow', async () => {
    const { run, rows, memories, lab } = study()
    const figure = join(dirname(lab), 'trials.svg')
    const once = async () => {
      const { stdout } = await run('--world kitchen --vary trials=0,12 --seeds 3 --test-trials 9 --figure', figure)
      return { stdout, rows: rows(), svg: readFileSync(figure, 'utf8') }
    }
    const first = await once()
    expect(await once()).toEqual(first)
    expect(memories().map(({ trialCount }) => trialCount)).toEqual([0, 0, 0, 12, 12, 12, 0, 0, 0, 12, 12, 12])
    expect(first.svg).toContain('Half-life')

    const tests = first.rows.filter((row) => row.phase === 'test' && row.condition === 'trials=12')
    const cell = (column, digits) => {
      const means = ['1', '2', '3'].map((seed) =>
        mean(tests.filter((row) => row.seed === seed).map((row) => +row[column])),
      )
      const { mean: centre, interval } = estimateMean(means, [0, { success: 1, half_life: 1000 }[column] ?? Infinity])
      if (!interval) return `${centre.toFixed(digits)} [no interval]`
      return `${centre.toFixed(digits)} [${interval[0].toFixed(digits)}, ${interval[1].toFixed(digits)}]`
    }
    const last = first.stdout.split('\n').find((line) => line.startsWith('12 '))
    expect(last.split(/ {2,}/)).toEqual(['12', cell('success', 3), cell('states_examined', 1), cell('half_life', 1)])
  })

  it('leaves out the measures that a robot’s world cannot give, and says why', async () => {
    const { stdout } = await study().run('--world robot --trials 0 --test-trials 1 --max-steps 1')
    const [, table, notes] = stdout.split('\n\n')
    expect(table.split('\n').map((line) => line.trim().split(/ {2,}/))).toEqual([
      ['Test results', 'before this run', 'after this run'],
      ['Need met', '0.000', '0.000'],
      ['Steps to need', '120.0', '120.0'],
      ['worst test', '120.0', '120.0'],
      ['95th percentile', '120.0', '120.0'],
    ])
    expect(notes).toContain('Success is left out, because this world does not say what the fewest possible steps are.')
    expect(notes).toContain('Half-life is left out, because')
  })

  it('learns the kitchen from demonstrations alone', async () => {
    const { run, rows } = study()
    await run('--world kitchen --trials 0 --test-trials 9 --demonstrations examples/kitchen-demonstrations.txt')
    expect(rows().map((row) => row.satisfied)).toEqual(Array(18).fill('1'))
  })

  it('keeps what was learned when the world fails', async () => {
    const { run, rows, memories } = study()
    const { status, stderr } = await run('--world-command', corridorCommand(`if (count === 40) console.log('oops')`))
    expect([status, stderr]).toEqual([1, expect.stringContaining('not JSON: oops')])
    expect(rows().length).toBeGreaterThan(2)
    expect(memories()[0].steps).toBeGreaterThanOrEqual(38 - rows().length)
  })

  it('keeps what was learned on Ctrl-C', async () => {
    const { start, memories } = study()
    const running = start('--world-command', corridorCommand(`if (count === 40) return console.error('stalled')`))
    await running.waitForStderr(/stalled/)
    running.child.kill('SIGINT')
    expect((await running.finished).stderr).toContain('Stopped.')
    expect(memories()[0].trialCount).toBeGreaterThan(2)
  })

  it('stops at Ctrl-C during test trials, of which a built-in world gives no pause', async () => {
    const running = study().start('--world kitchen --trials 0 --test-trials 100000000')
    await running.waitForStderr(/Memory/)
    running.child.kill('SIGINT')
    expect(await running.finished).toMatchObject({ status: 1, stderr: expect.stringContaining('Stopped.') })
  })

  it.each([
    ['renamed', 'moved.oakling', (lab, path) => renameSync(lab, path)],
    ['deleted', 'study (rescued).oakling', (lab) => rmSync(lab)],
  ])('trains every seed into one lab when that is %s meanwhile @slow', async (_, name, displace) => {
    const { lab, start, memories } = study()
    const path = join(dirname(lab), name)
    const slowUntilMoved = `if (!require('fs').existsSync(${JSON.stringify(`${path}-lock`)}))
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50)`
    const running = start('--trials 100 --test-trials 0 --seeds 2 --world-command', corridorCommand(slowUntilMoved))
    await running.waitForStderr(/Memory/)
    displace(lab, path)
    expect(await running.finished).toMatchObject({ status: 0, stderr: expect.stringContaining(name) })
    expect(readdirSync(dirname(lab)).sort()).toEqual([name, 'trials.csv'])
    expect(memories(path).map(({ trialCount }) => trialCount)).toEqual([100, 100])
  })

  it('refuses wrong usage and a wrong world before it makes a lab', async () => {
    const { run, lab } = study()
    expect((await run('--trials 1')).status).toBe(2)
    expect((await run('--world kitchen --set discount=2')).status).toBe(2)
    expect((await run('--world kitchen --vary curiosity=1,2 --set curiosity=3')).status).toBe(2)
    const { status, stderr } = await run('--world', scratchFile('nmae: Door', 'door.yaml'))
    expect([status, stderr]).toEqual([1, expect.stringContaining('Line 1, column 1: Unknown key "nmae"')])
    expect(existsSync(lab)).toBe(false)
  })
})
