import { contextBridge, ipcRenderer, webUtils, type IpcRendererEvent } from 'electron'
import type { Bridge } from '../ipc/contract'

const bridge: Bridge = {
  request: (channel, input) => ipcRenderer.invoke(channel, input),
  listen(event, listener) {
    // The page gets the payload alone: Electron's event would hand it the whole of ipcRenderer.
    const forward = (_event: IpcRendererEvent, payload: Parameters<typeof listener>[0]): void =>
      listener(payload)
    ipcRenderer.on(event, forward)
    return () => void ipcRenderer.off(event, forward)
  },
  pathOf: (file) => webUtils.getPathForFile(file),
}

contextBridge.exposeInMainWorld('knockon', bridge)
