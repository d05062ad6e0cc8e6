import { outlinesOf, overviewOf } from './describe-report'
import { section, type Block } from './document'
import { fitComment, type CommentPart } from './fit-comment'
import type { Report } from './report-schema'

/** A pull-request comment. `diagrams` holds the Mermaid text of each plan that has one. */
export function markdownReport(report: Report, diagrams: readonly (string | undefined)[] = []): string {
  const plans = outlinesOf(report).flatMap(({ opening, causes, findings, details }, plan) => {
    const text = diagrams[plan]
    const graph = text ? [section('Graph', [{ kind: 'listing', language: 'mermaid', text }])] : []
    return [
      ...partsOf(opening.slice(0, 2), 'heading', 0),
      ...partsOf(opening.slice(2), 'notice', 1),
      ...partsOf(causes, 'cause', 2),
      ...partsOf(graph, 'graph', 4),
      ...partsOf(findings, 'finding', 3),
      ...partsOf(details, 'list', 5),
    ]
  })
  return fitComment([...partsOf(overviewOf(report), 'heading', 0), ...plans])
}

function partsOf(blocks: readonly Block[], noun: string, rank: number): CommentPart[] {
  return blocks.map((block) => ({ block, noun, rank }))
}
