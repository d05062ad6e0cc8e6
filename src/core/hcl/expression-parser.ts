import type { Scanner } from './scanner'
import type { BinaryOperator, Expression, ObjectConstructor, TraversalStep } from './syntax'
import { buildTemplate } from './template-builder'
import { readForClause, readTemplatePieces } from './template-pieces'

const PRECEDENCE: Record<BinaryOperator, number> = {
  '||': 1,
  '&&': 2,
  '==': 3,
  '!=': 3,
  '<=': 4,
  '>=': 4,
  '<': 4,
  '>': 4,
  '+': 5,
  '-': 5,
  '*': 6,
  '/': 6,
  '%': 6,
}
const OPERATORS = Object.keys(PRECEDENCE) as BinaryOperator[]
const OPERATOR_STARTS = new Set(OPERATORS.map((operator) => operator.charAt(0)))

const KEYWORD_VALUES = new Map([
  ['true', true],
  ['false', false],
  ['null', null],
])

const NUMBER = /\d+(?:\.\d+)?(?:[eE][+-]?\d+)?/y
const DIGITS = /\d+/y

export function readExpression(scanner: Scanner): Expression {
  return scanner.nested(() => {
    const start = scanner.start()
    const condition = readOperation(scanner, 1)
    if (!scanner.accept('?')) return condition
    const whenTrue = readExpression(scanner)
    scanner.expect(':')
    const whenFalse = readExpression(scanner)
    return { kind: 'conditional', condition, whenTrue, whenFalse, ...scanner.span(start) }
  })
}

/** A quoted string or a heredoc at the scanner's position, or with `bare` all the rest of the text. */
export function readTemplate(scanner: Scanner, form: 'quoted' | 'heredoc' | 'bare'): Expression {
  const start = scanner.position
  const pieces = readTemplatePieces(scanner, form, readExpression)
  return buildTemplate(scanner, pieces, scanner.span(start))
}

function readOperation(scanner: Scanner, lowest: number): Expression {
  const start = scanner.start()
  let left = readOperand(scanner)
  while (OPERATOR_STARTS.has(scanner.peek())) {
    const operator = OPERATORS.find((candidate) => scanner.sees(candidate))
    if (!operator || PRECEDENCE[operator] < lowest) break
    scanner.advance(operator.length)
    scanner.deepen()
    const right = scanner.nested(() => readOperation(scanner, PRECEDENCE[operator] + 1))
    left = { kind: 'binary', operator, left, right, ...scanner.span(start) }
  }
  return left
}

function readOperand(scanner: Scanner): Expression {
  const operator = scanner.peek()
  const start = scanner.position
  if (operator === '-' || operator === '!') {
    scanner.advance(1)
    const operand = scanner.nested(() => readOperand(scanner))
    return { kind: 'unary', operator, operand, ...scanner.span(start) }
  }
  const source = readTerm(scanner)
  const steps = readSteps(scanner)
  return steps.length > 0 ? { kind: 'traversal', source, steps, ...scanner.span(start) } : source
}

function readTerm(scanner: Scanner): Expression {
  const first = scanner.peek()
  const start = scanner.position
  if (first === '"') return readTemplate(scanner, 'quoted')
  if (first === '<' && scanner.sees('<<')) return readTemplate(scanner, 'heredoc')
  if (first === '(' || first === '[' || first === '{') {
    scanner.advance(1)
    return scanner.withNewlines(false, () => readBracketed(scanner, first, start))
  }
  const number = scanner.take(NUMBER)
  if (number !== undefined) return { kind: 'literal', value: Number(number), ...scanner.span(start) }

  let name = scanner.acceptName() ?? scanner.fail('an expression is expected')
  if (scanner.sees('(') || scanner.sees('::')) {
    while (scanner.accept('::')) name += `::${scanner.name()}`
    scanner.expect('(')
    return scanner.withNewlines(false, () => readCall(scanner, name, start))
  }
  const value = KEYWORD_VALUES.get(name)
  if (value !== undefined) return { kind: 'literal', value, ...scanner.span(start) }
  return { kind: 'variable', name, ...scanner.span(start) }
}

