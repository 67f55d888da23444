import { app, dialog } from 'electron'
import { join, resolve } from 'node:path'
import { toProblem } from '../../core/errors'
import { Workbench } from '../workbench'
import { closeSafely } from './closing'
import { dataDir } from '../data-dir'
import { desktopOf } from './desktop'
import { connect } from './ipc'
import { installMenu } from './menu'
import { PAGE_URL, registerScheme, servePage } from './page'
import { guardRobot } from './robot-safety'
import { createWindow } from './window'

// In a checkout, the first argument that is no switch is the app's own folder.
const [labArgument] = process.argv
  .slice(1)
  .filter((argument) => !argument.startsWith('-'))
  .slice(app.isPackaged ? 0 : 1)
let labPath = labArgument && resolve(labArgument)

// macOS names the lab that was double-clicked in an event, before the app is ready.
app.once('open-file', (event, path) => {
  event.preventDefault()
  labPath = path
})

async function start(): Promise<void> {
  await app.whenReady()
  servePage()
  const window = createWindow()
  const workbench = await Workbench.start({ dataDir: dataDir(), labPath, desktop: desktopOf(window) })
  guardRobot(window, workbench)
  closeSafely(window, workbench)
  connect(window, workbench)
  installMenu(window)
  // A reload or a quit cuts the first load short, and neither is a reason to give up.
  window.loadURL(PAGE_URL).catch(console.error)
}

// Electron's own handler shows a dialog that blocks this thread, and with it the serial port.
process.on('uncaughtException', (error) => console.error(error))

app.setPath('userData', join(dataDir(), 'window'))
registerScheme()

// Not awaited: Electron becomes ready only after this module has finished.
start().catch((error: unknown) => {
  const { message, remedy } = toProblem(error)
  console.error(`oakling: ${message} ${remedy}`)
  dialog.showErrorBox('Oakling cannot start', `${message}\n\n${remedy}`)
  app.exit(1)
})
