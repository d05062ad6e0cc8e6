import { getSystemErrorMap } from 'node:util'
import { InputError } from '../core/input-error'

function isSystemError(error: unknown): error is Error & { errno: number; code: string; path?: string } {
  return error instanceof Error && 'errno' in error && typeof error.errno === 'number'
}

/** Runs a file operation, and words the system's refusal for the person: "Cannot read x: permission denied." */
export async function withFileErrors<Result>(
  verb: 'read' | 'write' | 'run',
  path: string,
  operation: () => Promise<Result>,
): Promise<Result> {
  try {
    return await operation()
  } catch (error) {
    if (!isSystemError(error)) throw error
    const reason = error.code === 'EISDIR' ? 'it is a directory' : getSystemErrorMap().get(error.errno)?.[1]
    throw new InputError(`Cannot ${verb} ${error.path ?? path}: ${reason ?? error.code}.`)
  }
}

/** For `catch`: something that is not there reads as undefined, and any other failure stands. */
export function unlessMissing(error: unknown): undefined {
  if (isSystemError(error) && (error.code === 'ENOENT' || error.code === 'ENOTDIR')) return undefined
  throw error
}
