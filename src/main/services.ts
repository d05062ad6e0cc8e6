import type { Events } from '../ipc/contract'
import type { Lane, Lanes } from './lanes'
import type { Store } from './store/store'
import type { Control } from './worker/protocol'
import type { WorkerPool } from './worker/worker-pool'

export type Tell = <Name extends keyof Events>(event: Name, payload: Events[Name]) => void

/** What every part of the main process works with. */
export interface Services {
  readonly store: Store
  readonly workers: WorkerPool
  readonly lanes: Lanes
  /** Sends an event to the window. */
  readonly tell: Tell
  /** The history or the open document has changed. */
  readonly changed: () => void
}

/** Runs long work that the person asked for: it shows progress, and can be cancelled. */
export function inView<Value>(
  { lanes, tell }: Services,
  lane: Lane,
  work: (control: Control) => Promise<Value>,
): Promise<Value> {
  return lanes.run(lane, (signal) => work({ signal, onProgress: (progress) => tell('progress', progress) }))
}
