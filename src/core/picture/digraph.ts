export type Arrow<Vertex> = readonly [from: Vertex, to: Vertex]

/** A small directed graph that may have cycles: folding can join both ends of a path. No walk recurses. */
export class Digraph<Vertex> {
  private readonly sources = new Map<Vertex, Set<Vertex>>()
  private readonly targets = new Map<Vertex, Set<Vertex>>()

  /** Arrows that repeat, loop, or touch an unlisted vertex are ignored. */
  constructor(
    readonly vertices: readonly Vertex[],
    arrows: Iterable<Arrow<Vertex>>,
  ) {
    for (const vertex of vertices) {
      this.sources.set(vertex, new Set())
      this.targets.set(vertex, new Set())
    }
    for (const [from, to] of arrows) {
      if (from === to || !this.sources.has(from) || !this.sources.has(to)) continue
      this.sources.get(to)?.add(from)
      this.targets.get(from)?.add(to)
    }
  }

  before(vertex: Vertex): ReadonlySet<Vertex> {
    return this.sources.get(vertex) ?? new Set()
  }

  after(vertex: Vertex): ReadonlySet<Vertex> {
    return this.targets.get(vertex) ?? new Set()
  }

  arrows(): Arrow<Vertex>[] {
    return this.vertices.flatMap((from) => Array.from(this.after(from), (to) => [from, to] as const))
  }

  /** The starts, and all that they lead to or come from. */
  reach(starts: Iterable<Vertex>, way: 'before' | 'after'): Set<Vertex> {
    return closure(starts, (vertex) => this[way](vertex))
  }

  /** Sources first. Only an arrow that closes a cycle points back. */
  order(): Vertex[] {
    const order: Vertex[] = []
    const seen = new Set<Vertex>()
    const stack: { vertex: Vertex; sources: Iterator<Vertex> }[] = []
    const enter = (vertex: Vertex): void => {
      if (!seen.has(vertex)) stack.push({ vertex, sources: this.before(vertex).values() })
      seen.add(vertex)
    }
    for (const vertex of this.vertices) {
      enter(vertex)
      for (let top = stack.at(-1); top; top = stack.at(-1)) {
        const next = top.sources.next()
        if (next.done) {
          order.push(top.vertex)
          stack.pop()
        } else enter(next.value)
      }
    }
    return order
  }

  /** The length of the longest path into each vertex, in the sequence of `order`. */
  depths(): Map<Vertex, number> {
    const depths = new Map<Vertex, number>()
    for (const vertex of this.order()) {
      let depth = 0
      for (const source of this.before(vertex)) depth = Math.max(depth, (depths.get(source) ?? -1) + 1)
      depths.set(vertex, depth)
    }
    return depths
  }

  /** Maps each vertex to the first one of its connected part. */
  parts(): Map<Vertex, Vertex> {
    const firsts = new Map<Vertex, Vertex>()
    for (const first of this.vertices) {
      if (firsts.has(first)) continue
      for (const vertex of closure([first], (at) => [...this.before(at), ...this.after(at)]))
        firsts.set(vertex, first)
    }
    return firsts
  }
}

export function closure<Vertex>(
  starts: Iterable<Vertex>,
  next: (vertex: Vertex) => Iterable<Vertex>,
): Set<Vertex> {
  const reached = new Set(starts)
  for (const vertex of reached) for (const neighbour of next(vertex)) reached.add(neighbour)
  return reached
}

/** The arrows along a path. */
export function pairsOf<Member>(members: readonly Member[]): Arrow<Member>[] {
  return members.flatMap((right, index) => {
    const left = members[index - 1]
    return left === undefined ? [] : [[left, right] as const]
  })
}
