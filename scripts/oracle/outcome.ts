import type { EditKind, SourceLine } from './edits'
import type { PlannedChange } from './workspace'

/** One edit or event, planned alone. */
export interface PlannedEdit {
  readonly kind: EditKind
  /** Empty for what is no text: a taint, `-replace`, or a lookup's source. */
  readonly at: readonly SourceLine[]
  readonly changes: readonly PlannedChange[]
}

/** One edit at one address, planned alone. */
export interface Trial {
  /** Which of the outcome's `edits`. */
  readonly edit: number
  readonly kind: EditKind
  /** One instance, unless a key brings several with it, or the edit cannot be narrowed. */
  readonly roots: readonly string[]
  readonly changes: readonly PlannedChange[]
}

/** What Terraform plans for one supposition, before any edit. */
export interface WhatIf {
  /** As `knockon what-if` takes them. */
  readonly args: readonly string[]
  readonly changes: readonly PlannedChange[]
}

/** All that Terraform said about one configuration. */
export interface Outcome {
  /** Every instance that there was before the edits. */
  readonly existing: readonly string[]
  readonly edits: readonly PlannedEdit[]
  readonly trials: readonly Trial[]
  /** The plan of all edits together. */
  readonly joint: readonly PlannedChange[]
  /** Its replacements and updates whose values end up as they were. */
  readonly needless: readonly string[]
  readonly whatIfs: readonly WhatIf[]
}

const CHANGING_ACTIONS = ['replace', 'update', 'read', 'create', 'delete']

/** Leaves out moves, and the lookups that were read while planning. */
export function changesIn(planned: readonly PlannedChange[]): PlannedChange[] {
  return planned.filter(({ action }) => CHANGING_ACTIONS.includes(action))
}

/** Whether a plan of one edit brings about a change of the joint plan. An update is a part of a replacement. */
export function brings({ changes }: Pick<Trial, 'changes'>, wanted: PlannedChange): boolean {
  return changes.some(
    ({ address, action }) =>
      address === wanted.address &&
      (action === wanted.action || (action === 'replace' && wanted.action === 'update')),
  )
}

/** A change has one reason, and the plan has no other record of `-replace`. */
const OUTRANK_REQUEST = ['tainted', 'replace_triggered_by']

/**
 * Some edits leave the joint plan the same as it is without them: a changed source of a lookup that is deferred, and
 * so never read; `-replace` of what a taint or replace_triggered_by replaces anyway; any edit of what another edit removes.
 */
export function leavesTrace({ kind, roots }: Trial, { existing, joint }: Outcome): boolean {
  const planned = joint.filter(({ address }) => roots.includes(address))
  // A removed lookup is no planned change, but the plan's two states show that it went.
  if (kind === 'keys') return planned.length > 0 || roots.some((root) => existing.includes(root))
  if (kind === 'lookup') return planned.some(({ action }) => action === 'looked-up')
  if (planned.length > 0 && planned.every(({ action }) => action === 'delete')) return false
  return kind !== 'replace' || planned.every(({ reason = '' }) => !OUTRANK_REQUEST.includes(reason))
}
