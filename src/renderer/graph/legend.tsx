import type { ReactNode } from 'react'
import { EDGES, legendOf, type LegendEntry } from '../../core/picture/notation'
import type { Scene } from '../../core/picture/scene'
import { ActionMark } from '../controls/marks'

export function Legend({ scene }: { readonly scene: Scene }): ReactNode {
  return (
    <ul className="legend" aria-label="Legend">
      {legendOf(scene).map((entry) => (
        <li key={entry.label}>
          <Sample entry={entry} />
          {entry.label}
        </li>
      ))}
    </ul>
  )
}

function Sample({ entry }: { readonly entry: LegendEntry }): ReactNode {
  if (entry.kind === 'action') return <ActionMark action={entry.action} silent />
  if (entry.kind === 'tag') {
    return (
      <span className="legend-tag" style={{ background: `var(--tag-${entry.tag})` }}>
        {entry.tag}
      </span>
    )
  }
  const { width, dash } = EDGES[entry.edge]
  const colour = `var(--edge-${entry.edge})`
  return (
    <svg aria-hidden width={26} height={12} stroke={colour}>
      <path d="M0 6H18" strokeWidth={width} strokeDasharray={dash?.join(' ')} />
      <path d="M18 2.5L25 6L18 9.5Z" fill={entry.inferred ? 'none' : colour} />
    </svg>
  )
}
