import { unquoted } from '../hcl/fragment'
import { NESTING_LIMIT } from '../hcl/scanner'
import type { Attribute, Block, Body, Expression, Span } from '../hcl/syntax'
import { asArray, asObject } from '../plan/json/json-fields'

/** Plan JSON has no positions. */
const NOWHERE: Span = { start: 0, end: 0, line: 0 }

/** A block with the given arguments, leaving out those that are undefined. */
export function blockOf(
  type: string,
  labels: readonly string[],
  values: Readonly<Record<string, Expression | undefined>>,
  blocks: readonly Block[] = [],
): Block {
  const attributes = new Map<string, Attribute>()
  for (const [name, expression] of Object.entries(values)) {
    if (expression) attributes.set(name, { name, expression, ...NOWHERE })
  }
  return { type, labels, body: { attributes, blocks }, ...NOWHERE }
}

export function withBody(block: Block, body: Body): Block {
  const attributes = new Map([...body.attributes, ...block.body.attributes])
  return { ...block, body: { attributes, blocks: [...block.body.blocks, ...body.blocks] } }
}

export function constantOf(json: unknown, depth = 0): Expression {
  if (depth > NESTING_LIMIT) return referenceListOf([])
  if (Array.isArray(json)) {
    return { kind: 'tuple', items: json.map((item) => constantOf(item, depth + 1)), ...NOWHERE }
  }
  if (typeof json === 'object' && json !== null) {
    const entries = Object.entries(json).map(([key, value]) => ({
      key: constantOf(key),
      value: constantOf(value, depth + 1),
    }))
    return { kind: 'object', entries, ...NOWHERE }
  }
  const isScalar = typeof json === 'string' || typeof json === 'number' || typeof json === 'boolean'
  return { kind: 'literal', value: isScalar ? json : null, ...NOWHERE }
}

/** `{constant_value}`, `{references}`, or `{}` for a function of constants. */
export function expressionOf(json: unknown): Expression {
  const { constant_value: constant, references } = asObject(json)
  return constant === undefined || asArray(references).length > 0
    ? referenceListOf(asArray(references))
    : constantOf(constant)
}

/** Terraform follows each reference with its prefixes, which the source never mentioned. */
function referenceListOf(entries: readonly unknown[]): Expression {
  const references: Expression[] = []
  let previous = ''
  for (const entry of entries) {
    if (typeof entry !== 'string') continue
    if (!previous.startsWith(`${entry}.`) && !previous.startsWith(`${entry}[`)) {
      const reference = unquoted(constantOf(entry))
      // Keys are not always escaped. The next entry, a prefix, then stands in for this one.
      if (reference.kind !== 'variable' && reference.kind !== 'traversal') continue
      references.push(reference)
    }
    previous = entry
  }
  return { kind: 'references', references, ...NOWHERE }
}

/** An `expressions` object: arrays, and objects that are no expression, are nested blocks. */
export function bodyOf(json: unknown, depth = 0): Body {
  const attributes = new Map<string, Attribute>()
  const blocks: Block[] = []
  for (const [name, value] of Object.entries(depth > NESTING_LIMIT ? {} : asObject(json))) {
    if (isExpression(value)) attributes.set(name, { name, expression: expressionOf(value), ...NOWHERE })
    else {
      for (const item of Array.isArray(value) ? value : [value]) {
        blocks.push({ type: name, labels: [], body: bodyOf(item, depth + 1), ...NOWHERE })
      }
    }
  }
  return { attributes, blocks }
}

function isExpression(json: unknown): boolean {
  return (
    !Array.isArray(json) &&
    Object.entries(asObject(json)).every(
      ([key, value]) =>
        key === 'constant_value' || (key === 'references' && typeof asArray(value)[0] === 'string'),
    )
  )
}
