import { Readable } from 'node:stream'
import { runCommandLine } from '../cli/run-command-line'

export interface Run {
  readonly status: number
  readonly stdout: string
  readonly stderr: string
}

interface Surroundings {
  readonly input?: Uint8Array
  readonly env?: NodeJS.ProcessEnv
  /** Makes standard output a terminal of this width. */
  readonly columns?: number
}

/** Runs the command line in this process. */
export async function knockon(args: string[], { input, env = {}, columns }: Surroundings = {}): Promise<Run> {
  const written = { stdout: '', stderr: '' }
  const status = await runCommandLine(args, {
    stdin: Readable.from(input ? [input] : []),
    stdout: { write: (text) => (written.stdout += text), isTTY: columns !== undefined, columns },
    stderr: { write: (text) => (written.stderr += text) },
    env: { KNOCKON_DEBUG: '1', ...env },
  })
  return { status, ...written }
}
