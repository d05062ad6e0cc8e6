import type { Command } from '../../ipc/messages'
import { bridge } from '../state/bridge'
import { useSession } from '../state/session'
import { run } from './commands'
import { showRevision } from './documents'
import { open } from './opening'

/** The menu has every shortcut. These few also work where a desktop hides or takes over the menu. */
const KEYS: Readonly<Record<string, Command>> = {
  k: 'search',
  f: 'search',
  1: 'show-causes',
  2: 'show-dependencies',
  3: 'show-changes',
}

const MOUSE_BUTTONS: Readonly<Record<number, Command>> = { 3: 'back', 4: 'forward' }

function onKeyDown(event: KeyboardEvent): void {
  const command = KEYS[event.key.toLowerCase()]
  if (
    !command ||
    !(event.ctrlKey || event.metaKey) ||
    event.altKey ||
    event.shiftKey ||
    useSession.getState().dialog
  )
    return
  event.preventDefault()
  run(command)
}

function onPaste({ target }: ClipboardEvent): void {
  const typing = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement
  const { dialog } = useSession.getState()
  if (!typing && (!dialog || dialog.kind === 'failure')) run('paste-plan')
}

function onMouseUp({ button }: MouseEvent): void {
  const command = MOUSE_BUTTONS[button]
  if (command) run(command)
}

/** Listens to the main process and to the window's own input, then tells the main process so. */
export async function connect(): Promise<void> {
  window.addEventListener('keydown', onKeyDown)
  window.addEventListener('paste', onPaste)
  window.addEventListener('mouseup', onMouseUp)
  bridge.listen('command', run)
  bridge.listen('open-requested', (source) => void open(source))
  bridge.listen('reloaded', showRevision)
  bridge.listen('reload-failed', (failure) => useSession.setState({ news: { ok: false, failure } }))
  bridge.listen('progress', (progress) => useSession.setState(({ work }) => ({ work: work && progress })))

  const started = await bridge.request('start', undefined)
  if (started.ok) useSession.setState({ startup: started.value })
}
