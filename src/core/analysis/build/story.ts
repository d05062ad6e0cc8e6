import { code, counted, formatLocation, numeral } from '../../prose'
import type { ExplainedChange, Link } from '../analysis'
import { isOnlyPossible } from '../prediction'
import { rootSentence } from '../root-sentence'
import type { TraceGraph } from '../trace-graph'
import { WAIT_SUBJECTS } from '../wait-phrase'
import type { UntoldCause } from './causes'

const MOST_VARIABLES = 3

/** What a story is about: a cause's replacements, or its updates if it has none. */
interface Effects {
  readonly verb: 'replace' | 'update'
  readonly all: readonly ExplainedChange[]
  /** How many of them are predicted from a value that only a real plan can tell. */
  readonly possible: number
}

function effectsOf(graph: TraceGraph, cause: UntoldCause): Effects {
  const { replacements, changes } = graph.analysis
  const of = (verb: Effects['verb'], all: ExplainedChange[]): Effects => ({
    verb,
    all,
    possible: all.filter(({ change }) => isOnlyPossible(changes[change])).length,
  })
  if (cause.replacements.length > 0)
    return of(
      'replace',
      cause.replacements.flatMap((one) => replacements[one] ?? []),
    )
  const updates = cause.changes.filter((change) => changes[change]?.action === 'update')
  return of(
    'update',
    updates.flatMap((change) => graph.explanationOf(change) ?? []),
  )
}

function areDone({ verb, possible }: Effects, count: number, noun: string): string {
  const are = possible === 0 ? (count === 1 ? 'is' : 'are') : possible >= count ? 'may be' : 'are or may be'
  return `${counted(count, noun)} ${are} ${verb}d`
}

/** What started it. */
function opening(graph: TraceGraph, cause: UntoldCause, position: number): string {
  const {
    edit,
    kind,
    subject,
    roots,
    rootFacts: [fact = -1],
  } = cause
  if (edit?.kind === 'plan')
    return kind === 'removed'
      ? 'This is a destroy plan: it removes all that the state holds.'
      : 'The state is empty, so everything is created.'
  const reasons = graph.analysis.facts[fact]?.roots ?? []
  const reason = reasons.find(({ starts }) => starts?.some((start) => start.cause === position)) ?? reasons[0]
  const first = graph.subjectOf(fact)
  if (!first || !reason) return ''
  // What is in a module instance comes and goes with it.
  const isModule = reason.call !== undefined && first.address.startsWith(`${subject}.`)
  const like = roots.filter((change) =>
    graph
      .factsOf(change)
      .some((one) => graph.analysis.facts[one]?.roots?.some((other) => other.kind === kind)),
  )
  const more = isModule ? 0 : like.length - 1
  const sentence = rootSentence(
    isModule ? { ...first, address: subject, reason: undefined } : first,
    reason,
    cause,
  )
  if (more < 1) return `${sentence}.`
  return `${sentence}. ${kind === 'edited' ? 'The same change reaches' : 'The same goes for'} ${counted(more, 'other instance')}.`
}

/** What is left when the base shows no edit. */
function otherThanEdit({ unedited }: UntoldCause): string {
  if (!unedited) return ''
  const names = unedited.variables.slice(0, MOST_VARIABLES).map((name) => code(`var.${name}`))
  const reasons = [
    unedited.hasUnread && 'a file or a module that is not at hand has changed',
    names.length > 0 &&
      `${names.join(' or ')} was given another value on the command line or in the environment, now or at the last apply`,
    'an earlier commit was never applied',
    unedited.mayBeTheCloud && 'the cloud keeps the value in another form',
  ].filter(Boolean)
  const found = unedited.hasUnread
    ? 'No edit of the text at hand explains that'
    : "No edit explains that: the base's text gives the same"
  return ` ${found}. Perhaps ${reasons.join(', or ')}.`
}

/** The links by which the cause leaves its roots as a value or a trigger. */
function carrying(links: readonly Link[], known: 'new' | 'lost', effect: string): string {
  const kinds = new Set(links.map(({ kind }) => kind))
  const attributes = new Set(links.map(({ fromAttribute }) => fromAttribute))
  const [attribute] = attributes
  const state = kinds.size > 1 ? 'unknown and changed' : kinds.has('unknown') ? 'unknown' : known
  let carrier = attribute && attributes.size === 1 ? `the ${state} ${code(attribute)}` : `${state} values`
  if (kinds.size === 1 && kinds.has('trigger')) carrier = '`replace_triggered_by`'
  const through = links.every(({ certainty }) => certainty === 'exact') ? 'Through' : 'Probably through'
  return ` ${through} ${carrier}, ${effect}.`
}

