import type { Expression, TraversalStep } from './syntax'

/** Adds the steps' keys to `found`. */
function withKeys(found: Expression[], steps: readonly TraversalStep[]): Expression[] {
  for (const step of steps) {
    if (step.kind === 'splat') withKeys(found, step.each)
    else if (step.kind === 'index') found.push(step.key)
  }
  return found
}

/** The expressions directly inside one, in source order. */
export function childrenOf(node: Expression): readonly Expression[] {
  switch (node.kind) {
    case 'literal':
    case 'variable':
      return []
    case 'traversal':
      return withKeys([node.source], node.steps)
    case 'template':
      return node.parts
    case 'template-for':
      return [node.collection, node.body]
    case 'for':
      return [node.collection, node.key, node.value, node.filter].filter((child) => child !== undefined)
    case 'call':
      return node.args
    case 'unary':
      return [node.operand]
    case 'binary':
      return [node.left, node.right]
    case 'conditional':
      return [node.condition, node.whenTrue, node.whenFalse]
    case 'tuple':
      return node.items
    case 'object':
      return node.entries.flatMap(({ key, value }) => [key, value])
    case 'references':
      return node.references
  }
}

/** The same node around other children, given in the order of `childrenOf`. */
export function withChildren(node: Expression, children: readonly Expression[]): Expression {
  let taken = 0
  const next = (original: Expression): Expression => children[taken++] ?? original
  const rekeyed = (step: TraversalStep): TraversalStep => {
    if (step.kind === 'splat') return { ...step, each: step.each.map(rekeyed) }
    return step.kind === 'index' ? { ...step, key: next(step.key) } : step
  }
  switch (node.kind) {
    case 'literal':
    case 'variable':
      return node
    case 'traversal':
      return { ...node, source: next(node.source), steps: node.steps.map(rekeyed) }
    case 'template':
      return { ...node, parts: children }
    case 'template-for':
      return { ...node, collection: next(node.collection), body: next(node.body) }
    case 'for':
      return {
        ...node,
        collection: next(node.collection),
        key: node.key && next(node.key),
        value: next(node.value),
        filter: node.filter && next(node.filter),
      }
    case 'call':
      return { ...node, args: children }
    case 'unary':
      return { ...node, operand: next(node.operand) }
    case 'binary':
      return { ...node, left: next(node.left), right: next(node.right) }
    case 'conditional':
      return {
        ...node,
        condition: next(node.condition),
        whenTrue: next(node.whenTrue),
        whenFalse: next(node.whenFalse),
      }
    case 'tuple':
      return { ...node, items: children }
    case 'object':
      return {
        ...node,
        entries: node.entries.map(({ key, value }) => ({ key: next(key), value: next(value) })),
      }
    case 'references':
      return { ...node, references: children }
  }
}
