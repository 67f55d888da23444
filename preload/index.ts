import { contextBridge, ipcRenderer, webUtils } from 'electron'
import type { Bridge, EventListener, EventName } from '../core/api'
import { CALL_CHANNEL, DROP_CHANNEL, EVENT_CHANNEL } from '../core/api/ipc'

const listeners = new Set<EventListener>()

// The IPC event itself stays here: through it, the page could reach ipcRenderer.
ipcRenderer.on(EVENT_CHANNEL, (_event, name: EventName, payload: unknown) => {
  for (const listener of [...listeners]) listener(name, payload)
})

// Only a drop that the person made counts, and its paths never pass through the page.
window.addEventListener('drop', (event) => {
  const files = [...(event.dataTransfer?.files ?? [])]
  if (!event.isTrusted || files.length === 0) return
  event.preventDefault()
  const paths = files.map((file) => webUtils.getPathForFile(file))
  ipcRenderer.send(DROP_CHANNEL, paths)
})

const bridge: Bridge = {
  call: (name, input) => ipcRenderer.invoke(CALL_CHANNEL, name, input),
  onEvent(listener) {
    listeners.add(listener)
    return () => void listeners.delete(listener)
  },
}

contextBridge.exposeInMainWorld('oakling', bridge)
