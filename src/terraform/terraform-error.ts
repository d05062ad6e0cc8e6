import type { Diagnostic } from '../core/plan/plan'

/** Terraform ran, failed and left no plan. Secrets are already hidden in the diagnostics. */
export class TerraformError extends Error {
  constructor(
    message: string,
    readonly diagnostics: readonly Diagnostic[],
    /** Whether running `init` is the remedy. */
    readonly needsInit = false,
  ) {
    super(message)
    this.name = 'TerraformError'
  }
}
