import { InputError } from '../../core/input-error'
import type { HistoryEntry } from '../../ipc/messages'
import { ifPossible } from '../store/database'
import type { Hashes } from '../store/history'
import type { Store } from '../store/store'
import type { Control } from '../worker/protocol'
import type { Worker } from '../worker/worker'
import { PlanLoader, type LoadedPlan } from './plan-loader'

export function requireEntry<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new InputError('That plan is no longer in the history.')
  return value
}

/** A history entry's plan, from its file or from the cache. Undefined when only its report is left. */
export async function reopen(
  entry: HistoryEntry & Hashes,
  passphrase: string | undefined,
  { worker, store, control }: { worker: Worker; store: Store; control: Control },
): Promise<LoadedPlan | undefined> {
  const loader = new PlanLoader(worker, store, control)
  const place = { origin: entry.origin, name: entry.name, path: entry.path }
  const recipe = entry.path && entry.origin !== 'directory' ? { plan: entry.path, passphrase } : undefined
  const onDisk = recipe && (await loader.read(recipe).catch(() => undefined))
  if (recipe && onDisk?.inputsHash === entry.inputsHash) return loader.understand(place, recipe, onDisk)

  const overviews = await loader.restore(entry.inputsHash)
  if (overviews) {
    ifPossible(() => store.history.markOpened(entry.id))
    return { worker, place, overviews, hashes: entry, readAt: loader.startedAt, entry: entry.id }
  }

  // The entry was made with added sources or a graph, and the plan itself is still there.
  if (recipe && onDisk?.planHash === entry.planHash) return loader.understand(place, recipe, onDisk)
  return undefined
}
