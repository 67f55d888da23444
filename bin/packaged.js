// The `oakling` command of the packaged app. It runs on the Node inside Electron.
import { runWindow } from '../scripts/lib/processes.js'
import { exitWith } from '../scripts/lib/project.js'
import { asksForWindow, requireDisplay } from '../scripts/lib/route.js'

const args = process.argv.slice(2)
if (asksForWindow(args)) {
  await exitWith(() => {
    requireDisplay()
    return runWindow(process.execPath, args)
  })
} else {
  await import(new URL('../out/main/cli.js', import.meta.url).href)
}
