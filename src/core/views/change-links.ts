import type { Change } from '../analysis/analysis'
import type { TraceGraph } from '../analysis/trace-graph'
import { InputError } from '../input-error'
import type { Action } from '../plan/plan'
import type { ChangeLink } from './view-model'

/** The actions, the gravest first. */
export const GRAVITY: readonly Action[] = [
  'replace',
  'delete',
  'update',
  'create',
  'read',
  'forget',
  'other',
  'no-op',
]

export function entryAt<Entry>(list: readonly Entry[], index: number): Entry {
  const entry = list[index]
  if (entry === undefined) throw new InputError('That is not part of this plan.')
  return entry
}

/** A deposed object shares its address with the current one. */
export function labelOf(change: Change): string {
  return change.deposedKey ? `${change.address} (deposed ${change.deposedKey})` : change.address
}

/** False for an unchanged instance that is listed only because a chain passes it. */
export function isPlanned(change: Change): boolean {
  return change.action !== 'no-op' || change.movedFrom !== undefined || change.importing === true
}

export function trailOf(modules: readonly string[]): string {
  return modules.map((step) => step.slice('module.'.length)).join(' › ')
}

export function linkTo(graph: TraceGraph, index: number): ChangeLink {
  const change = entryAt(graph.analysis.changes, index)
  const avoidable = graph.replacementOf(index)?.avoidable
  return { change: index, ...namesOf(labelOf(change), change.modules), action: change.action, avoidable }
}

export function namesOf(
  address: string,
  modules: readonly string[],
): Pick<ChangeLink, 'address' | 'name' | 'modules'> {
  const name = address.slice(modules.reduce((length, step) => length + step.length + 1, 0))
  return { address, name, modules: trailOf(modules) }
}

export function linksTo(graph: TraceGraph, changes: Iterable<number>): ChangeLink[] {
  return Array.from(changes, (change) => linkTo(graph, change))
}

export function linksToReplacements(graph: TraceGraph, replacements: readonly number[]): ChangeLink[] {
  return replacements.map((index) => linkTo(graph, entryAt(graph.analysis.replacements, index).change))
}

/** The changes that neither are a replacement nor lead to one, the gravest first. */
export function otherChanges(graph: TraceGraph): ChangeLink[] {
  const { changes, replacements } = graph.analysis
  const involved = graph.changesOf(graph.upstream(replacements.map(({ fact }) => fact)).facts)
  const others = changes.flatMap((change, index) =>
    isPlanned(change) && !involved.has(index) ? [index] : [],
  )
  return linksTo(graph, others).sort((a, b) => GRAVITY.indexOf(a.action) - GRAVITY.indexOf(b.action))
}
