import { counted } from '../prose'
import type { Analysis } from './analysis'

function ofReplacements({ causes, replacements }: Analysis): string {
  const resources = counted(replacements.length, 'resource')
  if (causes.every(({ kind }) => kind === 'unexplained')) {
    return `${resources} ${replacements.length === 1 ? 'is' : 'are'} replaced; this input does not show why`
  }
  const avoidable = replacements.filter((replacement) => replacement.avoidable).length
  const start = `${counted(causes.length, 'cause')} ${causes.length === 1 ? 'replaces' : 'replace'} ${resources}`
  if (avoidable === 0) return start
  if (avoidable < replacements.length)
    return `${start}; ${avoidable.toLocaleString('en-US')} ${avoidable === 1 ? 'looks' : 'look'} avoidable`
  return `${start}; ${avoidable === 1 ? 'it looks' : avoidable === 2 ? 'both look' : 'all look'} avoidable`
}

function ofOtherChanges({ plan, summary, changes, drift, outputs }: Analysis): string {
  if (plan.mode === 'destroy') return `Destroy plan: ${counted(summary.delete, 'resource')} to delete`
  if (plan.mode === 'refresh-only')
    return `Refresh-only plan: ${counted(drift.length, 'resource')} changed outside Terraform`
  const counts = (['create', 'update', 'delete'] as const)
    .filter((action) => summary[action] > 0)
    .map((action) => `${summary[action].toLocaleString('en-US')} to ${action}`)
  if (counts.length > 0) return `Nothing is replaced: ${counts.join(', ')}`
  if (changes.length + outputs.length > 0) return 'Nothing is created, updated, replaced or deleted'
  return plan.partial ? 'No changes in this part of the plan' : 'No changes'
}

/** The whole plan in one line. */
export function headlineOf(analysis: Analysis): string {
  const { plan, replacements, changes, dependencies } = analysis
  if (plan.format === 'graph') return `Dependency graph of ${counted(dependencies.nodes.length, 'node')}`
  if (!plan.errored) return replacements.length > 0 ? ofReplacements(analysis) : ofOtherChanges(analysis)
  if (replacements.length > 0) return `Planning failed; until then, ${ofReplacements(analysis)}`
  return changes.length > 0 ? `Planning failed after ${counted(changes.length, 'change')}` : 'Planning failed'
}
