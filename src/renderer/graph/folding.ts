import type { PictureRequest } from '../../core/picture/request'
import type { SceneNode } from '../../core/picture/scene'
import { including, setOptions, useViewOptions, without } from '../state/view-options'

type GraphView = PictureRequest['view']

/** Opens a node that folds others, and otherwise closes what the node or box came out of. */
export function toggleFold(
  view: GraphView,
  { unfolds, refolds }: Pick<SceneNode, 'unfolds' | 'refolds'>,
): void {
  const options = useViewOptions.getState()
  const { unfolded } = options[view]
  const { folded } = options.dependencies
  if (unfolds) {
    setOptions(view, { unfolded: including(unfolded, unfolds) })
    if (view === 'dependencies') setOptions(view, { folded: without(folded, unfolds) })
  } else if (refolds) {
    setOptions(view, { unfolded: without(unfolded, refolds), revealed: [] })
    if (view === 'dependencies') setOptions(view, { folded: including(folded, refolds), revealedBlocks: [] })
  }
}

export function isUnfolded(request: PictureRequest): boolean {
  const folded = request.view === 'dependencies' ? request.folded : undefined
  return [request.unfolded, folded].some((list) => list?.length)
}

export function foldAll(view: GraphView): void {
  setOptions(view, { unfolded: [], revealed: [] })
  if (view === 'dependencies') setOptions(view, { folded: [], revealedBlocks: [] })
}
