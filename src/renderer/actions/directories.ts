import type { DirectorySetup } from '../../ipc/messages'
import type { DirectoryRequest } from '../../ipc/schemas'
import { bridge } from '../state/bridge'
import { closeDialog, openPlan, showDialog, showFailure, useSession, withProgress } from '../state/session'
import { showDocument, showRevision } from './documents'

/** Variables' values are never stored. They are kept here for Re-plan, until the window closes. */
const variablesByDirectory = new Map<string, DirectoryRequest['variables']>()

export function requestFor({ directory, options }: DirectorySetup): DirectoryRequest {
  return { directory, options, variables: variablesByDirectory.get(directory) ?? {} }
}

/** Plans at once where the person has agreed before, and asks otherwise. */
export async function enterDirectory(setup: DirectorySetup): Promise<void> {
  if (setup.trusted) await planDirectory(setup, requestFor(setup))
  else showDialog({ kind: 'directory', setup })
}

/** An untrusted directory gets here only through the button that says what is being agreed to. */
export async function planDirectory(
  setup: DirectorySetup,
  request: DirectoryRequest,
  first?: 'init',
): Promise<void> {
  closeDialog()
  variablesByDirectory.set(setup.directory, request.variables)
  const input = { ...request, consent: !setup.trusted }
  const init = first && (await withProgress('Initialising', bridge.request('directory:init', input)))
  const result =
    init && !init.ok
      ? init
      : await withProgress(`Planning ${setup.name}`, bridge.request('directory:plan', input))

  if (result.ok) {
    if (result.value.path === openPlan()?.document.path) showRevision(result.value)
    else showDocument(result.value)
  } else if (result.failure.kind !== 'cancelled') {
    const again = { ...setup, options: request.options, trusted: true }
    showDialog({ kind: 'directory', setup: again, failure: result.failure })
  }
}

async function setupOfOpenDirectory(): Promise<DirectorySetup | undefined> {
  const document = openPlan()?.document
  if (document?.origin !== 'directory' || !document.path) return undefined
  const result = await bridge.request('open', { source: { kind: 'path', path: document.path } })
  if (!result.ok) showFailure('The directory could not be opened', result.failure)
  return result.ok && result.value.kind === 'directory' ? result.value.setup : undefined
}

export async function replan(): Promise<void> {
  const setup = await setupOfOpenDirectory()
  if (setup) await enterDirectory(setup)
}

export async function editPlanOptions(): Promise<void> {
  const setup = await setupOfOpenDirectory()
  if (setup) showDialog({ kind: 'directory', setup })
}

export async function tryFix(finding: number): Promise<void> {
  const plan = openPlan()?.ref
  const setup = await setupOfOpenDirectory()
  if (!plan || !setup) return
  if (!setup.trusted) return showDialog({ kind: 'directory', setup })
  const trying = bridge.request('directory:try-fix', { ...plan, finding, request: requestFor(setup) })
  const result = await withProgress('Planning a scratch copy with the fix', trying)
  if (openPlan()?.ref.document !== plan.document || (!result.ok && result.failure.kind === 'cancelled'))
    return
  useSession.setState(({ trials }) => ({ trials: { ...trials, [finding]: result } }))
}
