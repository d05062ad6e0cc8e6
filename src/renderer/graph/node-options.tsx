import { memo, type ReactNode } from 'react'
import type { Highlight } from '../../core/picture/picture'
import type { SceneNode } from '../../core/picture/scene'

interface NodeOptionsProps {
  readonly id: string
  readonly nodes: readonly SceneNode[]
  readonly highlight?: Highlight
  readonly active: number
}

/** The canvas in words, for screen readers. */
export const NodeOptions = memo(function NodeOptions({
  id,
  nodes,
  highlight,
  active,
}: NodeOptionsProps): ReactNode {
  const bright = new Set(highlight?.nodes)
  return (
    <div role="presentation" className="unseen">
      {nodes.map((node, index) => (
        <div key={node.id} id={`${id}-${index}`} role="option" aria-selected={index === active}>
          {[node.description, node.unfolds && 'folded', highlight && !bright.has(node.id) && 'dimmed']
            .filter(Boolean)
            .join(', ')}
        </div>
      ))}
    </div>
  )
})
