import { spawnSync, type SpawnSyncOptions } from 'node:child_process'

export function isRoot(): boolean {
  return process.getuid?.() === 0
}

/** What the program printed, or undefined if it is missing or failed. */
export function outputOf(program: string, args: string[]): string | undefined {
  const result = spawnSync(program, args, { encoding: 'utf8', maxBuffer: Infinity })
  return result.status === 0 ? result.stdout : undefined
}

/** Runs a step of the set-up in view. It prints to standard error, so that standard output stays the product's. */
export function succeeds(program: string, args: string[], options: SpawnSyncOptions = {}): boolean {
  return spawnSync(program, args, { stdio: ['ignore', 2, 2], ...options }).status === 0
}
