import { spawnSync } from 'node:child_process'
import { readdirSync, utimesSync, writeFileSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { expect, test } from 'vitest'
import { partialPathIn } from '../../../main/disk/partial-files'
import { withoutHome } from '../../../main/disk/without-home'
import { writeWhole } from '../../../main/disk/write-whole'
import { scratchFolder } from '../../support/lab'

test('a write clears away the partial files of dead processes, and no others', async () => {
  const folder = scratchFolder()
  const living = basename(partialPathIn(folder))
  const dead = living.replace(`-${process.pid}-`, `-${spawnSync(process.execPath, ['--version']).pid}-`)
  const ofOtherComputer = dead.replace(/-\w{8}-/, '-00000000-')
  const [old, own] = ['.oakling-0123abcd.partial', '.oakling-notes.partial']
  for (const name of [living, dead, `${dead}-journal`, ofOtherComputer, old, own]) writeFileSync(join(folder, name), '')
  for (const name of [old, own]) utimesSync(join(folder, name), 0, 0)
  await writeWhole(join(folder, 'a.csv'), (path) => writeFile(path, 'a'))
  expect(readdirSync(folder).sort()).toEqual([living, ofOtherComputer, own, 'a.csv'].sort())
})

test('diagnostics write the home folder as ~', () => {
  expect(withoutHome('/home/a b/x, file:///home/a%20b/y, /home/a bc', '/home/a b')).toBe('~/x, file://~/y, /home/a bc')
  expect(withoutHome('c:\\Users\\Me\\x "C:\\\\Users\\\\Me" C:/Users/Me/y', 'C:\\Users\\Me')).toBe('~\\x "~" ~/y')
})
