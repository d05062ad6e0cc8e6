import type { SourceFile } from '../plan/plan'
import { parseTemplate, unquoted } from './fragment'
import type { JsonNode, JsonProperty } from './json-tree'
import type { Attribute, Block, Body, Expression } from './syntax'
import { HclSyntaxError } from './syntax-error'

/** How Terraform reads the strings of an argument. */
type Reading = 'template' | 'literal' | 'expression'

/** JSON does not say which properties are blocks, so this is what the language fixes for each type of block. */
interface Schema {
  readonly labels: number
  readonly blocks?: readonly string[]
  readonly expressions?: readonly string[]
  readonly literals?: readonly string[] | 'all'
  /** The provider defines the rest of the body, which may hold nested blocks. */
  readonly open?: boolean
}

const CONDITIONS = ['precondition', 'postcondition']
const NESTED: Schema = { labels: 0, blocks: ['dynamic'], open: true }
const RESOURCE: Schema = {
  labels: 2,
  blocks: ['dynamic', 'lifecycle', 'provisioner', 'connection'],
  expressions: ['depends_on', 'provider'],
  open: true,
}

const TOP_LEVEL = new Map<string, Schema>([
  ['resource', RESOURCE],
  ['data', RESOURCE],
  ['ephemeral', RESOURCE],
  ['module', { labels: 1, expressions: ['depends_on', 'providers'], literals: ['source', 'version'] }],
  ['variable', { labels: 1, blocks: ['validation'], expressions: ['type'], literals: 'all' }],
  ['output', { labels: 1, blocks: CONDITIONS, expressions: ['depends_on'], literals: ['description'] }],
  ['locals', { labels: 0 }],
  ['provider', { ...NESTED, labels: 1, literals: ['alias', 'version'] }],
  ['terraform', { labels: 0, blocks: ['backend', 'cloud', 'required_providers'], literals: 'all' }],
  ['check', { labels: 1, blocks: ['data', 'assert'] }],
  ['moved', { labels: 0, expressions: ['from', 'to'] }],
  ['removed', { labels: 0, blocks: RESOURCE.blocks, expressions: ['from'] }],
  ['import', { labels: 0, expressions: ['to', 'provider'] }],
])

const SCHEMAS = new Map<string, Schema>([
  ...TOP_LEVEL,
  ['dynamic', { labels: 1, blocks: ['content'], expressions: ['iterator'] }],
  ['lifecycle', { labels: 0, blocks: CONDITIONS, expressions: ['ignore_changes', 'replace_triggered_by'] }],
  ['provisioner', { labels: 1, blocks: ['connection', 'dynamic'], expressions: ['when', 'on_failure'] }],
  ['backend', { labels: 1, literals: 'all' }],
  ['cloud', { labels: 0, literals: 'all' }],
  ['required_providers', { labels: 0, literals: 'all' }],
])

const COMMENT = '//'

/** A file in Terraform's JSON syntax, as the tree that its native form would give. */
export function bodyFromJson(root: JsonNode, file: SourceFile): Body {
  return toBody(root, { labels: 0, blocks: [...TOP_LEVEL.keys()], literals: 'all' }, file)
}

function toBody(node: JsonNode, schema: Schema, file: SourceFile): Body {
  const attributes = new Map<string, Attribute>()
  const blocks: Block[] = []
  for (const property of propertiesOf(node)) {
    const { key, value } = property
    const name = key.value
    if (name === COMMENT) continue
    if (schema.blocks?.includes(name)) addBlocks(name, SCHEMAS.get(name) ?? NESTED, [], property)
    else if (schema.open && holdsDynamicBlock(value)) addBlocks(name, NESTED, [], property)
    else if (attributes.has(name)) throw new HclSyntaxError('an argument is set twice', key.line)
    else {
      const expression = toExpression(value, readingOf(name, schema))
      attributes.set(name, { name, expression, file, start: key.start, end: value.end, line: key.line })
    }
  }
  return { attributes, blocks }

  function addBlocks(type: string, inner: Schema, labels: string[], { key, value }: JsonProperty): void {
    if (value.kind === 'scalar' && value.value === null) return
    if (labels.length < inner.labels) {
      for (const labelled of propertiesOf(value)) {
        if (labelled.key.value !== COMMENT) addBlocks(type, inner, [...labels, labelled.key.value], labelled)
      }
      return
    }
    for (const item of itemsOf(value)) {
      const { start, line } = item === value ? key : item
      blocks.push({ type, labels, body: toBody(item, inner, file), file, start, end: item.end, line })
    }
  }
}

function itemsOf(node: JsonNode): readonly JsonNode[] {
  return node.kind === 'array' ? node.items : [node]
}

/** An array of objects counts as one object, which is how JSON writers keep an order. */
function propertiesOf(node: JsonNode): JsonProperty[] {
  return itemsOf(node).flatMap((item) => {
    if (item.kind !== 'object') throw new HclSyntaxError('a JSON object is expected', item.line)
    return item.properties
  })
}

function childrenOf(node: JsonNode): JsonProperty[] {
  return itemsOf(node).flatMap((item) => (item.kind === 'object' ? item.properties : []))
}

/** Only a block can hold a dynamic block, so this much can be told without the provider's schema. */
function holdsDynamicBlock(node: JsonNode): boolean {
  return childrenOf(node).some(({ key, value }) =>
    key.value === 'dynamic'
      ? childrenOf(value).some((block) =>
          childrenOf(block.value).some((part) => part.key.value === 'for_each'),
        )
      : holdsDynamicBlock(value),
  )
}

function readingOf(name: string, schema: Schema): Reading {
  if (schema.expressions?.includes(name)) return 'expression'
  return schema.literals === 'all' || schema.literals?.includes(name) ? 'literal' : 'template'
}

function toExpression(node: JsonNode, reading: Reading): Expression {
  const span = { start: node.start, end: node.end, line: node.line }
  if (node.kind === 'array') {
    return { kind: 'tuple', items: node.items.map((item) => toExpression(item, reading)), ...span }
  }
  if (node.kind === 'object') {
    const entries = node.properties.map(({ key, value }) => ({
      key: toExpression(key, reading),
      value: toExpression(value, reading),
    }))
    return { kind: 'object', entries, ...span }
  }
  const literal: Expression = { kind: 'literal', value: node.value, ...span }
  if (node.kind === 'scalar' || reading === 'literal') return literal
  if (reading === 'expression') return unquoted(literal)
  return /[$%]\{/.test(node.value) ? parseTemplate(node.value, node.locate) : literal
}
