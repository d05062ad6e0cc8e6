import { InputError } from '../../input-error'
import { checkCount } from '../limits'
import { stringEnd } from '../string-end'
import { skipNested } from './skip-nested'

/**
 * A top-level JSON object, split into its members but not parsed. Much of plan JSON is never needed, and
 * nesting must be known to be safe before JSON.parse allocates for it.
 */
export interface JsonDocument {
  /** The source text of each member's value. */
  readonly members: ReadonlyMap<string, string>
  /** False when the text ends, or stops being JSON, before the closing brace. */
  readonly complete: boolean
  /** Where it stops in the text. */
  readonly end: number
}

const code = (character: string): number => character.charCodeAt(0)
const QUOTE = code('"')
const COLON = code(':')
const COMMA = code(',')
const OPEN_BRACE = code('{')
const CLOSE_BRACE = code('}')
const OPEN_BRACKET = code('[')
const EQUALS = code('=')

function scanObject(text: string, start: number): JsonDocument {
  const members = new Map<string, string>()
  let key: string | undefined
  let valueStart = start
  let values = 0
  let at = start
  for (; at < text.length; at++) {
    const next = text.charCodeAt(at)
    if (next === QUOTE) {
      const opening = at
      at = stringEnd(text, at)
      if (text.charCodeAt(at) !== QUOTE) break
      key ??= text.slice(opening + 1, at)
    } else if (next === OPEN_BRACE || next === OPEN_BRACKET) {
      if (at === start) continue
      const nested = skipNested(text, at)
      values += nested.values
      at = nested.end
      if (!nested.complete) break
    } else if (next === EQUALS) break
    else if (next === COLON) valueStart = at + 1
    else if (next === COMMA || next === CLOSE_BRACE) {
      if (key !== undefined) members.set(key, text.slice(valueStart, at))
      checkCount('entries', members.size)
      key = undefined
      if (next === CLOSE_BRACE) break
    }
  }
  checkCount('values', values)
  if (key !== undefined) members.set(key, '')
  const complete = text.charCodeAt(at) === CLOSE_BRACE
  return { members, complete, end: complete ? at + 1 : at }
}

/**
 * The objects that start a line or follow one another. That leaves out what wrappers print around them,
 * including the copy of the output in a `::debug::` line.
 */
export function findJsonDocuments(text: string): JsonDocument[] {
  const adjoining = /[\s,[]*(?=\{\s*")/y
  const startingLine = /^[ \t]*\[?(?=\{\s*")/gm
  const documents: JsonDocument[] = []
  for (let at = 0; at < text.length;) {
    adjoining.lastIndex = startingLine.lastIndex = at
    const match = adjoining.exec(text) ?? startingLine.exec(text)
    if (!match) break
    const document = scanObject(text, match.index + match[0].length)
    checkCount('entries', documents.push(document))
    at = document.end
  }
  return documents
}

export function parseMember(document: JsonDocument, key: string): unknown {
  const source = document.members.get(key)
  return source === undefined ? undefined : parsePartOf(key, source)
}

/** Parses all or some of a member's text. */
export function parsePartOf(key: string, source: string): unknown {
  try {
    return JSON.parse(source)
  } catch {
    // JSON.parse quotes the text around a fault, which may be a secret.
    throw new InputError(
      `The "${key}" part of this file is not valid JSON. Save the plan again, without editing it.`,
    )
  }
}

/** JSON.parse for text that is known to be one value, behind the limits. */
export function parseJson(text: string): unknown {
  scanObject(text, 0)
  return JSON.parse(text)
}
