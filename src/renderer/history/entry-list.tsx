import './history.css'
import { BookOpen, ClipboardPaste, FileText, Folder, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import type { HistoryEntry, OriginKind } from '../../ipc/messages'
import { Folded } from '../controls/folded'
import { Badge, Counts } from '../controls/marks'
import { Shortened } from '../controls/prose'
import { timeOf } from '../controls/wording'

const ICONS: Readonly<Record<OriginKind, LucideIcon>> = {
  file: FileText,
  directory: Folder,
  pasted: ClipboardPaste,
  example: BookOpen,
}

interface EntryListProps {
  readonly label: string
  readonly entries: readonly HistoryEntry[]
  readonly first: number
  readonly onChoose: (entry: HistoryEntry) => void
  /** Controls beside each entry. */
  readonly children?: (entry: HistoryEntry) => ReactNode
}

export function EntryList({ label, entries, first, onChoose, children }: EntryListProps): ReactNode {
  return (
    <ul className="entries" aria-label={label}>
      <Folded items={entries} first={first}>
        {(entry) => {
          const Icon = ICONS[entry.origin]
          const note = children ? '' : entry.note
          return (
            <li key={entry.id}>
              <button type="button" className="entry" title={entry.headline} onClick={() => onChoose(entry)}>
                <Icon aria-hidden size={16} />
                <span className="row-lines">
                  <span className="clipped">{entry.name}</span>
                  {note ? (
                    <span className="caption clipped">{note}</span>
                  ) : (
                    <Shortened text={entry.path ?? entry.headline} className="caption" />
                  )}
                </span>
                {entry.errored && <Badge tone="bad">Errored</Badge>}
                <span className="entry-facts caption">
                  <Counts summary={entry.summary} />
                  {timeOf(entry.openedAt)}
                </span>
              </button>
              {children?.(entry)}
            </li>
          )
        }}
      </Folded>
    </ul>
  )
}
