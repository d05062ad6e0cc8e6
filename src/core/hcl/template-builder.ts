import type { Scanner } from './scanner'
import type { Expression, Span } from './syntax'
import type { TemplatePiece } from './template-pieces'

/** Pairs a template's directives and joins its runs of text. */
export function buildTemplate(scanner: Scanner, pieces: readonly TemplatePiece[], span: Span): Expression {
  const [first] = pieces
  if (pieces.length === 1 && first?.kind === 'interpolation') return first.expression
  if (pieces.length === 1 && first?.kind === 'text') return { kind: 'literal', value: first.text, ...span }

  let next = 0

  /** Stops before `else`, `endif` or `endfor`. */
  function readParts(): Expression[] {
    const parts: Expression[] = []
    for (let piece = pieces[next]; piece; piece = pieces[next]) {
      const part = readPart(piece)
      if (!part) break
      parts.push(part)
    }
    return parts
  }

  function readPart(piece: TemplatePiece): Expression | undefined {
    switch (piece.kind) {
      case 'text': {
        let value = ''
        for (let run = pieces[next]; run?.kind === 'text'; run = pieces[++next]) value += run.text
        return { kind: 'literal', value, ...spanFrom(piece.start) }
      }
      case 'interpolation':
        next++
        return piece.expression
      case 'if': {
        const whenTrue = readBranch()
        const whenFalse = pieces[next]?.kind === 'else' ? readBranch() : joined([], spanFrom(piece.start))
        const condition = piece.expression
        return { kind: 'conditional', condition, whenTrue, whenFalse, ...close(piece, 'endif') }
      }
      case 'for':
        return { kind: 'template-for', ...piece.clause, body: readBranch(), ...close(piece, 'endfor') }
      default:
        return undefined
    }
  }

  /** Steps over a directive and reads what it governs. */
  function readBranch(): Expression {
    const start = pieces[next++]?.end ?? 0
    return joined(scanner.nested(readParts), spanFrom(start))
  }

  function close(opener: TemplatePiece, kind: 'endif' | 'endfor'): Span {
    if (pieces[next++]?.kind !== kind) scanner.fail(`a template directive has no ${kind}`, opener.start)
    return spanFrom(opener.start)
  }

  function spanFrom(start: number): Span {
    return scanner.locate(start, pieces[next - 1]?.end ?? start)
  }

  const parts = readParts()
  const stray = pieces[next]
  if (stray) scanner.fail(`a template has a stray ${stray.kind}`, stray.start)
  return pieces.every((piece) => piece.kind === 'text') && parts[0]?.kind === 'literal'
    ? { ...parts[0], ...span }
    : joined(parts, span)
}

function joined(parts: readonly Expression[], span: Span): Expression {
  return parts.length === 0 ? { kind: 'literal', value: '', ...span } : { kind: 'template', parts, ...span }
}
