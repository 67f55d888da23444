import { execFile } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { isOnPath } from '../../../scripts/lib/processes.js'
import { PROJECT_DIR } from './app'

export const run = promisify(execFile)

export const MAKES_DEB = process.platform === 'linux' && isOnPath('dpkg-deb')

const [EXECUTABLE, RESOURCES, COMMAND] = {
  darwin: ['Oakling.app/Contents/MacOS/Oakling', 'Oakling.app/Contents/Resources', 'oakling'],
  win32: ['Oakling.exe', 'resources', 'oakling.cmd'],
}[String(process.platform)] ?? ['oakling', 'resources', 'oakling']

const appIn = (folder: string) => ({
  executable: join(folder, EXECUTABLE),
  resources: join(folder, RESOURCES),
  command: join(folder, RESOURCES, 'bin', COMMAND),
})

/** Builds the .deb in `dir` and unpacks it there. Where no .deb can be made, packages the app as a folder. */
export async function packageInto(dir: string) {
  const task = [join(PROJECT_DIR, 'scripts', 'task.js'), MAKES_DEB ? 'dist' : 'pack']
  await run(process.execPath, [...task, '--output', dir, '--compression', 'none'])
  const made = (pattern: RegExp) =>
    join(
      dir,
      readdirSync(dir).find((name) => pattern.test(name))!,
    )
  if (!MAKES_DEB) return appIn(made(/-unpacked$|^mac/))

  const deb = made(/\.deb$/)
  const root = join(dir, 'root')
  await run('dpkg-deb', ['--extract', deb, root])
  return { ...appIn(join(root, 'usr/lib/oakling')), command: join(root, 'usr/bin/oakling'), deb }
}
