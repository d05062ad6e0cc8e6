import type { Result, WorkProgress } from '../../ipc/messages'

export type ToWorker =
  | { readonly kind: 'call'; readonly id: number; readonly job: string; readonly input: unknown }
  | { readonly kind: 'abort'; readonly id: number }

export type FromWorker =
  | { readonly kind: 'progress'; readonly id: number; readonly progress: WorkProgress }
  | { readonly kind: 'result'; readonly id: number; readonly result: Result<unknown> }

/** How a job is cancelled and followed, on either side of the process boundary. */
export interface Control {
  readonly signal: AbortSignal
  readonly onProgress?: (progress: WorkProgress) => void
}
