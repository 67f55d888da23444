import { contextBridge, ipcRenderer } from 'electron'
import type { Bridge, EventListener, EventName } from '../core/api'
import { CALL_CHANNEL, EVENT_CHANNEL } from '../core/api/ipc'

const listeners = new Set<EventListener>()

// The IPC event itself stays here: through it, the page could reach ipcRenderer.
ipcRenderer.on(EVENT_CHANNEL, (_event, name: EventName, payload: unknown) => {
  for (const listener of [...listeners]) listener(name, payload)
})

const bridge: Bridge = {
  call: (name, input) => ipcRenderer.invoke(CALL_CHANNEL, name, input),
  onEvent(listener) {
    listeners.add(listener)
    return () => void listeners.delete(listener)
  },
}

contextBridge.exposeInMainWorld('oakling', bridge)
