import { assemblePlan, destroysWithoutReason, isTargetingWarning } from '../assemble-plan'
import type { Action, Diagnostic, OutputChange, Plan, PlanMode, ResourceChange, Tool } from '../plan'

/** The figures of a "Plan:" line. */
export type Summary = readonly [add: number, change: number, destroy: number]

/** What has been read of one plan in a text. */
export class PlanDraft {
  readonly changes: ResourceChange[] = []
  readonly drift: ResourceChange[] = []
  readonly outputs: OutputChange[] = []
  readonly diagnostics: Diagnostic[] = []
  readonly remarks = new Set<string>()
  /** Managed instances that were reported as "Refreshing state". */
  readonly refreshed = new Set<string>()
  /** `listing` lasts from the announcement of the actions to the summary; errors after `over` are not the plan's. */
  stage: 'preamble' | 'drift' | 'listing' | 'summed-up' | 'over' = 'preamble'
  summary?: Summary
  mode?: PlanMode
  tool?: Tool
  toolVersion?: string
  failed = false
  unchanged = false
  cutShort = false

  constructor(readonly label: string | undefined) {}

  get hasErrors(): boolean {
    return this.failed || this.diagnostics.some(({ severity }) => severity === 'error')
  }

  /** An error alone is no plan, unless something shows that planning had begun. */
  get isPlan(): boolean {
    const listed = this.changes.length + this.drift.length + this.outputs.length > 0
    const began = this.failed || this.refreshed.size > 0 || this.label !== undefined
    return listed || this.unchanged || (this.hasErrors && began)
  }

  finish(): Plan {
    const gaps = this.gaps()
    return assemblePlan('text', {
      label: this.label,
      tool: this.tool,
      toolVersion: this.toolVersion,
      mode: this.mode ?? (this.destroysEverything() ? 'destroy' : 'normal'),
      errored: this.hasErrors,
      partial: gaps.length > 0 || this.diagnostics.some(isTargetingWarning),
      changes: this.changes,
      drift: this.drift,
      outputs: this.outputs,
      diagnostics: this.diagnostics,
      remarks: [...gaps, ...this.remarks],
    })
  }

  /** Text does not give its version, and old ones never give reasons, so nothing may be left standing either. */
  private destroysEverything(): boolean {
    const destroyed = new Set([...this.changes, ...this.drift].map(({ address }) => address.text))
    const { refreshed } = this
    return (
      refreshed.size > 0 &&
      destroysWithoutReason(this.changes) &&
      [...refreshed].every((text) => destroyed.has(text))
    )
  }

  private gaps(): string[] {
    const gaps = this.cutShort ? ['The text breaks off in the middle of a resource.'] : []
    if (!this.summary) {
      const expected = this.changes.length > 0 || (this.drift.length > 0 && !this.unchanged && !this.mode)
      return expected && !this.hasErrors
        ? [...gaps, 'The text has no "Plan:" line, so it may be only a part of the plan.']
        : gaps
    }
    const count = (...actions: Action[]): number =>
      this.changes.filter(({ action }) => actions.includes(action)).length
    const [add, change, destroy] = this.summary
    // A replacement that forgets the old object destroys nothing, so the last figure may be the lower one.
    if (
      add === count('create', 'replace') &&
      change === count('update') &&
      destroy >= count('delete') &&
      destroy <= count('delete', 'replace')
    )
      return gaps
    return [
      ...gaps,
      `The "Plan:" line counts ${add} to add, ${change} to change and ${destroy} to destroy, but the text lists ` +
        `${count('create', 'replace')}, ${count('update')} and ${count('delete', 'replace')}.`,
    ]
  }
}
