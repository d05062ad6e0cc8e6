import { app, BrowserWindow } from 'electron'
import { join } from 'node:path'

void app.whenReady().then(() =>
  new BrowserWindow({
    width: 1280,
    height: 800,
    webPreferences: { preload: join(import.meta.dirname, '../preload/index.cjs'), spellcheck: false },
  }).loadFile(join(import.meta.dirname, '../renderer/index.html')),
)
