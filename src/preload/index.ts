import { contextBridge } from 'electron'

contextBridge.exposeInMainWorld('knockon', {})
