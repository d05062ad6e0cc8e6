import { lazy } from '../lazy'
import type { State, StateInstance } from './plan'

/** Reads a state once for all of its lists, or apart for its taints. Both may leave out instances that belong to none. */
export function lazyState(read: () => readonly StateInstance[], readTainted?: typeof read): State {
  const instances = lazy(read)
  const tainted = lazy(
    () => new Set((readTainted ?? instances)().flatMap((one) => (one.tainted ? [one.address.text] : []))),
  )
  return {
    isTainted: (address) => tainted().has(address.text),
    dataInstances: lazy(() => instances().filter(({ address }) => address.mode === 'data')),
    sensitiveInstances: lazy(() => instances().filter(({ sensitivePaths }) => sensitivePaths.length > 0)),
  }
}
