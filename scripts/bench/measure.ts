import { spawnSync } from 'node:child_process'
import { closeSync, openSync } from 'node:fs'

export interface Measure {
  readonly seconds: number
  readonly megabytes: number
}

/** Makes the measured process report its peak memory. On Linux, `maxRSS` would count its parent's memory too. */
const REPORT_PEAK = `data:text/javascript,${encodeURIComponent(`
  import { readFileSync, writeSync } from 'node:fs'
  import { isMainThread } from 'node:worker_threads'
  const peak = () =>
    process.platform === 'linux'
      ? parseInt(readFileSync('/proc/self/status', 'utf8').split('VmHWM:')[1])
      : process.resourceUsage().maxRSS
  if (isMainThread) process.on('exit', () => writeSync(3, String(peak())))
`)}`

export function secondsOf(work: () => void): number {
  const start = performance.now()
  work()
  return (performance.now() - start) / 1000
}

/** One whole Node process, from start to exit, writing its standard output to a file. */
export function measureNode(args: readonly string[], output: string): Measure {
  const stdout = openSync(output, 'w')
  let kilobytes = 0
  const seconds = secondsOf(() => {
    const run = spawnSync(process.execPath, ['--import', REPORT_PEAK, ...args], {
      stdio: ['ignore', stdout, 'inherit', 'pipe'],
    })
    if (run.status !== 0) throw new Error(`node ${args.join(' ')} ended with ${run.signal ?? run.status}.`)
    kilobytes = Number(run.output[3])
  })
  closeSync(stdout)
  return { seconds, megabytes: kilobytes / 1024 }
}

function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN
}

/** Medians over several rounds. Each round runs every subject once, so that a slow spell hits them all alike. */
export function sideBySide<Name extends string>(
  subjects: Record<Name, () => Measure>,
  rounds: number,
): Record<Name, Measure> {
  const entries = Object.entries<() => Measure>(subjects)
  const runs = Array.from({ length: rounds }, () => entries.map(([, run]) => run()))
  const medians = entries.map(([name], index) => {
    const own = runs.flatMap((round) => round[index] ?? [])
    return [
      name,
      { seconds: median(own.map((one) => one.seconds)), megabytes: median(own.map((one) => one.megabytes)) },
    ]
  })
  return Object.fromEntries(medians) as Record<Name, Measure>
}
