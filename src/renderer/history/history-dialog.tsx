import { Trash2 } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { HistoryEntry, Result } from '../../ipc/messages'
import { open } from '../actions/opening'
import { Button, IconButton } from '../controls/button'
import { Modal } from '../controls/modal'
import { bridge } from '../state/bridge'
import { showFailure } from '../state/session'
import { useHistory } from '../state/use-history'
import { EntryList } from './entry-list'

async function save(change: Promise<Result<void>>): Promise<void> {
  const result = await change
  if (!result.ok) showFailure('The history could not be changed', result.failure)
}

export function HistoryDialog(): ReactNode {
  const history = useHistory()
  const [query, setQuery] = useState('')
  const words = query.toLowerCase().split(/\s+/)
  const entries = (history ?? []).filter(({ name, path, note, headline }) => {
    const text = [name, path, note, headline].join('\n').toLowerCase()
    return words.every((word) => text.includes(word))
  })
  return (
    <Modal title="History" size="large" footer={history && history.length > 0 && <ClearAll />}>
      <input
        type="search"
        aria-label="Search the history"
        placeholder="Search names, paths and notes"
        value={query}
        onChange={({ target }) => setQuery(target.value)}
      />
      <div className="history">
        <EntryList
          label="History"
          entries={entries}
          first={50}
          onChoose={({ id }) => void open({ kind: 'history', entry: id })}
        >
          {(entry) => (
            <>
              <Note entry={entry} />
              <IconButton
                icon={Trash2}
                label={`Delete ${entry.name} from the history`}
                onClick={() => void save(bridge.request('history:delete', entry.id))}
              />
            </>
          )}
        </EntryList>
        {history && entries.length === 0 && (
          <p className="muted">
            {history.length > 0 ? 'No plan matches.' : 'Plans that you open are listed here.'}
          </p>
        )}
      </div>
    </Modal>
  )
}

/** Saved with every key, so that no way of leaving the dialog loses it. */
function Note({ entry }: { readonly entry: HistoryEntry }): ReactNode {
  return (
    <input
      className="entry-note"
      aria-label={`Note on ${entry.name}`}
      placeholder="Add a note"
      maxLength={2000}
      defaultValue={entry.note}
      onChange={({ target }) =>
        void save(bridge.request('history:note', { entry: entry.id, note: target.value }))
      }
    />
  )
}

function ClearAll(): ReactNode {
  const [asking, setAsking] = useState(false)
  return (
    <>
      {asking && (
        <>
          <p className="spacer" role="alert">
            Delete every plan and note, and forget which directories are trusted?
          </p>
          <Button look="danger" onClick={() => void save(bridge.request('history:clear', undefined))}>
            Delete everything
          </Button>
        </>
      )}
      <Button onClick={() => setAsking(!asking)}>{asking ? 'Keep them' : 'Clear all…'}</Button>
    </>
  )
}
