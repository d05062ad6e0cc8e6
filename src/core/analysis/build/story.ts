import { code, counted, formatLocation } from '../../prose'
import type { Cause, Change, RootReason } from '../analysis'
import { rootPhrase } from '../root-sentence'
import type { TraceGraph } from '../trace-graph'
import { WAIT_SUBJECTS } from '../wait-phrase'

type Untold = Omit<Cause, 'story'>

interface FirstRoot {
  readonly change: Change
  readonly reason: RootReason
  readonly module: object | undefined
}

function opening(cause: Untold, { change, reason, module }: FirstRoot): string {
  const subject = code(cause.subject)
  const isOne = cause.subject.endsWith(']') || !cause.title.endsWith(')')
  if (module)
    return `${subject} ${isOne ? rootPhrase(change, reason) : `${reason.kind === 'created' ? 'gains' : 'loses'} instances`}.`
  if (cause.subject === reason.detail)
    return `${subject} feeds a new value into ${counted(cause.roots.length, 'resource')}.`
  const others = cause.roots.length - 1
  const more = others > 0 ? ` The same goes for ${counted(others, 'other instance')}.` : ''
  return `${code(change.address)} ${rootPhrase(change, reason)}.${more}`
}

function verdict({ replacements: { length: all }, avoidable }: Untold, waits: boolean): string {
  if (avoidable === 0) return ''
  const condition = waits ? 'If the lookups return what they did last time' : 'With the fix'
  if (avoidable < all)
    return ` ${condition}, ${avoidable.toLocaleString('en-US')} of them should not need it.`
  return ` ${condition}, ${all === 1 ? 'it should not need to be' : `none of the ${all.toLocaleString('en-US')} should need it`}.`
}

/** A cause in a few sentences: what started it, how it spread, and what could be saved. */
export function storyOf(graph: TraceGraph, cause: Untold, first: FirstRoot): string {
  const { facts, replacements } = graph.analysis
  const { links } = graph.downstream(graph.rootFacts(cause.roots))
  const all = cause.replacements.length
  const areReplaced = `${counted(all, 'resource')} ${all === 1 ? 'is' : 'are'} replaced`
  const roots = new Set(cause.roots)
  const direct = cause.replacements.filter((position) =>
    roots.has(replacements[position]?.change ?? -1),
  ).length
  const waits = links.filter(({ from }) => facts[from]?.wait)
  const wait = facts[waits[0]?.from ?? -1]?.wait
  const carried = links.find(({ kind }) => kind === 'unknown' || kind === 'changed' || kind === 'trigger')
  const onward = all - direct
  const more = `${counted(onward, direct > 0 ? 'more resource' : 'resource')}`

  let spread = ` That forces ${direct === 1 ? 'its replacement' : `${direct.toLocaleString('en-US')} replacements`}.`
  if (wait) {
    const reads = graph.changesOf(waits.map(({ to }) => to)).size
    const where = wait.location ? ` at ${formatLocation(wait.location)}` : ''
    const awaited = links.some(({ from, to }) => facts[to]?.wait && roots.has(facts[from]?.change ?? -1))
      ? 'it'
      : 'what follows'
    const seems = waits.every(({ certainty }) => certainty === 'exact') ? 'makes' : 'seems to make'
    const results = reads === 1 ? 'its result is' : 'their results are'
    spread = ` ${WAIT_SUBJECTS[wait.rule]}${where} ${seems} ${counted(reads, 'lookup')} wait for ${awaited}, so ${results} unknown. In all, ${areReplaced}.`
  } else if (carried && onward > 0) {
    const attribute = carried.fromAttribute ? code(carried.fromAttribute) : 'value'
    const how = {
      unknown: `the unknown ${attribute}`,
      changed: `the new ${attribute}`,
      trigger: '`replace_triggered_by`',
    }
    const carrier = how[carried.kind as keyof typeof how]
    const verb = carried.certainty === 'exact' ? 'replaces' : 'seems to replace'
    spread =
      direct > 0
        ? `${spread.slice(0, -1)}, and ${carrier} ${verb} ${more}.`
        : ` Downstream, ${carrier} ${verb} ${more}.`
  }
  return opening(cause, first) + spread + verdict(cause, wait !== undefined)
}
