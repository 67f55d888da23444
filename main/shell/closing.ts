import { app, dialog, type BrowserWindow } from 'electron'
import type { RobotStatus } from '../../core/api/robot'
import { toProblem } from '../../core/errors'
import { interruption } from '../cli/interrupt'
import type { Workbench } from '../workbench'

async function mayClose(window: BrowserWindow, workbench: Workbench): Promise<boolean> {
  const status = await workbench.call('robot.status', {})
  if (!status.ok || !(status.value as RobotStatus).recording) return true
  const { response } = await dialog.showMessageBox(window, {
    type: 'question',
    message: 'Stop recording and quit?',
    detail: 'Everything recorded so far is saved.',
    buttons: ['Keep recording', 'Stop and quit'],
    defaultId: 0,
    cancelId: 0,
  })
  return response === 1
}

/** However the app is asked to end, the robot is stopped and the lab closed first. A stray click ends no recording. */
export function closeSafely(window: BrowserWindow, workbench: Workbench): void {
  let isQuitting = false
  app.on('before-quit', () => (isQuitting = true))
  app.on('window-all-closed', () => app.quit())
  interruption().addEventListener('abort', () => app.quit())

  window.on('close', async (event) => {
    if (isQuitting) return
    event.preventDefault()
    if (await mayClose(window, workbench)) app.quit()
  })

  let closing: Promise<void> | undefined
  app.on('will-quit', (event) => {
    event.preventDefault()
    closing ??= workbench.close().then(
      () => app.exit(0),
      (error: unknown) => {
        console.error(`oakling: ${toProblem(error).message}`)
        app.exit(1)
      },
    )
  })
}
