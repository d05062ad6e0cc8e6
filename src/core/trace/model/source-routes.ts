import { extendTrail, type Hop, type Origin, type Source, type Trail } from '../../evaluate'
import type { TraceSource } from './sources'

/** One source of a value, and one way by which it arrives. */
export interface SourceRoute {
  readonly source: TraceSource
  readonly trail: Trail | undefined
  /** False when it arrives only under a `maybe`. */
  readonly sure: boolean
}

interface Visit {
  readonly origin: Origin
  readonly trail: Trail | undefined
  readonly narrowing: Narrowing | undefined
}

interface Narrowing {
  readonly wide: Source
  readonly narrow: Source
  readonly outer: Narrowing | undefined
  /** The same origin can be read under two narrowings, and must be walked under each. */
  readonly seen: Set<Origin>
}

function narrowed(source: Source, narrowing: Narrowing | undefined): Source {
  let result = source
  for (let at = narrowing; at; at = at.outer) if (at.wide === result) result = at.narrow
  return result
}

/** Lists an origin's sources, each once, in time proportional to the origin's size. */
export function routesOf(origin: Origin | undefined): SourceRoute[] {
  if (!origin) return []
  // Most values have one source, at the end of one line of hops.
  let trail: Trail | undefined
  let end = origin
  for (; end.kind === 'along'; end = end.from) trail = extendTrail(end.trail, trail)
  return end.kind === 'source' ? [{ source: end as TraceSource, trail, sure: true }] : walk(origin)
}

function walk(origin: Origin): SourceRoute[] {
  const routes = new Map<Source, SourceRoute>()
  const seen = new Set<Origin>()
  const doubtful: Visit[] = []
  // Sure routes go first, so that a source that also has a doubtful one is still called sure.
  for (const sure of [true, false]) {
    const stack: Visit[] = sure ? [{ origin, trail: undefined, narrowing: undefined }] : doubtful
    for (let visit = stack.pop(); visit; visit = stack.pop()) {
      const { origin: node, trail, narrowing } = visit
      if (node.kind === 'source') {
        const source = narrowed(node, narrowing)
        if (!routes.has(source)) routes.set(source, { source: source as TraceSource, trail, sure })
        continue
      }
      const visited = narrowing?.seen ?? seen
      if (visited.has(node)) continue
      visited.add(node)
      if (node.kind === 'join') {
        for (const part of node.parts.toReversed()) stack.push({ origin: part, trail, narrowing })
      } else if (node.kind === 'along') {
        stack.push({ origin: node.from, trail: extendTrail(node.trail, trail), narrowing })
      } else if (node.kind === 'maybe') {
        doubtful.push({ origin: node.from, trail, narrowing })
      } else {
        const inner = { wide: node.wide, narrow: node.narrow, outer: narrowing, seen: new Set<Origin>() }
        stack.push({ origin: node.from, trail, narrowing: inner })
      }
    }
  }
  return [...routes.values()]
}

export function hopsOf(trail: Trail | undefined): Hop[] {
  const hops: Hop[] = []
  const stack = trail ? [trail] : []
  for (let node = stack.pop(); node; node = stack.pop()) {
    if (node.kind === 'rope') stack.push(node.second, node.first)
    else hops.push(node)
  }
  return hops
}
