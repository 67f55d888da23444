import { spawnSync } from 'node:child_process'
import { tmpdir } from 'node:os'
import { expect, test } from 'vitest'
import { version } from '../../package.json'
import { inProject } from '../../scripts/lib/project.js'
import { asksForWindow } from '../../scripts/lib/route.js'

const oakling = (args: string[], env = {}) =>
  spawnSync('node', [inProject('bin', 'oakling.js'), ...args], {
    cwd: tmpdir(),
    env: { ...process.env, ...env },
    encoding: 'utf8',
  })

test('no argument or a path asks for the window; a word or an option does not', () => {
  expect([[], ['maze.oakling'], ['labs/maze'], ['LICENSE']].map(asksForWindow)).toEqual([true, true, true, true])
  for (const args of [['demo'], ['sesions'], ['--help'], ['docs'], ['sessions', 'maze.oakling']]) {
    expect(asksForWindow(args), args.join(' ')).toBe(false)
  }
})

test("the host's Node runs it from any folder, with only results on stdout and the command's exit status", () => {
  expect(oakling(['--version'])).toMatchObject({ status: 0, stdout: `${version}\n` })
  expect(oakling(['sesions'])).toMatchObject({ status: 2, stdout: '' })
})

test('a runtime that is set but absent is named', () => {
  const { status, stderr } = oakling(['--version'], { ELECTRON_OVERRIDE_DIST_PATH: 'nowhere' })
  expect(status).toBe(1)
  expect(stderr).toMatch(/^oakling: ELECTRON_OVERRIDE_DIST_PATH is set, but .*nowhere.* does not exist.\n$/)
})

test.runIf(process.platform === 'linux')('asking for the window with no display says so', () => {
  const result = oakling([], { DISPLAY: '', WAYLAND_DISPLAY: '' })
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('no display') })
})