function readBracketed(scanner: Scanner, opener: '(' | '[' | '{', start: number): Expression {
  if (opener === '(') {
    const inner = readExpression(scanner)
    scanner.expect(')')
    return inner
  }
  if (scanner.acceptKeyword('for')) return readFor(scanner, opener === '{', start)
  if (opener === '{') return scanner.withNewlines(true, () => readObject(scanner, start))
  const items = readList(scanner, ']')
  scanner.expect(']')
  return { kind: 'tuple', items, ...scanner.span(start) }
}

function readList(scanner: Scanner, closer: string): Expression[] {
  const items: Expression[] = []
  while (!scanner.sees(closer)) {
    items.push(readExpression(scanner))
    if (!scanner.accept(',')) break
  }
  return items
}

function readCall(scanner: Scanner, name: string, start: number): Expression {
  const args = readList(scanner, ')')
  const expandsLast = scanner.accept('...')
  scanner.expect(')')
  return { kind: 'call', name, args, expandsLast, ...scanner.span(start) }
}

function readObject(scanner: Scanner, start: number): Expression {
  const entries: ObjectConstructor['entries'][number][] = []
  for (scanner.skipNewlines(); !scanner.accept('}'); scanner.skipNewlines()) {
    const key = readKey(scanner)
    if (!scanner.accept('=') && !scanner.accept(':')) scanner.fail('"=" is expected')
    entries.push({ key, value: readExpression(scanner) })
    if (!scanner.accept(',') && !scanner.sees('\n') && !scanner.sees('}')) {
      scanner.fail('a comma, a new line or "}" is expected')
    }
  }
  return { kind: 'object', entries, ...scanner.span(start) }
}

function readKey(scanner: Scanner): Expression {
  const start = scanner.start()
  const name = scanner.acceptName()
  const assigns = (scanner.sees('=') && !scanner.sees('==')) || (scanner.sees(':') && !scanner.sees('::'))
  if (name !== undefined && assigns) return { kind: 'literal', value: name, ...scanner.span(start) }
  scanner.position = start
  return readExpression(scanner)
}

function readFor(scanner: Scanner, makesObject: boolean, start: number): Expression {
  const clause = readForClause(scanner, readExpression)
  scanner.expect(':')
  const key = makesObject ? readExpression(scanner) : undefined
  if (makesObject) scanner.expect('=>')
  const value = readExpression(scanner)
  const groups = makesObject && scanner.accept('...')
  const filter = scanner.acceptKeyword('if') ? readExpression(scanner) : undefined
  scanner.expect(makesObject ? '}' : ']')
  return { kind: 'for', ...clause, key, value, filter, groups, ...scanner.span(start) }
}

function readSteps(scanner: Scanner): TraversalStep[] {
  const steps: TraversalStep[] = []
  for (;;) {
    const start = scanner.start()
    if (acceptDot(scanner)) {
      steps.push(scanner.accept('*') ? readLegacySplat(scanner, start) : readDotStep(scanner, start))
    } else if (scanner.accept('[')) {
      const key = scanner.withNewlines(false, () => {
        const inner = scanner.accept('*') ? undefined : readExpression(scanner)
        scanner.expect(']')
        return inner
      })
      if (key) steps.push({ kind: 'index', key, ...scanner.span(start) })
      else
        steps.push({ kind: 'splat', each: scanner.nested(() => readSteps(scanner)), ...scanner.span(start) })
    } else return steps
  }
}

function acceptDot(scanner: Scanner): boolean {
  return !scanner.sees('...') && scanner.accept('.')
}

/** `.name`, or the legacy index `.0`. */
function readDotStep(scanner: Scanner, start: number): TraversalStep {
  const keyStart = scanner.start()
  const digits = scanner.take(DIGITS)
  if (digits === undefined) return { kind: 'attribute', name: scanner.name(), ...scanner.span(start) }
  const key: Expression = { kind: 'literal', value: Number(digits), ...scanner.span(keyStart) }
  return { kind: 'index', key, ...scanner.span(start) }
}

/** `.*` reaches only over dotted steps, so a following `[0]` indexes the resulting list. */
function readLegacySplat(scanner: Scanner, start: number): TraversalStep {
  const each: TraversalStep[] = []
  for (let at = scanner.start(); acceptDot(scanner); at = scanner.start()) each.push(readDotStep(scanner, at))
  return { kind: 'splat', each, ...scanner.span(start) }
}
