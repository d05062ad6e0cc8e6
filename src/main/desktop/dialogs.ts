import { BrowserWindow, dialog, type OpenDialogOptions } from 'electron'
import type { ExportFormat } from '../../export/formats'
import type { Input } from '../../ipc/contract'
import { cancelled } from '../failure'

const ALL_FILES = { name: 'All files', extensions: ['*'] }

const OPEN_DIALOGS: Record<Input<'choose'>, OpenDialogOptions> = {
  // No filter: a plan is known by its content, and often has no extension.
  plan: { title: 'Open a plan', properties: ['openFile'] },
  directory: { title: 'Open a working directory', properties: ['openDirectory'] },
  sources: { title: "Choose the root module's folder", properties: ['openDirectory'] },
  graph: {
    title: 'Choose the output of terraform graph',
    properties: ['openFile'],
    filters: [{ name: 'Graphs', extensions: ['dot', 'gv'] }, ALL_FILES],
  },
  'variable-file': {
    title: 'Choose a variable file',
    properties: ['openFile'],
    filters: [{ name: 'Variable files', extensions: ['tfvars', 'json'] }, ALL_FILES],
  },
  binary: { title: 'Choose terraform or tofu', properties: ['openFile', 'showHiddenFiles'] },
}

function theWindow(): BrowserWindow {
  const [window] = BrowserWindow.getAllWindows()
  if (!window) throw cancelled()
  return window
}

export async function choosePath(what: Input<'choose'>): Promise<string | null> {
  const { filePaths } = await dialog.showOpenDialog(theWindow(), OPEN_DIALOGS[what])
  return filePaths[0] ?? null
}

export async function chooseExportFile(name: string, format: ExportFormat): Promise<string | null> {
  const { canceled, filePath } = await dialog.showSaveDialog(theWindow(), {
    title: 'Export the picture',
    defaultPath: `${name}.${format}`,
    filters: [{ name: format.toUpperCase(), extensions: [format] }],
    properties: ['createDirectory', 'showOverwriteConfirmation'],
  })
  return canceled ? null : filePath
}
