// Stand-ins until the engine's entry points land.
import type { Analysis, Certainty, Location, Replacement } from '../analysis/analysis'
import type { TraceGraph } from '../analysis/trace-graph'
import type { Highlight } from '../picture/picture'
import type { PictureRequest } from '../picture/request'
import type { Scene } from '../picture/scene'

type Step = { text: string; kind: string; certainty: Certainty; location?: Location }
export const headlineOf = (analysis: Analysis): string => `${analysis.summary.replace} replaced`
export const chainOf = (_graph: TraceGraph, _replacement: Replacement): Step[] => []
export const whyInnocent = (_graph: TraceGraph, _change: number): string | undefined => undefined
export const markdownOf = (_graph: TraceGraph, _subject: unknown): string => ''
export const highlightOf = (_g: TraceGraph, _s: Scene, _x: unknown): Highlight => ({ nodes: [], edges: [] })
export const buildScene = (_g: TraceGraph, { view }: PictureRequest): Scene => ({
  view,
  nodes: [],
  boxes: [],
  edges: [],
  notes: [],
})
