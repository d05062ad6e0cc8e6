import { useId, useState, type ReactNode } from 'react'
import { Button } from '../controls/button'
import { Modal } from '../controls/modal'
import { Prose } from '../controls/prose'
import { closeDialog } from '../state/session'

interface PassphraseDialogProps {
  readonly message: string
  readonly retry: (passphrase: string) => void
}

export function PassphraseDialog({ message, retry }: PassphraseDialogProps): ReactNode {
  const form = useId()
  const [passphrase, setPassphrase] = useState('')
  const footer = (
    <>
      <Button onClick={closeDialog}>Cancel</Button>
      <Button look="primary" type="submit" form={form} disabled={!passphrase}>
        Open
      </Button>
    </>
  )
  return (
    <Modal title="This plan is encrypted" size="small" footer={footer}>
      <form
        id={form}
        className="stack"
        onSubmit={(event) => {
          event.preventDefault()
          retry(passphrase)
        }}
      >
        <p>
          <Prose text={message} />
        </p>
        <input
          type="password"
          aria-label="Passphrase"
          placeholder="Passphrase"
          value={passphrase}
          onChange={({ target }) => setPassphrase(target.value)}
        />
        <p className="caption">The passphrase is not stored.</p>
      </form>
    </Modal>
  )
}
