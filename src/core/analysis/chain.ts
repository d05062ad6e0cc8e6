import { code, counted } from '../prose'
import type { Certainty, Link, Location, Replacement, RouteStep } from './analysis'
import { rootPhrase } from './root-sentence'
import type { TraceGraph } from './trace-graph'
import { WAIT_SUBJECTS } from './wait-phrase'

/** One sentence of "why is this replaced?". `also` steps follow the chain, and name what else would force it. */
export interface Step {
  readonly kind: 'root' | 'wait' | 'route' | 'unknown' | 'changed' | 'trigger' | 'also'
  /** Code is between backticks. */
  readonly text: string
  readonly certainty: Certainty
  readonly change?: number
  readonly fact?: number
  readonly location?: Location
}

type Goal = Pick<Replacement, 'change' | 'fact'>

const MOST_ALSO = 4

/** The shortest way from a root to the goal: from one of `preferred` if there is one, else from another instance. */
function pathTo(
  graph: TraceGraph,
  goal: Goal,
  preferred: readonly number[],
): { start: number; links: Link[] } {
  const { facts, rootSets } = graph.analysis
  const onward = new Map<number, Link | undefined>([[goal.fact, undefined]])
  for (const fact of onward.keys()) {
    for (const link of graph.linksInto(fact)) if (!onward.has(link.from)) onward.set(link.from, link)
  }
  const wanted = new Set(preferred)
  // A change can lie on the way without being a root, where it takes two to change a value.
  const replacement = graph.replacementOf(goal.change)
  const named = replacement?.fact === goal.fact ? new Set(rootSets[replacement.rootSet]) : undefined
  const roots = [...onward.keys()].filter(
    (fact) => facts[fact]?.roots && (named?.has(facts[fact].change ?? -1) ?? true),
  )
  const start =
    roots.find((fact) => wanted.has(facts[fact]?.change ?? -1)) ??
    roots.find((fact) => fact !== goal.fact) ??
    goal.fact
  const links: Link[] = []
  for (let link = onward.get(start); link; link = onward.get(link.to)) links.push(link)
  return { start, links }
}

function passing({ kind, name, module }: RouteStep): string {
  if (kind === 'variable') return `is passed to ${code(module)} as ${code(name)}`
  if (kind === 'output') return `leaves ${code(module)} as ${code(name)}`
  if (kind !== 'spoil') return `goes into ${code(name)}`
  const constructs: Record<string, string> = {
    condition: 'a condition',
    '==': 'a comparison',
    '!=': 'a comparison',
    filter: 'the filter of a `for`',
    key: 'a key',
    index: 'an index',
    dynamic: 'the `for_each` of a `dynamic` block',
  }
  return `goes into ${constructs[name] ?? code(`${name}()`)}, whose whole result is then unknown`
}

class Teller {
  constructor(private readonly graph: TraceGraph) {}

  private changeAt(fact: number): number | undefined {
    return this.graph.analysis.facts[fact]?.change
  }

  name(fact: number): string {
    return code(this.graph.analysis.changes[this.changeAt(fact) ?? -1]?.address ?? '')
  }

  private isReplacement(fact: number): boolean {
    return this.graph.replacementOf(this.changeAt(fact) ?? -1)?.fact === fact
  }

  roots(fact: number, kind: Step['kind']): Step[] {
    const position = this.changeAt(fact)
    const change = this.graph.analysis.changes[position ?? -1]
    const reasons = this.graph.analysis.facts[fact]?.roots ?? []
    return reasons.slice(0, kind === 'root' ? 1 : MOST_ALSO).flatMap((reason): Step[] => {
      if (!change) return []
      const forces = this.isReplacement(fact) && reason.kind !== 'provider' && reason.kind !== 'unexplained'
      const subject = kind === 'root' ? code(change.address) : 'It also'
      const text = `${subject} ${rootPhrase(change, reason)}${forces && kind === 'root' ? ', so it is replaced' : ''}.`
      const own =
        this.graph.linksInto(fact).length === 0 && this.isReplacement(fact)
          ? this.graph.replacementOf(position ?? -1)?.certainty
          : undefined
      const certainty = reason.kind === 'unexplained' ? 'unexplained' : (own ?? 'exact')
      return [
        {
          kind,
          text: text.replace(/^It also (is|was) /, 'It $1 also '),
          certainty,
          change: position,
          fact,
          location: reason.location ?? change.location,
        },
      ]
    })
  }

