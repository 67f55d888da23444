import { spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { fingerprint } from '../../scripts/lib/build.js'
import { isInstallCurrent } from '../../scripts/lib/dependencies.js'
import { doOnce } from '../../scripts/lib/lock.js'
import { missingPackages } from '../../scripts/lib/system-packages.js'

let dir: string
beforeEach(() => void (dir = mkdtempSync(join(tmpdir(), 'oakling-setup-'))))
afterEach(() => rmSync(dir, { recursive: true }))

function write(path: string, text: string) {
  mkdirSync(dirname(join(dir, path)), { recursive: true })
  writeFileSync(join(dir, path), text)
}

test('an install is current when it has every required package at its locked version', () => {
  const list = (packages: object) => JSON.stringify({ packages })
  write('package-lock.json', list({ '': {}, a: { version: '1' }, mac: { version: '1', optional: true } }))
  expect(isInstallCurrent(dir)).toBe(false)
  for (const [installed, current] of [
    [{ a: { version: '1' } }, true],
    [{ a: { version: '2' } }, false],
    [{ a: { version: '1' }, mac: { version: '0' } }, false],
    [{}, false],
  ] as const) {
    write('node_modules/.package-lock.json', list(installed))
    expect(isInstallCurrent(dir)).toBe(current)
  }
})

test('a build goes stale when a source is added, edited or renamed, and not otherwise', () => {
  const seen = new Set<string>()
  const countAfter = (change: () => void) => {
    change()
    return seen.add(fingerprint(dir, ['core'])).size
  }
  expect(countAfter(() => write('core/a.ts', '1'))).toBe(1)
  expect(countAfter(() => write('docs/a.md', '1'))).toBe(1)
  expect(countAfter(() => write('core/deep/b.ts', '1'))).toBe(2)
  expect(countAfter(() => write('core/deep/b.ts', '22'))).toBe(3)
  expect(countAfter(() => renameSync(join(dir, 'core/a.ts'), join(dir, 'core/c.ts')))).toBe(4)
})

test('Debian packages count under their t64 names, and only when installed', () => {
  const listing = 'installed libasound2t64\nconfig-files xvfb\nnot-installed socat\ninstalled libnss3\n'
  expect(missingPackages(['libasound2', 'xvfb', 'socat', 'libnss3', 'xauth'], listing)).toEqual([
    'xvfb',
    'socat',
    'xauth',
  ])
})

describe('a set-up step', () => {
  test('waits for another process, and does not repeat its work', async () => {
    write('lock', String(process.pid))
    let done = false
    const work = vi.fn()
    const waiting = doOnce(join(dir, 'lock'), () => done, work)
    done = true
    rmSync(join(dir, 'lock'))
    await waiting
    expect(work).not.toHaveBeenCalled()
  })

  test('takes over from a process that died, and frees the lock even when it fails', async () => {
    write('lock', String(spawnSync(process.execPath, ['-e', '']).pid))
    const fail = () => {
      throw new Error('no disk')
    }
    await expect(doOnce(join(dir, 'lock'), () => false, fail)).rejects.toThrow('no disk')
    expect(existsSync(join(dir, 'lock'))).toBe(false)
  })
})
