import { code, counted, formatLocation } from '../../prose'
import type { Cause, Link } from '../analysis'
import type { Slice, TraceGraph } from '../trace-graph'
import { WAIT_SUBJECTS } from '../wait-phrase'

type Untold = Omit<Cause, 'story'>

const number = (count: number): string => count.toLocaleString('en-US')
const replacedCount = (count: number, noun: string): string =>
  `${counted(count, noun)} ${count === 1 ? 'is' : 'are'} replaced`

function replacedIn(graph: TraceGraph, { facts }: Slice): number {
  return [...facts].filter(
    (fact) => graph.replacementOf(graph.analysis.facts[fact]?.change ?? -1)?.fact === fact,
  ).length
}

/** The links by which the cause leaves its roots as a value or a trigger. */
function carrying(links: readonly Link[], known: 'new' | 'lost', more: number, follows: boolean): string {
  const kinds = new Set(links.map(({ kind }) => kind))
  const attributes = new Set(links.map(({ fromAttribute }) => fromAttribute))
  const [attribute] = attributes
  const state = kinds.size > 1 ? 'unknown and changed' : kinds.has('unknown') ? 'unknown' : known
  let carrier = attribute && attributes.size === 1 ? `the ${state} ${code(attribute)}` : `${state} values`
  if (kinds.size === 1 && kinds.has('trigger')) carrier = '`replace_triggered_by`'
  const through = links.every(({ certainty }) => certainty === 'exact') ? 'Through' : 'Probably through'
  return ` ${through} ${carrier}, ${replacedCount(more, follows ? 'more resource' : 'resource')}.`
}

/** The links from wait sets to the reads that they defer. */
function waiting(graph: TraceGraph, links: readonly Link[], replaced: number, isAll: boolean): string {
  const waits = links.flatMap(({ from }) => graph.analysis.facts[from]?.wait ?? [])
  const [first] = waits
  if (!first) return ''
  const places = new Set(waits.map(({ location }) => location && formatLocation(location)))
  const [place] = places
  const where = place
    ? ` at ${place}${places.size > 1 ? `, with ${counted(places.size - 1, 'other line')},` : ''}`
    : ''
  const makes = links.every(({ certainty }) => certainty === 'exact') ? 'makes' : 'seems to make'
  const reads = graph.changesOf(links.map(({ to }) => to)).size
  const lookups =
    reads === 1
      ? 'a lookup wait for it, so its result is'
      : `${counted(reads, 'lookup')} wait for it, so their results are`
  const effect = isAll
    ? ` and ${replacedCount(replaced, 'resource')}`
    : `; that alone replaces ${number(replaced)}`
  return ` ${WAIT_SUBJECTS[first.rule]}${where} ${makes} ${lookups} unknown${effect}.`
}

function verdict({ replacements: { length: all }, avoidable }: Untold, lookups: number): string {
  if (avoidable === 0) return ''
  const ifSame = lookups === 1 ? 'If the lookup returns what it did' : 'If the lookups return what they did'
  const condition = lookups > 0 ? `${ifSame} last time` : 'As far as the plan shows'
  if (avoidable < all)
    return ` ${condition}, ${number(avoidable)} of the ${number(all)} ${avoidable === 1 ? 'is' : 'are'} needless.`
  return ` ${condition}, ${all === 1 ? 'that is needless' : all === 2 ? 'neither needs it' : `none of the ${number(all)} needs it`}.`
}

/** A cause in a few sentences: after what started it, how it spread and what could be saved. */
export function storyOf(graph: TraceGraph, cause: Untold, opening: string): string {
  const { facts, replacements } = graph.analysis
  const starts = graph.rootFacts(cause.roots)
  const { links } = graph.downstream(starts)
  const all = cause.replacements.length
  const roots = new Set(cause.roots)
  const direct = cause.replacements.filter((position) =>
    roots.has(replacements[position]?.change ?? -1),
  ).length
  const waits = links.filter(({ from }) => facts[from]?.wait)
  const byWaiting = replacedIn(graph, graph.downstream(waits.map(({ to }) => to)))
  const isAllWaiting = direct === 0 && byWaiting === all
  const leaving = links.filter(
    ({ kind, from }) => kind !== 'wait' && kind !== 'same' && roots.has(facts[from]?.change ?? -1),
  )

  const isTold = cause.kind === 'provider' || cause.kind === 'unexplained'
  const forced =
    direct === 1 ? (roots.size === 1 ? 'its replacement' : '1 replacement') : counted(direct, 'replacement')
  const sentences = [
    opening,
    direct > 0 && !isTold && (byWaiting === 0 || all === direct) ? ` That forces ${forced}.` : '',
    isAllWaiting || all === direct
      ? ''
      : leaving.length > 0 && byWaiting === 0
        ? carrying(leaving, cause.kind === 'removed' ? 'lost' : 'new', all - direct, direct > 0)
        : ` In all, ${replacedCount(all, 'resource')}.`,
    waiting(graph, waits, byWaiting, isAllWaiting),
    verdict(cause, isAllWaiting ? graph.changesOf(waits.map(({ to }) => to)).size : 0),
  ]
  return sentences.join('')
}
