import { app, dialog, type BrowserWindow, type RenderProcessGoneDetails } from 'electron'
import { logProblem } from './log'

const MAX_RELOADS = 3
const RELOAD_PERIOD_MS = 60_000

async function askToReload(window: BrowserWindow): Promise<boolean> {
  window.show()
  const { response } = await dialog.showMessageBox(window, {
    type: 'error',
    message: 'The window keeps crashing.',
    detail: 'The robot is stopped, and any recording continues. Help › Copy diagnostics gives what a bug report needs.',
    buttons: ['Try again', 'Not now'],
    cancelId: 1,
  })
  return response === 0
}

/** The page holds no state of its own, so after a crash it is enough to load it again. A recording goes on meanwhile. */
export function recoverFromCrashes(window: BrowserWindow): void {
  let crashTimesMs: number[] = []
  async function recover({ reason, exitCode }: RenderProcessGoneDetails): Promise<void> {
    if (reason === 'clean-exit') return
    const nowMs = performance.now()
    crashTimesMs = [...crashTimesMs.filter((timeMs) => nowMs - timeMs < RELOAD_PERIOD_MS), nowMs]
    await logProblem('The window crashed', `${reason}, exit code ${exitCode}`)
    if (window.isDestroyed() || (crashTimesMs.length > MAX_RELOADS && !(await askToReload(window)))) return
    // Chromium is still clearing away the old process while it reports the crash.
    setTimeout(() => window.isDestroyed() || window.reload())
  }
  window.webContents.on('render-process-gone', (_event, details) => void recover(details))
  window.on('unresponsive', () => void logProblem('The window', 'unresponsive'))
  window.webContents.on('console-message', ({ level, message }) => {
    if (level === 'error') void logProblem('The page', message)
  })
  app.on('child-process-gone', (_event, { type, reason }) => void logProblem(`The ${type} process ended`, reason))
}
