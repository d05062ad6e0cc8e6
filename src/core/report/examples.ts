import type { Cause, Change, ExplainedChange, Explanation, Replacement } from '../analysis/analysis'
import { losesData } from '../analysis/danger'
import type { TraceGraph } from '../analysis/trace-graph'
import { dangerOf } from './order'

export interface Examples {
  readonly replacement?: Replacement
  /** The most dangerous of all, where that is no replacement. */
  readonly other?: Pick<Change, 'address'> & Partial<Pick<Change, 'action'>> & { readonly why: Explanation }
}

/**
 * The changes whose chains tell a cause best. Among those alike in danger it is the furthest from the roots, whose
 * chain holds the shorter ones, and for clarity one with no other cause.
 */
export function examplesOf(graph: TraceGraph, cause: Cause, depths: readonly number[]): Examples {
  const { changes, replacements, failures, outputs } = graph.analysis
  const roots = new Set(cause.roots)
  const danger = (why: ExplainedChange | undefined): number => {
    const change = changes[why?.change ?? -1]
    return change ? dangerOf({ action: change.action, losesData: losesData(change) }) : Infinity
  }
  const order = (a: ExplainedChange, b: ExplainedChange): number =>
    danger(a) - danger(b) ||
    Number(roots.has(a.change)) - Number(roots.has(b.change)) ||
    graph.causesOf(a).length - graph.causesOf(b).length ||
    (depths[b.fact] ?? 0) - (depths[a.fact] ?? 0)
  const best = <Why extends ExplainedChange>(all: readonly Why[]): Why | undefined =>
    all.reduce<Why | undefined>((found, why) => (found && order(found, why) <= 0 ? found : why), undefined)

  const replacement = best(cause.replacements.flatMap((index) => replacements[index] ?? []))
  const failure = failures[cause.failures[0] ?? -1]
  if (failure) return { replacement, other: { address: failure.address, why: failure } }
  const why = best(cause.changes.flatMap((change) => graph.explanationOf(change) ?? []))
  const change = changes[why?.change ?? -1]
  if (why && change && danger(why) < danger(replacement))
    return { replacement, other: { address: change.address, action: change.action, why } }
  const output = replacement ? undefined : outputs[cause.outputs[0] ?? -1]
  return { replacement, other: output?.why && { address: `output.${output.name}`, why: output.why } }
}
