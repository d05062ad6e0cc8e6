// From the literals that reach a value to the places at which an edit of them would be told.
import { posix } from 'node:path'
import type { InstanceKey } from '../../address/address'
import type { Value } from '../../evaluate'
import { append, groupBy } from '../../remember'
import type { EditBasis } from '../../vocabulary'
import type { Passage } from '../model/passage'
import { hopsOf } from '../model/source-routes'
import type { WrittenSource } from '../model/sources'
import { newWords, occurrences, wordsIn } from '../model/words'
import { entryOf } from './passages'
import type { EditStart } from './start'
import { textsOf, type WrittenRoute } from './written-values'

const MOST_COMPARED = 30

/** A literal in a collection is edited as part of it, but for a setting that gives a count or switches it. */
export function standsAlone({ node, passage }: WrittenSource, repetition: Value): boolean {
  if (node.kind !== 'literal' || !passage.parent) return true
  return repetition.kind === 'primitive' && typeof node.value !== 'string' && typeof passage.step === 'string'
}

export function namesAny({ node }: WrittenSource, files: readonly string[]): boolean {
  const name = node.kind === 'literal' && typeof node.value === 'string' && posix.basename(node.value)
  return files.some((path) => posix.basename(path) === name)
}

/** One for each passage, by its first route. */
export function startsOn(routes: readonly WrittenRoute[], basis: EditBasis): EditStart[] {
  return [...groupBy(routes, ({ source }) => source.passage.id).values()].flatMap(([route]) => {
    if (!route) return []
    const { passage, node } = route.source
    const place = node.line > 0 ? { file: passage.place?.file, span: node } : passage.place
    return { passage, place, basis, hops: hopsOf(route.trail) }
  })
}

/** The literals and keys that a value holds more often than the old value did, by their text. */
export function groupByNewText(
  routes: readonly WrittenRoute[],
  text: string,
  old: string,
): Map<string, WrittenRoute[]> {
  const fresh = newWords(text, old)
  const groups = new Map<string, WrittenRoute[]>()
  for (const route of routes) {
    for (const part of textsOf(route.source)) {
      const isNew =
        wordsIn(part).some((word) => fresh.has(word)) && occurrences(part, text) > occurrences(part, old)
      if (isNew) append(groups, part, route)
    }
  }
  // What stands only inside a longer new text shows nothing by itself.
  const parts = [...groups.keys()]
  const gained = (part: string): number => occurrences(part, text) - occurrences(part, old)
  const isInside = (part: string): boolean =>
    parts.length <= MOST_COMPARED &&
    parts.reduce(
      (sum, other) => (other.length > part.length ? sum + gained(other) * occurrences(part, other) : sum),
      0,
    ) >= gained(part)
  return new Map([...groups].filter(([part]) => !isInside(part)))
}

export function enclosing({ parent }: Passage): Passage[] {
  return parent ? [parent, ...enclosing(parent)] : []
}

/** An object in a list is the list's, where elements come, go or move. */
export function enclosingList(start: EditStart): EditStart {
  for (let at: Passage | undefined = start.passage; at; at = at.parent)
    if (typeof at.step === 'number' && at.parent) return { ...start, passage: at.parent, within: at }
  return start
}

/** The line of a new key, in place of that of its object. */
export function atKey(start: EditStart, routes: readonly WrittenRoute[], key: InstanceKey): EditStart {
  const node = routes.find(({ source }) => source.passage === start.passage)?.source.node
  const span = node && entryOf(node, String(key))
  return span?.line ? { ...start, place: { file: start.place?.file, span } } : start
}
