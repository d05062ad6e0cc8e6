import type { PlanRequest, RunControl } from './plan-request'
import { TerraformRun } from './terraform-run'

/** Runs `init`. It is given no input, so it fails rather than move state to another backend. */
export async function initDirectory(
  request: PlanRequest,
  { signal, onProgress }: RunControl = {},
): Promise<void> {
  const run = await TerraformRun.prepare(request, signal)
  const outcome = await run.command(['init', '-input=false', '-no-color'], [], (line) => {
    // Other lines can quote a module's URL, with its token.
    const message = /^(?:- )?((?:Initializing|Installing|Finding) .*?)\.*$/.exec(line)?.[1]
    if (message) onProgress?.({ message, refreshed: 0, planned: 0 })
  })
  if (!outcome.succeeded) throw run.failure('init', await run.diagnose(outcome))
}
