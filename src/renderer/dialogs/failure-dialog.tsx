import type { ReactNode } from 'react'
import type { Failure } from '../../ipc/messages'
import { Button } from '../controls/button'
import { FailureText } from '../controls/diagnostics'
import { Modal } from '../controls/modal'
import { closeDialog } from '../state/session'

export function FailureDialog({
  title,
  failure,
}: {
  readonly title: string
  readonly failure: Failure
}): ReactNode {
  const footer = (
    <Button look="primary" onClick={closeDialog}>
      OK
    </Button>
  )
  return (
    <Modal title={title} size={failure.diagnostics?.length ? 'medium' : 'small'} footer={footer}>
      <FailureText failure={failure} />
    </Modal>
  )
}
