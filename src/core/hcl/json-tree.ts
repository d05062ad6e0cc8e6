import type { Locator } from './locator'
import type { Scanner } from './scanner'
import type { Span } from './syntax'

export interface JsonString extends Span {
  readonly kind: 'string'
  readonly value: string
  /** Places offsets of `value` in the file, where an escape takes more room. */
  readonly locate: Locator
}

export interface JsonProperty {
  readonly key: JsonString
  readonly value: JsonNode
}

/** JSON with positions and repeated keys, both of which `JSON.parse` drops. */
export type JsonNode =
  | JsonString
  | (Span & { readonly kind: 'scalar'; readonly value: number | boolean | null })
  | (Span & { readonly kind: 'array'; readonly items: readonly JsonNode[] })
  | (Span & { readonly kind: 'object'; readonly properties: readonly JsonProperty[] })

const SCALAR = /true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y
const PLAIN_RUN = /[^"\\\n]+/y
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y

/** Reads all the rest of the scanner's text. */
export function readJson(scanner: Scanner): JsonNode {
  const node = readNode(scanner)
  if (scanner.peek() !== '') scanner.fail('the JSON should end here')
  return node
}

function readNode(scanner: Scanner): JsonNode {
  const start = scanner.start()
  if (scanner.sees('"')) return readString(scanner)
  if (scanner.accept('[')) {
    return { kind: 'array', items: readMembers(scanner, ']', readNode), ...scanner.span(start) }
  }
  if (scanner.accept('{')) {
    return { kind: 'object', properties: readMembers(scanner, '}', readProperty), ...scanner.span(start) }
  }
  const scalar = scanner.take(SCALAR) ?? scanner.fail('a JSON value is expected')
  return { kind: 'scalar', value: JSON.parse(scalar) as number | boolean | null, ...scanner.span(start) }
}

function readMembers<T>(scanner: Scanner, closer: string, readMember: (scanner: Scanner) => T): T[] {
  const members: T[] = []
  if (scanner.accept(closer)) return members
  do members.push(scanner.nested(() => readMember(scanner)))
  while (scanner.accept(','))
  scanner.expect(closer)
  return members
}

function readProperty(scanner: Scanner): JsonProperty {
  if (!scanner.sees('"')) scanner.fail('a quoted name is expected')
  const key = readString(scanner)
  scanner.expect(':')
  return { key, value: readNode(scanner) }
}

function readString(scanner: Scanner): JsonString {
  const start = scanner.position
  scanner.advance(1)
  let value = scanner.take(PLAIN_RUN) ?? ''
  // The file offset of each character from the first escape on; those before it need no table.
  const plainLength = value.length
  const offsets: number[] = []
  while (scanner.text[scanner.position] !== '"') {
    offsets.push(scanner.position)
    const escape = scanner.take(ESCAPE) ?? scanner.fail('a string is not closed, or has an invalid escape')
    const runStart = scanner.position
    value += (JSON.parse(`"${escape}"`) as string) + (scanner.take(PLAIN_RUN) ?? '')
    for (let at = runStart; at < scanner.position; at++) offsets.push(at)
  }
  const closingQuote = scanner.position
  scanner.advance(1)
  const inFile = (offset: number): number =>
    offset < plainLength ? start + 1 + offset : (offsets[offset - plainLength] ?? closingQuote)
  const span = scanner.span(start)
  const locate: Locator = (from, to) => ({ start: inFile(from), end: inFile(to), line: span.line })
  return { kind: 'string', value, locate, ...span }
}
