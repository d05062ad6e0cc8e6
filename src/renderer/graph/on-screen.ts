import { create } from 'zustand'
import type { Input } from '../../ipc/contract'
import type { Camera } from './camera'

interface GraphOnScreen {
  readonly camera: Camera
  /** What an export needs in order to be the same picture. */
  readonly drawn: () => Pick<Input<'export'>, 'request' | 'highlight' | 'positions'>
}

/** How menu commands reach the graph, while one is shown. */
export const useGraphOnScreen = create<{ readonly graph?: GraphOnScreen }>(() => ({}))
