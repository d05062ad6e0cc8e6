import { InputError } from '../core/input-error'
import type { Failure, Result } from '../ipc/messages'
import { TerraformError } from '../terraform/terraform-error'

/** A failure that is already in the form that the window is told, such as one from another process. */
export class FailureError extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message)
  }
}

export function cancelled(): FailureError {
  return new FailureError({ kind: 'cancelled', message: 'Cancelled.' })
}

export function failureOf(error: unknown): Failure {
  if (error instanceof FailureError) return error.failure
  if (error instanceof InputError) return { kind: error.needs ?? 'input', message: error.message }
  if (error instanceof TerraformError) {
    const { needsInit, message, diagnostics } = error
    return { kind: needsInit ? 'init' : 'terraform', message, diagnostics }
  }
  return { kind: 'internal', message: error instanceof Error ? error.message : String(error) }
}

/** Errors lose their fields between processes, so they travel as results. */
export async function resultOf<Value>(work: () => Value | Promise<Value>): Promise<Result<Value>> {
  try {
    return { ok: true, value: await work() }
  } catch (error) {
    return { ok: false, failure: failureOf(error) }
  }
}