/** The links from wait sets to the reads that they defer. */
function waiting(graph: TraceGraph, links: readonly Link[], effect: string): string {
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
  return ` ${WAIT_SUBJECTS[first.rule]}${where} ${makes} ${lookups} unknown${effect}.`
}

function verdict(all: number, avoidable: number, lookups: number): string {
  if (avoidable === 0) return ''
  const ifSame = lookups === 1 ? 'If the lookup returns what it did' : 'If the lookups return what they did'
  const condition = lookups > 0 ? `${ifSame} last time` : 'As far as the plan shows'
  if (avoidable < all)
    return ` ${condition}, ${numeral(avoidable)} of the ${numeral(all)} ${avoidable === 1 ? 'is' : 'are'} needless.`
  return ` ${condition}, ${all === 1 ? 'that is needless' : all === 2 ? 'neither needs it' : `none of the ${numeral(all)} needs it`}.`
}

function failing({ analysis }: TraceGraph, { failures }: UntoldCause): string {
  const first = analysis.failures[failures[0] ?? -1]
  if (!first) return ''
  const at = first.location ? ` at ${formatLocation(first.location)}` : ''
  const more = failures.length > 1 ? `, and ${counted(failures.length - 1, 'other')} too` : ''
  return ` That makes the ${code(first.argument)} of ${code(first.address)}${at} unknown${more}, so planning fails.`
}

/** A cause in a few sentences: what started it, how it spread and what could be saved. */
export function storyOf(graph: TraceGraph, cause: UntoldCause, position: number): string {
  const { facts, failures } = graph.analysis
  const effects = effectsOf(graph, cause)
  const roots = new Set(cause.roots)
  const direct = effects.all.filter(({ change }) => roots.has(change)).length
  const goals = [...effects.all, ...cause.failures.flatMap((failure) => failures[failure] ?? [])]
  const isDirect = goals.length === direct && cause.harm.reads === 0
  // Only what leads to the changes told of is part of the story.
  const leading =
    goals.length > 0 && !isDirect ? graph.upstream(goals.map(({ fact }) => fact)).facts : undefined
  const links = isDirect
    ? []
    : graph.downstream(cause.rootFacts).links.filter(({ to }) => leading?.has(to) ?? true)
  const waits = links.filter(({ from }) => facts[from]?.wait)
  const afterWaits = graph.downstream(waits.map(({ to }) => to)).facts
  const byWaiting = effects.all.filter(({ fact }) => afterWaits.has(fact)).length
  const leaving = links.filter(
    ({ kind, from }) => kind !== 'wait' && kind !== 'same' && roots.has(facts[from]?.change ?? -1),
  )

  // The opening has told the roots' own updates.
  const all = effects.all.length - (effects.verb === 'update' ? direct : 0)
  const forced = effects.verb === 'replace' ? direct : 0
  const isAllWaiting = forced === 0 && byWaiting >= all
  const isTold = ['provider', 'unexplained', 'supposed'].includes(cause.kind)
  const noun = direct > 0 ? 'more resource' : 'resource'
  const forcing = forced === 1 && roots.size === 1 ? 'its replacement' : counted(forced, 'replacement')
  const spread =
    leaving.length > 0 && byWaiting === 0
      ? carrying(leaving, cause.kind === 'removed' ? 'lost' : 'new', areDone(effects, all - forced, noun))
      : ` In all, ${areDone(effects, effects.all.length, 'resource')}.`
  const afterWaiting = isAllWaiting
    ? ` and ${areDone(effects, all, noun)}`
    : `; that alone ${effects.verb}s ${numeral(byWaiting)}`
  return [
    opening(graph, cause, position),
    otherThanEdit(cause),
    forced > 0 && !isTold && (byWaiting === 0 || all === forced) ? ` That forces ${forcing}.` : '',
    isAllWaiting || all === forced ? '' : spread,
    waiting(graph, waits, byWaiting > 0 && all > 0 ? afterWaiting : ''),
    verdict(
      isAllWaiting ? all : effects.all.length,
      Math.min(all, effects.all.filter(({ avoidable }) => avoidable).length),
      isAllWaiting ? graph.changesOf(waits.map(({ to }) => to)).size : 0,
    ),
    failing(graph, cause),
  ].join('')
}
