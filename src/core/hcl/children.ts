import type { Expression, TraversalStep } from './syntax'

function keysOf(steps: readonly TraversalStep[]): Expression[] {
  return steps.flatMap((step) =>
    step.kind === 'splat' ? keysOf(step.each) : step.kind === 'index' ? [step.key] : [],
  )
}

/** The expressions directly inside one, in source order. */
export function childrenOf(node: Expression): readonly Expression[] {
  switch (node.kind) {
    case 'literal':
    case 'variable':
      return []
    case 'traversal':
      return [node.source, ...keysOf(node.steps)]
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
