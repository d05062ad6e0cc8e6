import type { SourceFile } from '../plan/plan'
import { readExpression, readTemplate } from './expression-parser'
import type { Scanner } from './scanner'
import type { Attribute, Block, Body } from './syntax'

/** Reads attributes and blocks up to `closer`, which it leaves; '' is the end of the file. */
export function readBody(scanner: Scanner, file: SourceFile, closer: '}' | ''): Body {
  const attributes = new Map<string, Attribute>()
  const blocks: Block[] = []
  for (scanner.skipNewlines(); scanner.peek() !== closer && scanner.peek() !== ''; scanner.skipNewlines()) {
    const start = scanner.position
    const name = scanner.acceptName() ?? scanner.fail('an argument or a block is expected')
    if (scanner.accept('=')) {
      if (attributes.has(name)) scanner.fail('an argument is set twice')
      attributes.set(name, { name, expression: readExpression(scanner), file, ...scanner.span(start) })
    } else {
      const labels = readLabels(scanner)
      const body = scanner.nested(() => readBody(scanner, file, '}'))
      if (!scanner.accept('}')) scanner.fail('a block is not closed', start)
      blocks.push({ type: name, labels, body, file, ...scanner.span(start) })
    }
    const next = scanner.peek()
    if (next !== '\n' && next !== closer && next !== '') scanner.fail('a new line is expected')
  }
  return { attributes, blocks }
}

function readLabels(scanner: Scanner): string[] {
  const labels: string[] = []
  while (!scanner.accept('{')) {
    if (scanner.sees('"')) {
      const label = readTemplate(scanner, 'quoted')
      if (label.kind !== 'literal') scanner.fail('a block label cannot be a template')
      labels.push(String(label.value))
    } else labels.push(scanner.acceptName() ?? scanner.fail('"=" or "{" is expected'))
  }
  return labels
}
