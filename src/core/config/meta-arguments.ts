import type { AttributePath } from '../address/attribute-path'
import { unquoted } from '../hcl/fragment'
import type { Attribute, Block, Body, Expression } from '../hcl/syntax'
import type { ReferenceArgument } from './module-config'

export function blocksOfType(body: Body | undefined, ...types: string[]): Block[] {
  return body?.blocks.filter((block) => types.includes(block.type)) ?? []
}

/** A constant as text, so that `true` and `"true"` read alike. */
export function constantText(attribute: Attribute | undefined): string | undefined {
  const expression = attribute?.expression
  return expression?.kind === 'literal' && expression.value !== null ? String(expression.value) : undefined
}

function listedIn({ expression }: Attribute): Expression[] {
  return (expression.kind === 'tuple' ? expression.items : [expression]).map(unquoted)
}

export function referenceArgument(attribute: Attribute | undefined): ReferenceArgument | undefined {
  if (!attribute) return undefined
  const targets = listedIn(attribute).filter(({ kind }) => kind === 'variable' || kind === 'traversal')
  return { attribute, targets }
}

/** The leading constant steps of a bare or quoted reference: `tags["a"]`, `aws.standby`. */
function pathOf(written: Expression): AttributePath {
  const expression = unquoted(written)
  if (expression.kind === 'variable') return [expression.name]
  if (expression.kind !== 'traversal' || expression.source.kind !== 'variable') return []
  const path: (string | number)[] = [expression.source.name]
  for (const step of expression.steps) {
    const key = step.kind === 'index' && step.key.kind === 'literal' ? step.key.value : undefined
    if (step.kind === 'attribute') path.push(step.name)
    else if (typeof key === 'string' || typeof key === 'number') path.push(key)
    else break
  }
  return path
}

export function ignoredPaths(attribute: Attribute | undefined): 'all' | AttributePath[] {
  if (!attribute) return []
  const items = listedIn(attribute)
  const keyword = attribute.expression.kind !== 'tuple' && items[0]?.kind === 'variable' && items[0].name
  const hasWildcard = items.some((item) => item.kind === 'literal' && item.value === '*')
  if (keyword === 'all' || hasWildcard) return 'all'
  return items.map(pathOf).filter((path) => path.length > 0)
}

/** The values of which ignore_changes names one key, as in `tags["a"]`. */
export function ignoredByKey(attribute: Attribute | undefined): AttributePath[] {
  const endsInKey = (item: Expression): boolean =>
    item.kind === 'traversal' && item.steps.at(-1)?.kind === 'index'
  const paths = attribute ? listedIn(attribute).filter(endsInKey).map(pathOf) : []
  return paths.filter((path) => typeof path.at(-1) === 'string').map((path) => path.slice(0, -1))
}

/** `aws` or `aws.standby`, without the instance key that OpenTofu allows after it. */
export function providerName(expression: Expression): string {
  return pathOf(expression).slice(0, 2).join('.')
}

export function passedProviders(attribute: Attribute | undefined): Map<string, string> {
  const entries = attribute?.expression.kind === 'object' ? attribute.expression.entries : []
  return new Map(entries.map(({ key, value }) => [providerName(key), providerName(value)]))
}

/** Terraform 0.11 quoted its types, and a bare `list` or `map` still means one of anything. */
export function typeConstraint(attribute: Attribute | undefined): Expression | undefined {
  const type = attribute && unquoted(attribute.expression)
  if (type?.kind !== 'variable' || (type.name !== 'list' && type.name !== 'map')) return type
  return { ...type, kind: 'call', args: [{ ...type, name: 'any' }], expandsLast: false }
}
