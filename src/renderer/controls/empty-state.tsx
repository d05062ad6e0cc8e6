import type { LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import { Prose } from './prose'

interface EmptyStateProps {
  readonly icon: LucideIcon
  readonly title: string
  readonly text?: string
  /** What to do next. */
  readonly children?: ReactNode
}

export function EmptyState({ icon: Icon, title, text, children }: EmptyStateProps): ReactNode {
  return (
    <div className="empty-state">
      <Icon aria-hidden size={24} strokeWidth={1.5} />
      <h2>{title}</h2>
      {text && (
        <p>
          <Prose text={text} />
        </p>
      )}
      {children && <div className="buttons">{children}</div>}
    </div>
  )
}
