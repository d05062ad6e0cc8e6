import { useEffect } from 'react'
import type { Detail } from '../../core/views/view-model'
import { Recent } from '../../core/views/recent'
import type { Input } from '../../ipc/contract'
import type { Result } from '../../ipc/messages'
import { bridge } from '../state/bridge'
import { usePlan } from '../state/plan-context'
import { useAnswer, type Answered } from '../state/use-answer'

/** Long enough for the graph of the present cause to be drawn first. */
const AHEAD_DELAY_MS = 500

const details = new Recent<Result<Detail>>(8)

async function detailFor(input: Input<'view:detail'>): Promise<Result<Detail>> {
  const key = JSON.stringify(input)
  const result = details.get(key) ?? (await bridge.request('view:detail', input))
  return result.ok ? details.keep(key, result) : result
}

/** A cause's detail lists all of its replacements, so it is kept, and those of the next two are fetched ahead. */
export function useCause(index: number | undefined): Answered<'view:detail'> {
  const { plan, overview } = usePlan()
  useEffect(() => {
    const ahead = [...overview.causes.keys()].slice((index ?? 0) + 1, (index ?? 0) + 3)
    const timer = setTimeout(() => {
      for (const next of ahead) void detailFor({ ...plan, subject: { kind: 'cause', index: next } })
    }, AHEAD_DELAY_MS)
    return () => clearTimeout(timer)
  }, [plan, overview, index])
  return useAnswer(
    'view:detail',
    index === undefined ? null : { ...plan, subject: { kind: 'cause', index } },
    detailFor,
  )
}
