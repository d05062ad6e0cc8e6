import type { Input } from '../../ipc/contract'
import type { Failure } from '../../ipc/messages'
import type { Source, StoredSource } from '../../ipc/schemas'
import { bridge } from '../state/bridge'
import { closeDialog, showDialog, showFailure, useSession, withProgress } from '../state/session'
import { enterDirectory } from './directories'
import { showComparison, showDocument, showRecord, showRevision } from './documents'

export async function choosePath(kind: Input<'choose'>): Promise<string | undefined> {
  const chosen = await bridge.request('choose', kind)
  return (chosen.ok && chosen.value) || undefined
}

function refuse(title: string, failure: Failure, retry: (passphrase: string) => Promise<void>): void {
  if (failure.kind !== 'passphrase') return showFailure(title, failure)
  showDialog({ kind: 'passphrase', message: failure.message, retry: (passphrase) => void retry(passphrase) })
}

export async function open(source: Source, passphrase?: string): Promise<void> {
  closeDialog()
  const result = await withProgress('Opening the plan', bridge.request('open', { source, passphrase }))
  if (!result.ok) {
    const title =
      source.kind === 'clipboard' ? 'The pasted text could not be read' : 'This could not be opened'
    return refuse(title, result.failure, (phrase) => open(source, phrase))
  }
  const opened = result.value
  if (opened.kind === 'document') showDocument(opened.document)
  else if (opened.kind === 'record') showRecord(opened.record)
  else await enterDirectory(opened.setup)
}

export async function chooseAndOpen(kind: 'plan' | 'directory'): Promise<void> {
  const path = await choosePath(kind)
  if (path) await open({ kind: 'path', path })
}

export async function addToPlan(kind: 'sources' | 'graph'): Promise<void> {
  const path = await choosePath(kind)
  if (!path) return
  const result = await withProgress(`Adding the ${kind}`, bridge.request('amend', { [kind]: path }))
  if (result.ok) showRevision(result.value)
  else showFailure(`The ${kind} could not be added`, result.failure)
}

/** Only the values differ, so the selection stays. */
export async function revealValues(revealed: boolean): Promise<void> {
  const result = await withProgress('Reading the plan', bridge.request('amend', { revealValues: revealed }))
  if (result.ok) useSession.setState({ document: result.value })
  else showFailure('The values could not be read', result.failure)
}

export async function compareWith(
  other: StoredSource,
  name: string,
  otherIs: 'older' | 'newer',
  passphrase?: string,
): Promise<void> {
  closeDialog()
  const result = await withProgress('Comparing', bridge.request('compare', { other, otherIs, passphrase }))
  if (!result.ok) {
    const retry = (phrase: string): Promise<void> => compareWith(other, name, otherIs, phrase)
    return refuse('The plans could not be compared', result.failure, retry)
  }
  const [from, to] = otherIs === 'older' ? [name, 'this plan'] : ['this plan', name]
  showComparison({ comparison: result.value, from, to })
}
