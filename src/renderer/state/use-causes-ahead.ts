import { useEffect, useEffectEvent } from 'react'
import { usePlan } from './plan-context'

/** Long enough for the present cause to be drawn first. */
const DELAY_MS = 500
const AHEAD = 2

/** People go down the list of causes, so what the next ones need is fetched while they read. */
export function useCausesAhead(cause: number | undefined, fetch: (cause: number) => unknown): void {
  const { causes } = usePlan().overview
  const fetchLatest = useEffectEvent(fetch)
  useEffect(() => {
    const first = (cause ?? 0) + 1
    const timer = setTimeout(() => {
      for (let next = first; next < Math.min(first + AHEAD, causes.length); next++) fetchLatest(next)
    }, DELAY_MS)
    return () => clearTimeout(timer)
  }, [causes, cause])
}
