import { join } from 'node:path'

/** `.js` or `.cjs`. The build defines it. */
declare const THREAD_EXTENSION: string | undefined

/** The built program of a thread. Source that runs as it is has none, and uses one thread. */
export function threadProgram(name: 'stack-thread' | 'state-thread'): string | undefined {
  return typeof THREAD_EXTENSION === 'string' ? join(import.meta.dirname, name + THREAD_EXTENSION) : undefined
}
