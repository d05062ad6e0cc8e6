import type { Analysis } from '../analysis/analysis'
import { TraceGraph } from '../analysis/trace-graph'
import { buildScene } from '../picture/build-scene'
import { toMermaid } from '../picture/mermaid'
import { firstChangeAt } from './select-address'

/** Mermaid refuses to draw more than 500 edges, and long before that a comment's reader has given up. */
const MOST_EDGES = 150

/** The causes of a plan, or of one address, as Mermaid text; nothing where a picture would not help. */
export function diagramOf(analysis: Analysis, address?: string): string | undefined {
  const change = address === undefined ? undefined : firstChangeAt(analysis, address)
  if (analysis.replacements.length === 0 || (address !== undefined && change === undefined)) return undefined
  const graph = new TraceGraph(analysis)
  const scope = change === undefined ? undefined : ({ kind: 'change', change } as const)
  const scene = buildScene(graph, { view: 'causes', scope })
  return scene.edges.length > 0 && scene.edges.length <= MOST_EDGES ? toMermaid(scene) : undefined
}
