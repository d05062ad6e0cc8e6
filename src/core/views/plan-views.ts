import type { Analysis } from '../analysis/analysis'
import { TraceGraph } from '../analysis/trace-graph'
import { buildScene } from '../picture/build-scene'
import type { PictureRequest } from '../picture/request'
import type { Scene } from '../picture/scene'
import { overviewOf } from './overview'
import { SearchIndex } from './search-index'
import type { Matches, Overview } from './view-model'

/** One open plan, with what is worth keeping between the window's questions about it. */
export class PlanViews {
  readonly graph: TraceGraph
  private index?: SearchIndex
  private latest?: { readonly key: string; readonly scene: Scene }

  constructor(analysis: Analysis) {
    this.graph = new TraceGraph(analysis)
  }

  overview(): Overview {
    return overviewOf(this.graph)
  }

  search(query: string): Matches {
    this.index ??= new SearchIndex(this.graph.analysis)
    return this.index.find(query)
  }

  /** The scene on screen is asked for again with every highlight. */
  scene(request: PictureRequest): Scene {
    const key = JSON.stringify(request)
    if (this.latest?.key !== key) this.latest = { key, scene: buildScene(this.graph, request) }
    return this.latest.scene
  }
}
