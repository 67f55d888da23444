import { app, type BrowserWindow, powerMonitor } from 'electron'
import type { Workbench } from '../workbench'

/** Stops the robot whenever the person could no longer reach STOP. None of this needs the page to be alive. */
export function guardRobot(window: BrowserWindow, workbench: Workbench): void {
  const halt = (whose: 'window' | 'anyone') => (): void => void workbench.call('driving.halt', { whose })
  window.on('blur', halt('window'))
  window.on('unresponsive', halt('anyone'))
  window.on('close', halt('anyone'))
  window.webContents.on('render-process-gone', halt('anyone'))
  window.webContents.on('did-start-loading', halt('anyone'))
  app.on('before-quit', halt('anyone'))
  powerMonitor.on('suspend', halt('anyone'))
  powerMonitor.on('lock-screen', halt('anyone'))
}
