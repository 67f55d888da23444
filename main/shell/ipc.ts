import { ipcMain, type BrowserWindow, type WebFrameMain } from 'electron'
import type { EventName } from '../../core/api'
import { CALL_CHANNEL, DROP_CHANNEL, EVENT_CHANNEL } from '../../core/api/ipc'
import type { Result } from '../../core/errors'
import type { Workbench } from '../workbench'
import { isOurPage } from './page'

const REFUSAL: Result<never> = {
  ok: false,
  problem: { code: 'bad-sender', message: "Only Oakling's own window may make calls.", remedy: '' },
}

export function sendEvent(window: BrowserWindow, name: EventName, payload: unknown): void {
  if (!window.isDestroyed() && !window.webContents.isCrashed()) window.webContents.send(EVENT_CHANNEL, name, payload)
}

/** Carries calls from the window's top frame to the workbench, which validates them, and events back. */
export function connect(window: BrowserWindow, workbench: Workbench): void {
  const isTrusted = (frame: WebFrameMain | null): boolean =>
    !window.isDestroyed() && frame === window.webContents.mainFrame && isOurPage(frame.url)
  ipcMain.handle(CALL_CHANNEL, ({ senderFrame }, name: unknown, input: unknown) =>
    isTrusted(senderFrame) ? workbench.call(name, input) : REFUSAL,
  )
  ipcMain.on(DROP_CHANNEL, ({ senderFrame }, paths: string[]) => {
    if (isTrusted(senderFrame)) workbench.receiveDrop(paths)
  })
  workbench.onEvent((name, payload) => sendEvent(window, name, payload))
}
