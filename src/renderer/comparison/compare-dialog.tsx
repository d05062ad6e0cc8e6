import { FolderOpen } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { choosePath, compareWith } from '../actions/opening'
import { Button } from '../controls/button'
import { Segmented } from '../controls/choices'
import { Modal } from '../controls/modal'
import { fileNameOf, timeOf } from '../controls/wording'
import { EntryList } from '../history/entry-list'
import { useSession } from '../state/session'
import { useHistory } from '../state/use-history'

const ORDERS = [
  { value: 'older', label: 'came before this one' },
  { value: 'newer', label: 'came after this one' },
] as const

export function CompareDialog(): ReactNode {
  const document = useSession((session) => session.document)
  const [otherIs, setOtherIs] = useState<'older' | 'newer'>('older')
  const history = useHistory()
  const others = (history ?? [])
    .filter(({ id }) => id !== document?.entry)
    .toSorted((a, b) => Number(b.path === document?.path) - Number(a.path === document?.path))

  async function chooseFile(): Promise<void> {
    const path = await choosePath('plan')
    if (path) await compareWith({ kind: 'path', path }, fileNameOf(path), otherIs)
  }

  return (
    <Modal title="Compare with another plan" size="large">
      <div className="buttons">
        <span className="muted">The other plan</span>
        <Segmented label="The other plan" value={otherIs} choices={ORDERS} onChange={setOtherIs} />
        <span className="spacer" />
        <Button icon={FolderOpen} onClick={() => void chooseFile()}>
          Choose a file…
        </Button>
      </div>
      {history && others.length === 0 && (
        <p className="muted">No other plan has been opened yet. Choose a file.</p>
      )}
      <EntryList
        label="Earlier plans"
        entries={others}
        first={20}
        onChoose={({ id, name, openedAt }) =>
          void compareWith({ kind: 'history', entry: id }, `${name} (${timeOf(openedAt)})`, otherIs)
        }
      />
    </Modal>
  )
}
