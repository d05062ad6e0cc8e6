import { remember } from '../../remember'
import type { Doubt } from '../../vocabulary'
import { hidesChange, isUnknown, type Influence, type Root } from '../blame/changed-argument'
import type { Instance } from '../model/instance'
import { hopsOf } from '../model/source-routes'
import type { Edge, TraceFact } from './fact'

/** A fact with all that lies behind it summed up. */
export interface SettledFact {
  readonly fact: TraceFact
  /** Its place in `FactGraph.facts`. */
  readonly position: number
  readonly edges: readonly Edge[]
  readonly own: readonly Root[]
  /** Facts with the same roots share one array. */
  readonly roots: readonly Root[]
  /** Every doubt on its chains. */
  readonly doubts: readonly Doubt[]
}

const instanceSets = new WeakMap<readonly Root[], readonly Instance[]>()

/** The instances that some roots are at, each once. */
export function instancesAt(roots: readonly Root[]): readonly Instance[] {
  return remember(instanceSets, roots, () => [...new Set(roots.map(({ instance }) => instance))])
}

interface OpenFact {
  readonly fact: TraceFact
  readonly edges: readonly Edge[]
  next: number
}

/** An unknown leaves any condition open. A known change that it hides may have left it as it was. */
function doubtedIfHidden(edge: Edge): Edge {
  const { from, influence, doubt } = edge
  const isHidden =
    !doubt &&
    influence?.source?.isUnknown &&
    from.reasons.args.some((arg) => isUnknown(arg) && hidesChange(arg))
  return isHidden && hopsOf(influence.trail).some(({ name }) => name === 'condition')
    ? { ...edge, doubt: 'hidden-condition' }
    : edge
}

/** Everything that leads to the given facts, causes before effects, found without recursion. */
export class FactGraph {
  readonly facts = new Map<TraceFact, SettledFact>()
  private readonly rootSets = new Map<string, readonly Root[]>()
  private readonly unions = new Map<string, readonly Root[]>()
  private readonly ids = new Map<object, number>()

  constructor(private readonly finder: { behind(influence: Influence): TraceFact }) {}

  add(goal: TraceFact): SettledFact {
    const entered = new Set([goal])
    const stack = this.facts.has(goal) ? [] : [this.open(goal)]
    for (let opened = stack.at(-1); opened; opened = stack.at(-1)) {
      const from = opened.edges[opened.next++]?.from
      if (!from) {
        this.settle(opened)
        stack.pop()
      } else if (!this.facts.has(from) && !entered.has(from)) {
        entered.add(from)
        stack.push(this.open(from))
      }
    }
    return this.settled(goal)
  }

  settled(fact: TraceFact): SettledFact {
    const settled = this.facts.get(fact)
    if (!settled) throw new Error('The fact is not in the graph.')
    return settled
  }

  private open(fact: TraceFact): OpenFact {
    const { args, edges } = fact.reasons
    const flows = args.flatMap((arg) =>
      arg.influences.map((influence): Edge => {
        const { kind, doubt } = influence
        return { from: this.finder.behind(influence), kind, doubt, influence, arg, place: arg.place }
      }),
    )
    return { fact, edges: [...edges, ...flows], next: 0 }
  }

  private settle({ fact, edges: all }: OpenFact): void {
    const { args, own: direct, doubt } = fact.reasons
    const { instance } = fact.subject
    // Only inferred links can form a cycle. The one that closes it is dropped.
    const edges = all.filter((edge) => this.facts.has(edge.from)).map(doubtedIfHidden)
    const own = [...direct, ...args.flatMap((arg) => arg.own)]
    const doubts = new Set([doubt ?? undefined, ...args.map((arg) => arg.doubt)])
    if (instance && edges.length + own.length === 0) {
      own.push({ instance, kind: 'unexplained' })
      doubts.add('unexplained')
    }
    const sets = new Set<readonly Root[]>(own.length > 0 ? [this.intern(own)] : [])
    for (const edge of edges) {
      const from = this.settled(edge.from)
      const only = edge.influence?.onlyRoots
      sets.add(only ? this.intern(from.roots.filter((root) => only.has(root.instance))) : from.roots)
      doubts.add(edge.doubt)
      for (const earlier of from.doubts) doubts.add(earlier)
    }
    this.facts.set(fact, {
      fact,
      position: this.facts.size,
      edges,
      own,
      roots: this.union([...sets]),
      doubts: [...doubts].filter((one) => one !== undefined),
    })
  }

  private union(sets: readonly (readonly Root[])[]): readonly Root[] {
    const [first] = sets
    if (first && sets.length === 1) return first
    return remember(this.unions, this.keyOf(sets), () => this.intern([...new Set(sets.flat())]))
  }

  private intern(roots: readonly Root[]): readonly Root[] {
    return remember(this.rootSets, this.keyOf(roots), () => roots)
  }

  private keyOf(items: readonly object[]): string {
    return Int32Array.from(items, (item) => remember(this.ids, item, () => this.ids.size))
      .sort()
      .join()
  }
}
