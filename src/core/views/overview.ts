import { headlineOf } from '../analysis/headline'
import type { TraceGraph } from '../analysis/trace-graph'
import { isPlanned, otherChanges } from './change-links'
import type { Overview } from './view-model'

export function overviewOf(graph: TraceGraph): Overview {
  const { analysis } = graph
  return {
    plan: analysis.plan,
    summary: analysis.summary,
    headline: headlineOf(analysis),
    notices: analysis.notices,
    causes: analysis.causes.map(({ id, kind, title, subject, avoidable, replacements }) => {
      return { id, kind, title, subject, avoidable, replacements: replacements.length }
    }),
    warnings: analysis.findings.flatMap(({ title, location, replacements }, finding) =>
      replacements.length === 0 ? [{ finding, title, location }] : [],
    ),
    otherChanges: otherChanges(graph).length,
    rows: analysis.changes.filter(isPlanned).length + analysis.drift.length + analysis.outputs.length,
    dependencies: analysis.dependencies.basis,
  }
}
