import { create } from 'zustand'
import type { Comparison, FixTrial } from '../../core/comparison/comparison'
import type { Overview } from '../../core/views/view-model'
import type {
  DirectorySetup,
  Failure,
  PlanDocument,
  PlanRecord,
  Result,
  Startup,
  WorkProgress,
} from '../../ipc/messages'
import type { PlanRef } from '../../ipc/schemas'

export type Dialog =
  | { readonly kind: 'search' | 'export' | 'compare' | 'history' | 'shortcuts' | 'diagnostics' }
  | { readonly kind: 'failure'; readonly title: string; readonly failure: Failure }
  | { readonly kind: 'passphrase'; readonly message: string; readonly retry: (passphrase: string) => void }
  | { readonly kind: 'directory'; readonly setup: DirectorySetup; readonly failure?: Failure }

export interface ShownComparison {
  readonly comparison: Comparison
  /** The names of the older plan and of the newer one. */
  readonly from: string
  readonly to: string
}

/** What is open, and what is going on around it. */
interface Session {
  readonly startup?: Startup
  readonly document?: PlanDocument
  readonly plan: number
  readonly record?: PlanRecord
  readonly work?: WorkProgress
  readonly dialog?: Dialog
  readonly toast?: { readonly text: string }
  /** What the last reload or re-plan brought, until it is dismissed. */
  readonly news?: Result<Comparison>
  readonly comparing?: ShownComparison
  /** By finding of the plan that is shown. */
  readonly trials: Readonly<Record<number, Result<FixTrial>>>
}

export const useSession = create<Session>(() => ({ plan: 0, trials: {} }))

export function openPlan(): { ref: PlanRef; document: PlanDocument; overview: Overview } | undefined {
  const { document, plan } = useSession.getState()
  const overview = document?.plans[plan]
  return document && overview && { ref: { document: document.id, plan }, document, overview }
}

export function showDialog(dialog: Dialog): void {
  useSession.setState({ dialog })
}

export function closeDialog(): void {
  useSession.setState({ dialog: undefined })
}

export function showToast(text: string): void {
  useSession.setState({ toast: { text } })
}

export function showFailure(title: string, failure: Failure): void {
  if (failure.kind !== 'cancelled') showDialog({ kind: 'failure', title, failure })
}

let latestWork: Promise<unknown> | undefined

/** Shows progress and Cancel until the work ends, or later work takes over. */
export async function withProgress<Value>(stage: string, work: Promise<Value>): Promise<Value> {
  latestWork = work
  useSession.setState({ work: { stage } })
  const value = await work
  if (latestWork === work) useSession.setState({ work: undefined })
  return value
}
