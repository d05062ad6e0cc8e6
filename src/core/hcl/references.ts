import type { SourceFile } from '../plan/plan'
import { remember } from '../remember'
import { childrenOf } from './children'
import type { Block, Body, Expression, Span, TraversalStep } from './syntax'

/** A free variable with the steps that follow it, whether or not evaluation would reach it. */
export interface StaticReference {
  readonly root: string
  readonly steps: readonly TraversalStep[]
  readonly span: Span
  /** Set for references found in a body that came from source. */
  readonly file?: SourceFile
}

const cache = new WeakMap<Expression | Body, readonly StaticReference[]>()

function cached(
  node: Expression | Body,
  collect: (found: StaticReference[]) => void,
): readonly StaticReference[] {
  return remember(cache, node, () => {
    const found: StaticReference[] = []
    collect(found)
    return found
  })
}

/** In source order. The iterators of `for` expressions inside it are not references. */
export function referencesIn(expression: Expression): readonly StaticReference[] {
  return cached(expression, (found) => collectExpression(expression, [], found))
}

/** Attributes first, then nested blocks. The iterators of dynamic blocks inside it are not references. */
export function referencesInBody(body: Body): readonly StaticReference[] {
  return cached(body, (found) => collectBody(body, [], found))
}

/** The name by which a `dynamic` block's content reads the current element. */
export function iteratorOf(block: Block): string {
  const iterator = block.body.attributes.get('iterator')?.expression
  return iterator?.kind === 'variable' ? iterator.name : (block.labels[0] ?? '')
}

type Bound = readonly (string | undefined)[]

function collectBody(body: Body, bound: Bound, found: StaticReference[], iterator?: string): void {
  const inner = iterator === undefined ? bound : [...bound, iterator]
  for (const { name, expression, file } of body.attributes.values()) {
    const hidden = name === 'for_each' ? bound : inner
    for (const reference of referencesIn(expression)) {
      if (!hidden.includes(reference.root)) found.push({ ...reference, file })
    }
  }
  for (const block of body.blocks) {
    collectBody(block.body, inner, found, block.type === 'dynamic' ? iteratorOf(block) : undefined)
  }
}

function collectExpression(node: Expression, bound: Bound, found: StaticReference[]): void {
  const source = node.kind === 'traversal' ? node.source : node
  if (source.kind === 'variable' && !bound.includes(source.name)) {
    found.push({ root: source.name, steps: node.kind === 'traversal' ? node.steps : [], span: node })
  }
  const loop = node.kind === 'for' || node.kind === 'template-for' ? node : undefined
  const inner = loop ? [...bound, loop.keyName, loop.valueName] : bound
  for (const child of childrenOf(node)) {
    if (child === source && child.kind === 'variable') continue
    collectExpression(child, child === loop?.collection ? bound : inner, found)
  }
}
