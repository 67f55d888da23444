import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { ALL_PARTS } from './build.js'
import { buildDeb } from './debian.js'
import { prepare } from './launch.js'
import { isOnPath, run } from './processes.js'
import { inProject, say, SetupError } from './project.js'
import { isOfficial, versionOf } from './runtime.js'

/** @type {(args: string[]) => { output: string, compression: string }} */
function readOptions(args) {
  try {
    return parseArgs({
      args,
      options: {
        output: { type: 'string', default: inProject('dist') },
        compression: { type: 'string', default: 'xz' },
      },
    }).values
  } catch (error) {
    throw new SetupError(`${/** @type {Error} */ (error).message}. The options are --output and --compression.`)
  }
}

/**
 * Packages the app for this system: as a folder, or as its installers too.
 * @type {(goal: 'folder' | 'installers', args: string[]) => Promise<number>}
 */
export async function packageApp(goal, args) {
  const { output, compression } = readOptions(args)
  const outputDir = resolve(output)
  const runtime = await prepare(ALL_PARTS)
  const electronVersion = versionOf(runtime)
  const switches = ['--publish=never', `-c.directories.output=${outputDir}`, `-c.electronVersion=${electronVersion}`]
  if (goal === 'folder') switches.push('--dir')
  // electron-builder fetches the official runtime for each architecture. Any other is for this machine's alone.
  if (!isOfficial(runtime)) {
    switches.push(`-c.electronDist=${runtime.folder}`)
    if (goal === 'installers' && process.platform === 'darwin') switches.push('--mac', `dmg:${process.arch}`)
  }
  const env = { CSC_IDENTITY_AUTO_DISCOVERY: String(Boolean(process.env.CSC_LINK)), ...process.env }
  const builder = inProject('node_modules', 'electron-builder', 'cli.js')
  const status = await run(process.execPath, [builder, ...switches], { env })
  if (status !== 0) return status

  if (goal === 'installers' && process.platform === 'linux') {
    if (isOnPath('dpkg-deb')) {
      say('Making the .deb…')
      const appDir = join(outputDir, process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`)
      say(`Made ${await buildDeb({ appDir, outputDir, electronVersion, compression })}`)
    } else say('This machine has no dpkg-deb, so the app is packaged as a folder only.')
  }
  const origin = isOfficial(runtime)
    ? 'the official download'
    : `from ${runtime.folder}. Publish only what is built with the official download`
  say(`Packaged in ${outputDir} with Electron ${electronVersion}, ${origin}.`)
  return 0
}
