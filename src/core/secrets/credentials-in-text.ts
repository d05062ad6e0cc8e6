import { byText } from '../remember'
import { isHarmless, LABEL_KEY, POINTER_KEY, soundsSecret, VALUE_KEY } from './secret-names'

/** Start and end offsets. */
export type TextRange = readonly [number, number]

const NONE: readonly TextRange[] = []

/** Most text has none of these, and is not looked at further. */
const HINT =
  /pass|pwd|psk|secret|token|credential|key|auth|cookie|connection|kube|bearer|basic|identified|sig|@|curl|mysql|hooks|eyJ|gh[pousr]_|github_pat|glpat|xox|[sr]k_live|AIza|hvs\./i

/** Credentials that their form gives away. The secret is the last group that matched, or else all of it. */
const FORMS = [
  /:\/\/(?:[^\s/:@"]*:(?!\d+\/)((?:(?!:\/\/)[^\s"]){1,200})|([^\s/:@"]{16,}))@/dg,
  /(?<![\w.:-])[\w.-]{1,80}:([^\s"]{1,200})@(?:tcp|unix)\(/dg,
  /(?:[?&]|\\u0026)(?:sig|signature|x-(?:amz|goog)-signature|key|code|auth)=([^\s&"'\\]+)/dgi,
  /\b(?:Bearer|Basic) +(?![A-Z]?[a-z]+\b)([\w.~+/=-]{6,})/dg,
  /\b(?:password|identified by) +'([^'\n]+)'/dgi,
  /\bcurl\b[^\n]{0,300}? (?:-u|--user) *\\?["']?[^\s:]+:([^\s"'\\]+)/dg,
  /\b(?:mysql\w*|sshpass|login)\b[^\n]{0,300}? -p ?["']?([^\s"'\\]+)/dg,
  /[\w-]:([^\s"']+)["']? *\| *(?:sudo +)?chpasswd/dg,
  /hooks\.slack\.com\/\w+\/([\w/]+)|\/api\/webhooks\/([\w/-]+)/dg,
  /\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*|\b(?:gh[pousr]_|github_pat_|glpat-|xox[abprs]-|[sr]k_live_|AIza|hvs\.)[\w-]{16,}/dg,
  /-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----([^]*?)(?:-----END|$)/dg,
]

const NAME = String.raw`(?<![\w.-])([\w.-]{1,80})`
const QUOTE = String.raw`\\{0,7}["']`
/** `name = `, `"name": `, `name => `; quotes may be escaped, as in JSON inside JSON. */
const ASSIGNMENT = new RegExp(String.raw`${NAME}(?:${QUOTE}\]?)?[ \t]*(?:=>|:=|=(?!=)|:(?!//))[ \t]*`, 'g')
/** A name and its value with no sign between: a flag, a Dockerfile's ENV, an XML element, a call's two arguments. */
const JUXTAPOSITION = new RegExp(
  [
    String.raw`(?<![\w-])--?([\w-]{1,80})(?:${QUOTE},\s*| +)(?!(?:${QUOTE})?-)`,
    String.raw`\b(?:ENV|setenv|setx) +(\w{1,80}) +`,
    String.raw`<([\w.-]{1,80})(?: [^<>]{0,200})?>(?=[^<\n]+</)`,
    String.raw`\(${QUOTE}([\w.-]{1,80})${QUOTE}, *(?=${QUOTE})`,
  ].join('|'),
  'g',
)

/** A name in the text, and where its value starts. */
interface Entry {
  readonly name: string
  readonly start: number
  readonly valueStart: number
}

/**
 * The secrets inside a text of any syntax: JSON, YAML, INI, XML, shell, a connection string, a header or a URL.
 * Strings nest these in each other, so it looks for names and values, and parses none of them.
 */
export const credentialsIn = byText((text): readonly TextRange[] =>
  HINT.test(text) ? findCredentials(text) : NONE,
)

function findCredentials(text: string): TextRange[] {
  const entries = entriesIn(text, ASSIGNMENT)
  const named = [...entries, ...entriesIn(text, JUXTAPOSITION)].filter(
    (entry) => soundsSecret(entry.name) && !isPartOfName(text, entry),
  )
  const ranges = [
    ...FORMS.flatMap((form) =>
      [...text.matchAll(form)].flatMap(
        ({ indices = [] }) => indices.filter(Boolean).slice(-1) as TextRange[],
      ),
    ),
    ...[...named, ...labelledValues(text, entries)].flatMap((entry) => valuesOf(text, entry)),
  ]
  return ranges.filter((range) => !isHarmless(text.slice(...range)))
}

function entriesIn(text: string, pattern: RegExp): Entry[] {
  return [...text.matchAll(pattern)].map((match) => ({
    name: match.slice(1).find(Boolean) ?? '',
    start: match.index,
    valueStart: match.index + match[0].length,
  }))
}

/** A colon with no space also joins the parts of an ARN, an IAM action or an image's name. */
function isPartOfName(text: string, { name, start, valueStart }: Entry): boolean {
  const isBareColon = text.slice(start + name.length, valueStart) === ':' && /\S/.test(text[valueStart] ?? '')
  return isBareColon && (/[:/]/.test(text[start - 1] ?? '') || name.includes('.'))
}

const RECORD_BREAK = /[{}<>]|(?:\n|\\n)\s*- /
/** How many other entries may stand between a label and its value. */
const WIDEST_RECORD = 4

/** The `value` entries of records such as `{"name": "DB_PASSWORD", "value": "…"}`, in either order. */
function labelledValues(text: string, entries: readonly Entry[]): Entry[] {
  const isJoined = (first: Entry, second: Entry): boolean =>
    !RECORD_BREAK.test(text.slice(Math.min(scalarAt(text, first)[1], second.start), second.start))
  const isSecretLabel = (label: Entry): boolean =>
    LABEL_KEY.test(label.name) && soundsSecret(text.slice(...scalarAt(text, label)).slice(0, 80))
  if (!entries.some(isSecretLabel)) return []
  return entries.flatMap((label, position) => {
    if (!isSecretLabel(label)) return []
    return [1, -1].flatMap((direction) => {
      let near = label
      for (let distance = 1; distance <= WIDEST_RECORD; distance++) {
        const next = entries[position + direction * distance]
        if (!next || !(direction > 0 ? isJoined(near, next) : isJoined(next, near))) break
        if (VALUE_KEY.test(next.name)) return [next]
        near = next
      }
      return []
    })
  })
}

function matchAt(text: string, at: number, sticky: RegExp): string {
  sticky.lastIndex = at
  return sticky.exec(text)?.[0] ?? ''
}

function valuesOf(text: string, entry: Entry): TextRange[] {
  const { valueStart } = entry
  if (
    /[[{]/.test(text[valueStart] ?? '') &&
    /^.\s*(\\*["'[{\]}]|\w+ *[=:])/.test(text.slice(valueStart, valueStart + 200))
  )
    return stringsInBrackets(text, valueStart)
  const heredoc = matchAt(text, valueStart, /<<-?["']?(\w+)["']?\r?\n[^]*?(?=\n\s*\1\b|$)/y)
  if (heredoc) return [[valueStart + heredoc.indexOf('\n') + 1, valueStart + heredoc.length]]
  const opening = matchAt(text, valueStart, /(?:[|>][+-]?)?[ \t]*(?:\r?\n|\\n)/y)
  return opening ? linesBelow(text, entry, opening) : [scalarAt(text, entry)]
}

/** What stands before a name on its line, if that is only indentation, a list's dash or `export`. */
function indentOf(text: string, { start }: Entry): string | undefined {
  const before = text.slice(Math.max(0, start - 100), start)
  return /(?:^|\n|\\n)([ \t]*(?:- +|export +)?)$/.exec(before)?.[1]
}

function scalarAt(text: string, entry: Entry): TextRange {
  const { start, valueStart } = entry
  const quote = matchAt(text, valueStart, /"""|\\*["']/y)
  if (quote) return [valueStart + quote.length, closingQuote(text, valueStart + quote.length, quote)]
  const value = matchAt(text, valueStart, unquotedValue(text, entry)).trimEnd()
  const isSentence =
    indentOf(text, entry) === undefined &&
    text.slice(start, valueStart).endsWith(': ') &&
    /^(?!Bearer|Basic|[Tt]oken)[A-Z]?[a-z]+ [a-z]/.test(text.slice(valueStart, valueStart + 40))
  return [valueStart, isSentence ? valueStart : valueStart + value.length]
}

/** Where a value without quotes ends depends on what it stands in. */
function unquotedValue(text: string, entry: Entry): RegExp {
  const before = text.slice(Math.max(0, entry.start - 2), entry.start)
  if (/[?&]$/.test(before)) return /[^\s&"']*/y
  if (/; ?$/.test(before)) return /(?:(?!\\n)[^\n;"])*/y
  if (text[entry.valueStart - 1] === '>') return /[^<]*/y
  if (indentOf(text, entry) !== undefined) return /(?:(?!\\n)[^\n])*/y
  if (/["'] ?: ?$/.test(text.slice(entry.start, entry.valueStart))) return /[^\s,}\]]*/y
  // A header's value has spaces in it, and ends with the quotes around the header.
  if (text.slice(entry.start, entry.valueStart).endsWith(': ')) return /(?:(?!\\[n"])[^\n"'])*/y
  return /\$\(\w+ |(?:(?!\\[n"])[^\s"])*/y
}

function closingQuote(text: string, from: number, quote: string): number {
  const depth = quote.lastIndexOf('\\') + 1
  for (let at = text.indexOf(quote, from); at >= 0; at = text.indexOf(quote, at + 1)) {
    let backslashes = 0
    while (at - backslashes > from && text[at - backslashes - 1] === '\\') backslashes++
    if (backslashes % (2 * depth + 2) === 0) return at
  }
  return from + matchAt(text, from, /[^\n]*/y).length
}

/** The strings of an object or a list, less its keys. */
function stringsInBrackets(text: string, start: number): TextRange[] {
  const ranges: TextRange[] = []
  const token = /\\*["']|[[\]{}]/g
  token.lastIndex = start
  for (let depth = 0, match = token.exec(text); match; match = token.exec(text)) {
    if (/["']/.test(match[0])) {
      const range = [token.lastIndex, closingQuote(text, token.lastIndex, match[0])] as const
      token.lastIndex = range[1] + match[0].length
      const key = /(\w+)\\*["']? *[:=] *$/.exec(text.slice(Math.max(start, match.index - 40), match.index))
      if (!matchAt(text, token.lastIndex, / *[:=]/y) && !POINTER_KEY.test(key?.[1] ?? '')) ranges.push(range)
    } else if ((depth += '[{'.includes(match[0]) ? 1 : -1) === 0) break
  }
  return ranges
}

/** YAML: the indented lines under a name, whole if they are one string, and else the value of each. */
function linesBelow(text: string, entry: Entry, opening: string): TextRange[] {
  const ranges: TextRange[] = []
  const depth = indentOf(text, entry)?.length ?? 0
  const line = /([ \t]*)(- +)?(?:([\w.-]+):(?: +|(?=\r?\n|\\n)))?((?:(?!\\n)[^\n])*)(?:\n|\\n|$)/dy
  line.lastIndex = entry.valueStart + opening.length
  const isOneString = /^[|>]/.test(opening)
  for (let match = line.exec(text); match?.[0]; match = line.exec(text)) {
    const [, indent = '', dash, key = '', value = ''] = match
    if ((key + value).trim() !== '' && indent.length + (dash ? 1 : 0) <= depth) break
    const valueStart = match.indices?.[4]?.[0] ?? 0
    const end = valueStart + value.trimEnd().length
    if (isOneString) ranges.push([match.index + indent.length, end])
    else if (!POINTER_KEY.test(key)) ranges.push([valueStart, end])
  }
  return ranges
}

const BASE64 = /(?<![\w+/])[A-Za-z\d+/]{16,}={0,2}/g
const GZIP = 'H4sI'

/** Runs of base64 that decode to text with a credential, or that are compressed, so that they may. */
export function encodedCredentialsIn(text: string, holdsKnown: (decoded: string) => boolean): TextRange[] {
  if (text.search(BASE64) < 0) return []
  return [...text.matchAll(BASE64)]
    .filter(([run]) => {
      const decoded = Buffer.from(run, 'base64').toString()
      const isText = !decoded.includes('\ufffd')
      return run.startsWith(GZIP) || (isText && (credentialsIn(decoded).length > 0 || holdsKnown(decoded)))
    })
    .map(({ index, 0: run }) => [index, index + run.length])
}
