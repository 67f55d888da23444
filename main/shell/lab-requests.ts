import { app, type BrowserWindow } from 'electron'
import { resolve } from 'node:path'
import { toProblem } from '../../core/errors'
import type { Workbench } from '../workbench'
import { sendEvent } from './ipc'

function labArgument(): string | undefined {
  // In a checkout, the first argument that is no switch is the app's own folder.
  const [path] = process.argv
    .slice(1)
    .filter((argument) => !argument.startsWith('-'))
    .slice(app.isPackaged ? 0 : 1)
  return path && resolve(path)
}

/** The labs that the system asks for: as an argument, through a second start, or by a double-click on macOS. */
export class LabRequests {
  private waitingPath = labArgument()
  private answer?: () => void

  /** False where Oakling runs already on this data folder. That instance then gets the lab, and the focus. */
  claimInstance(): boolean {
    if (!app.requestSingleInstanceLock({ labPath: this.waitingPath })) return false
    app.on('second-instance', (_event, _argv, _folder, data) => this.request((data as { labPath?: string }).labPath))
    app.on('open-file', (event, path) => {
      event.preventDefault()
      this.request(path)
    })
    return true
  }

  take(): string | undefined {
    const path = this.waitingPath
    this.waitingPath = undefined
    return path
  }

  /** From now on a request opens its lab. A lab that is busy, as with a recording, stays open and says so. */
  serve(window: BrowserWindow, workbench: Workbench): void {
    this.answer = (): void => {
      if (window.isDestroyed()) return
      if (window.isMinimized()) window.restore()
      window.focus()
      const path = this.take()
      if (path) workbench.openLab(path).catch((error: unknown) => sendEvent(window, 'shell.problem', toProblem(error)))
    }
    if (this.waitingPath) this.answer()
  }

  private request(path: string | undefined): void {
    this.waitingPath = path ?? this.waitingPath
    this.answer?.()
  }
}
