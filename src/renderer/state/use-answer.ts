import { useCallback, useEffect, useEffectEvent, useState } from 'react'
import type { Channel, Input } from '../../ipc/contract'
import type { Failure, Result } from '../../ipc/messages'
import { bridge, type Reply } from './bridge'

export interface Answered<Name extends Channel> {
  /** The latest answer, which stays while the next is awaited, so that nothing flickers. */
  readonly value?: Reply<Name>
  /** The question that `value` answers. */
  readonly input?: Input<Name>
  readonly failure?: Failure
  readonly pending: boolean
  readonly askAgain: () => void
}

type Outcome<Name extends Channel> = Pick<Answered<Name>, 'value' | 'input' | 'failure'> & { key?: string }

/** Asks whenever the input changes. `null` asks nothing, and has no answer. `ask` stands in for the bridge. */
export function useAnswer<Name extends Channel>(
  channel: Name,
  input: Input<Name> | null,
  ask?: (input: Input<Name>) => Promise<Result<Reply<Name>>>,
): Answered<Name> {
  const [outcome, setOutcome] = useState<Outcome<Name>>({})
  const [attempt, setAttempt] = useState(0)
  const askAgain = useCallback(() => setAttempt((count) => count + 1), [])
  const key = `${attempt} ${JSON.stringify(input)}`

  const latestInput = useEffectEvent(() => input)
  useEffect(() => {
    const asked = latestInput()
    if (asked === null) return undefined
    let overtaken = false
    void (ask?.(asked) ?? bridge.request(channel, asked)).then((result) => {
      if (overtaken) return
      setOutcome(result.ok ? { key, input: asked, value: result.value } : { key, failure: result.failure })
    })
    return () => {
      overtaken = true
    }
  }, [channel, ask, key])

  if (input === null) {
    if (outcome.key !== undefined) setOutcome({})
    return { pending: false, askAgain }
  }
  const pending = outcome.key !== key
  return { ...outcome, failure: pending ? undefined : outcome.failure, pending, askAgain }
}
