import { printable } from '../core/prose'
import type { Inputs } from '../input/inputs'
import { describePlan } from '../terraform/plan-command'
import { planDirectory } from '../terraform/plan-directory'
import type { PlanRequest, Progress } from '../terraform/plan-request'
import { planWithPatch } from '../terraform/try-fix'
import type { Streams } from './streams'

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const
const CLEAR_LINE = '\r\x1b[K'

/** Plans a directory, or a patched copy of it. It says what it runs, and stops Terraform when it is stopped. */
export async function planInTerminal(
  request: PlanRequest,
  { stderr, env }: Streams,
  diff?: string,
): Promise<Inputs> {
  const { text, injected } = await describePlan(request)
  const place = diff === undefined ? request.directory : 'a scratch copy with the fix'
  stderr.write(printable(`Running in ${place}: ${text}\n`))
  for (const setting of injected) stderr.write(printable(`  with more arguments from ${setting}\n`))

  const live = stderr.isTTY === true && env.TERM !== 'dumb'
  const onProgress = ({ message, refreshed, planned }: Progress): void => {
    const line = printable(`${refreshed} refreshed, ${planned} planned · ${message}`)
    if (live) stderr.write(CLEAR_LINE + line.slice(0, (stderr.columns || Infinity) - 1))
  }
  const stopping = new AbortController()
  const stop = (): void => stopping.abort()
  const control = { signal: stopping.signal, onProgress }
  for (const signal of STOP_SIGNALS) process.on(signal, stop)
  try {
    return await (diff === undefined
      ? planDirectory(request, control)
      : planWithPatch(request, diff, control))
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, stop)
    if (live) stderr.write(CLEAR_LINE)
  }
}