  link(link: Link): Step[] {
    const { facts, changes } = this.graph.analysis
    const { kind, certainty, to: fact } = link
    const change = this.changeAt(fact)
    const wait = facts[link.from]?.wait
    const at = { certainty, change, fact, location: link.location ?? changes[change ?? -1]?.location }
    if (kind === 'same' || change === undefined) return []
    if (wait) {
      const text = `${WAIT_SUBJECTS[wait.rule]} makes ${this.name(fact)} wait for it, so that lookup is read during apply.`
      return [{ ...at, kind: 'wait', text, location: wait.location ?? at.location }]
    }
    if (kind === 'trigger' || kind === 'wait') {
      const watched = link.fromAttribute ? `its ${code(link.fromAttribute)}` : 'it'
      return [
        {
          ...at,
          kind: 'trigger',
          text: `${this.name(fact)} watches ${watched} with \`replace_triggered_by\`, so it is replaced.`,
        },
      ]
    }
    const isGone = changes[this.changeAt(link.from) ?? -1]?.action === 'delete'
    const state = kind === 'unknown' ? 'unknown until apply' : isGone ? 'now gone' : 'now different'
    const value = link.fromAttribute
      ? `Its ${code(link.fromAttribute)}, ${state},`
      : kind === 'unknown'
        ? 'An unknown value from it'
        : 'That'
    const route = (link.route ?? []).map((step, index): Step => {
      const text = `${index === 0 ? value : 'It'} ${passing(step)}.`
      return { kind: 'route', text, certainty, fact, location: step.location }
    })
    const target = link.toAttribute ? `${code(link.toAttribute)} of ${this.name(fact)}` : this.name(fact)
    return [
      ...route,
      { ...at, kind, text: `${route.length > 0 ? 'It' : value} reaches ${target}${this.consequence(link)}.` },
    ]
  }

  private consequence({ to, kind }: Link): string {
    if (this.isReplacement(to)) return ' and forces its replacement'
    const { action } = this.graph.analysis.changes[this.changeAt(to) ?? -1] ?? {}
    if (action === 'read' && kind === 'unknown') return ', so that lookup is read during apply'
    return action === 'update' ? ', which is updated in place' : ''
  }

  also(link: Link): Step {
    const { facts } = this.graph.analysis
    const wait = facts[link.from]?.wait
    const origin = link.fromAttribute
      ? `${code(link.fromAttribute)} of ${this.name(link.from)}`
      : this.name(link.from)
    const target = link.toAttribute ? `Its ${code(link.toAttribute)}` : 'It'
    const verb =
      link.kind === 'trigger'
        ? 'watches'
        : link.kind === 'unknown'
          ? 'takes the unknown'
          : 'takes the changed'
    const text = wait
      ? `${WAIT_SUBJECTS[wait.rule]} also makes it wait.`
      : `${target} also ${verb} ${origin}.`
    return {
      kind: 'also',
      text,
      certainty: link.certainty,
      change: this.changeAt(link.from),
      fact: link.from,
      location: wait?.location ?? link.location,
    }
  }
}

/** Tells one chain from a root to the goal, then names the other things that reach the goal directly. */
export function chainOf(graph: TraceGraph, goal: Goal, from: readonly number[] = []): Step[] {
  const teller = new Teller(graph)
  const { start, links } = pathTo(graph, goal, from)
  const others = graph.linksInto(goal.fact).filter((link) => link !== links.at(-1) && link.kind !== 'same')
  const ownReasons = teller.roots(goal.fact, 'also').slice(start === goal.fact ? 1 : 0)
  const steps = [
    ...teller.roots(start, 'root'),
    ...links.flatMap((link) => teller.link(link)),
    ...ownReasons,
    ...others.slice(0, MOST_ALSO).map((link) => teller.also(link)),
  ]
  if (others.length <= MOST_ALSO) return steps
  const untold = others.slice(MOST_ALSO)
  const certainty = untold.every((link) => link.certainty === 'exact') ? 'exact' : 'inferred'
  return [
    ...steps,
    {
      kind: 'also',
      text: `It has ${counted(untold.length, 'more such reason')}.`,
      certainty,
      fact: goal.fact,
    },
  ]
}
