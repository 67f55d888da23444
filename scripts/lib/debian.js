import { copyFileSync, cpSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { inProject } from './project.js'
import { ensureSystemPackages, RUNTIME_PACKAGES } from './system-packages.js'

/** The prebuilt SQLite needs this glibc, and udev lists the serial ports. Newer releases add "t64" to some names. */
const RELATIONS = {
  depends: ['libc6 (>= 2.34)', 'libudev1', ...RUNTIME_PACKAGES.map((name) => `${name}t64 | ${name}`)],
  recommends: ['udev', 'shared-mime-info', 'xdg-utils'],
  suggests: [],
}

/**
 * Makes a .deb in `outputDir` from the packaged app in `appDir`, and returns its path.
 * @type {(options: { appDir: string, outputDir: string, electronVersion: string, compression: string }) => Promise<string>}
 */
export async function buildDeb({ appDir, outputDir, electronVersion, compression }) {
  ensureSystemPackages(['fakeroot'])
  // The installer reads these two, which electron-builder leaves out.
  writeFileSync(join(appDir, 'version'), electronVersion)
  copyFileSync(inProject('LICENSE'), join(appDir, 'LICENSE'))

  const { Installer } = createRequire(import.meta.url)('electron-installer-debian')
  const installer = new Installer({
    src: appDir,
    dest: outputDir,
    arch: process.arch === 'x64' ? 'amd64' : process.arch,
    bin: 'resources/bin/oakling',
    section: 'science',
    productDescription:
      'Records a robot over a serial port, learns concepts from labelled stretches, and replays what it was taught.',
    icon: { scalable: inProject('build', 'icon.svg') },
    desktopTemplate: inProject('build', 'linux', 'oakling.desktop'),
    compression,
    logger: () => undefined,
    rename: (/** @type {string} */ folder, /** @type {string} */ name) => join(folder, name),
  })
  // Step by step, since the installer has no option for the file that defines a MIME type.
  await installer.generateDefaults()
  // Set afterwards, or they are added to defaults that can pull in KDE and a sound server.
  Object.assign(installer.generateOptions(), RELATIONS)
  await installer.createStagingDir()
  await installer.createContents()
  cpSync(inProject('build', 'linux', 'oakling.xml'), join(installer.stagingDir, 'usr/share/mime/packages/oakling.xml'))
  await installer.createPackage()
  await installer.movePackage()
  return installer.options.packagePaths[0]
}
