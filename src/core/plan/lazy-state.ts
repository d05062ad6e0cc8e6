import { lazy } from './lazy'
import type { State, StateInstance } from './plan'

/** Reads a state once for both of its lists. `read` may leave out instances that belong to neither. */
export function lazyState(read: () => readonly StateInstance[]): State {
  const instances = lazy(read)
  return {
    dataInstances: lazy(() => instances().filter(({ address }) => address.mode === 'data')),
    sensitiveInstances: lazy(() => instances().filter(({ sensitivePaths }) => sensitivePaths.length > 0)),
  }
}
