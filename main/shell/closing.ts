import { app, dialog, type BrowserWindow } from 'electron'
import type { LabInfo } from '../../core/api/lab'
import type { Session } from '../../core/api/sessions'
import { toProblem } from '../../core/errors'
import { interruption } from '../cli/interrupt'
import type { Workbench } from '../workbench'

async function isRecording(workbench: Workbench): Promise<boolean> {
  const [lab, sessions] = await Promise.all([workbench.call('lab.info', {}), workbench.call('sessions.list', {})])
  // In a lab that is read-only here, the recording is another process's, and goes on.
  if (!lab.ok || !sessions.ok || (lab.value as LabInfo).readOnlyReason) return false
  return (sessions.value as Session[]).some(({ status }) => status === 'recording')
}

async function mayClose(window: BrowserWindow, workbench: Workbench): Promise<boolean> {
  if (!(await isRecording(workbench))) return true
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
