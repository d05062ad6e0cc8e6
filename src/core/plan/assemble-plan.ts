import type { Diagnostic, Plan, PlanFormat, PlanMode, ResourceChange } from './plan'
import { isAtLeast } from './version'

function sortKey({ address, deposedKey = '' }: ResourceChange): string {
  return `${address.text.replace(/\[(\d+)\]/g, (_, index: string) => `[${index.padStart(16, '0')}]`)} ${deposedKey}`
}

function sortedBy<T>(items: readonly T[], keyOf: (item: T) => string): T[] {
  return items
    .map((item) => ({ item, key: keyOf(item) }))
    .sort((a, b) => (a.key < b.key ? -1 : Number(a.key !== b.key)))
    .map(({ item }) => item)
}

/** Fills in what a format cannot tell, and sorts: Terraform's own order differs from run to run. */
export function assemblePlan(format: PlanFormat, parts: Partial<Plan>): Plan {
  return {
    format,
    mode: 'normal',
    errored: false,
    targets: [],
    marksSecrets: false,
    variables: new Map(),
    diagnostics: [],
    remarks: [],
    ...parts,
    partial: parts.partial === true || parts.incomplete !== undefined,
    changes: sortedBy(parts.changes ?? [], sortKey),
    drift: sortedBy(parts.drift ?? [], sortKey),
    invocations: sortedBy(
      parts.invocations ?? [],
      ({ triggeredBy = '', event = '' }) => `${triggeredBy} ${event.startsWith('before') ? 0 : 1}`,
    ),
    outputs: sortedBy(parts.outputs ?? [], ({ name }) => name),
  }
}

export function destroysWithoutReason(changes: readonly ResourceChange[]): boolean {
  const current = changes.filter(({ address, deposedKey }) => address.mode === 'managed' && !deposedKey)
  return current.length > 0 && current.every(({ action, reason }) => action === 'delete' && !reason)
}

/** For formats that do not record the mode. From 1.1 on, only a destroy plan deletes without giving a reason. */
export function modeOfChanges(changes: readonly ResourceChange[], version: string | undefined): PlanMode {
  return destroysWithoutReason(changes) && isAtLeast(version, 1, 1) ? 'destroy' : 'normal'
}

export function isTargetingWarning({ summary }: Diagnostic): boolean {
  return summary.startsWith('Resource targeting is in effect')
}

export function deferralRemarks(count: number): string[] {
  return count > 0 ? [`Changes deferred to a later plan are not shown; there are ${count}.`] : []
}
