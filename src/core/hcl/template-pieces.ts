import type { Scanner } from './scanner'
import type { Expression } from './syntax'

export interface ForClause {
  readonly keyName?: string
  readonly valueName: string
  readonly collection: Expression
}

type Sequence =
  | { readonly kind: 'interpolation' | 'if'; readonly expression: Expression }
  | { readonly kind: 'for'; readonly clause: ForClause }
  | { readonly kind: 'else' | 'endif' | 'endfor' }

/** A template before its directives are paired. Outside quotes, each line of text is a piece of its own. */
export type TemplatePiece = { readonly start: number; readonly end: number } & (
  Sequence | { readonly kind: 'text'; text: string }
)

type ReadExpression = (scanner: Scanner) => Expression

const HEREDOC_OPENER = /<<-?[\p{ID_Start}_][\p{ID_Continue}-]*\r?\n/uy
const QUOTED_RUN = /[^"\\$%\n]+/y
const UNQUOTED_RUN = /[^$%\n]+/y
const ESCAPE = /\\(?:[nrt"\\]|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4})/y
const ESCAPED_CHARACTERS: Record<string, string> = { n: '\n', r: '\r', t: '\t', '"': '"', '\\': '\\' }

/** What follows the word `for`, in an expression or a directive. */
export function readForClause(scanner: Scanner, readExpression: ReadExpression): ForClause {
  const first = scanner.name()
  const second = scanner.accept(',') ? scanner.name() : undefined
  if (!scanner.acceptKeyword('in')) scanner.fail('"in" is expected')
  const collection = readExpression(scanner)
  return second === undefined
    ? { valueName: first, collection }
    : { keyName: first, valueName: second, collection }
}

export function readTemplatePieces(
  scanner: Scanner,
  form: 'quoted' | 'heredoc' | 'bare',
  readExpression: ReadExpression,
): TemplatePiece[] {
  const { text } = scanner
  const opening = scanner.position
  const opener =
    form === 'heredoc' ? (scanner.take(HEREDOC_OPENER) ?? scanner.fail('a heredoc needs a marker')) : ''
  const marker = opener.replace(/^<<-?/, '').trimEnd()
  if (form === 'quoted') scanner.advance(1)

  const pieces: TemplatePiece[] = []
  let stripsNext = false
  for (;;) {
    const start = scanner.position
    if (start >= text.length) {
      if (form === 'bare') break
      scanner.fail(`a ${marker ? 'heredoc' : 'string'} is not closed`, opening)
    }
    if (form === 'quoted' && text[start] === '"') {
      scanner.advance(1)
      break
    }
    if (marker && text[start - 1] === '\n' && acceptMarker(scanner, marker)) break

    if (opensSequence(scanner)) {
      const previous = pieces.at(-1)
      const stripsPrevious = text[start + 2] === '~'
      if (stripsPrevious && previous?.kind === 'text') previous.text = previous.text.trimEnd()
      scanner.advance(stripsPrevious ? 3 : 2)
      const sequence = scanner.withNewlines(false, () => {
        const inner: Sequence =
          text[start] === '$'
            ? { kind: 'interpolation', expression: readExpression(scanner) }
            : readDirective(scanner, readExpression)
        stripsNext = scanner.accept('~}')
        if (!stripsNext) scanner.expect('}')
        return inner
      })
      pieces.push({ ...sequence, start, end: scanner.position })
    } else {
      const run = readText(scanner, form === 'quoted')
      pieces.push({ kind: 'text', text: stripsNext ? run.trimStart() : run, start, end: scanner.position })
      stripsNext = false
    }
  }
  if (opener.startsWith('<<-')) removeIndent(pieces)
  return pieces
}

function acceptMarker(scanner: Scanner, marker: string): boolean {
  const { text, position } = scanner
  const newline = text.indexOf('\n', position)
  const line = text.slice(position, newline < 0 ? text.length : newline)
  if (line.trim() !== marker) return false
  scanner.advance(line.trimEnd().length)
  return true
}

function opensSequence({ text, position }: Scanner): boolean {
  return text[position + 1] === '{' && (text[position] === '$' || text[position] === '%')
}

function readDirective(scanner: Scanner, readExpression: ReadExpression): Sequence {
  const kind = scanner.name()
  if (kind === 'if') return { kind, expression: readExpression(scanner) }
  if (kind === 'for') return { kind, clause: readForClause(scanner, readExpression) }
  if (kind === 'else' || kind === 'endif' || kind === 'endfor') return { kind }
  return scanner.fail('a template directive must be if, else, endif, for or endfor')
}

/** Up to the next sequence, the closing quote or the end of the line. */
function readText(scanner: Scanner, quoted: boolean): string {
  let result = ''
  for (;;) {
    result += scanner.take(quoted ? QUOTED_RUN : UNQUOTED_RUN) ?? ''
    const character = scanner.text.charAt(scanner.position)
    if (character === '' || character === '"' || opensSequence(scanner)) return result
    if (character === '\\') {
      result += readEscape(scanner)
    } else if (character === '\n') {
      if (quoted) scanner.fail('a string is not closed')
      scanner.advance(1)
      return result + character
    } else {
      const escapesSequence = scanner.text.startsWith(`${character}{`, scanner.position + 1)
      result += escapesSequence ? `${character}{` : character
      scanner.advance(escapesSequence ? 3 : 1)
    }
  }
}

function readEscape(scanner: Scanner): string {
  const escape = scanner.take(ESCAPE) ?? scanner.fail('a string has an invalid escape')
  return ESCAPED_CHARACTERS[escape.charAt(1)] ?? String.fromCodePoint(parseInt(escape.slice(2), 16))
}

/** `<<-` removes the least indent of its lines. As in Terraform, a line whose newline was stripped has no end. */
function removeIndent(pieces: readonly TemplatePiece[]): void {
  const indented: { text: string }[] = []
  let least = Infinity
  let startsLine = true
  for (const piece of pieces) {
    const endsLine = piece.kind === 'text' && piece.text.endsWith('\n')
    if (startsLine && piece.kind !== 'text') return
    if (startsLine && piece.kind === 'text') {
      const content = piece.text.trimStart()
      if (content !== '' || !endsLine) {
        least = Math.min(least, piece.text.length - content.length)
        indented.push(piece)
      }
    }
    startsLine = endsLine
  }
  for (const piece of indented) piece.text = piece.text.slice(least)
}
