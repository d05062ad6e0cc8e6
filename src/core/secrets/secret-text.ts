import { instanceAddress, ROOT_MODULE } from '../address/address'
import type { AttributePath } from '../address/attribute-path'
import type { ModuleConfig } from '../config/module-config'
import { childrenOf } from '../hcl/children'
import { parseFile } from '../hcl/parse'
import type { Attribute, Block, Body, Expression, Literal, Span } from '../hcl/syntax'
import { HclSyntaxError } from '../hcl/syntax-error'
import type { SourceFile } from '../plan/plan'
import { append, remember } from '../remember'
import { credentialsIn, type TextRange } from './credentials-in-text'
import type { Marks } from './marks'
import { soundsSecret } from './secret-names'

export function modulesOf(root: ModuleConfig): ModuleConfig[] {
  const modules = [root]
  for (const { calls } of modules) for (const { module } of calls.values()) modules.push(module)
  return modules
}

/** Keys and indexes name things; only the other literals are values. */
function valueLiterals(expression: Expression): Literal[] {
  if (expression.kind === 'literal')
    return typeof expression.value === 'boolean' || !expression.value ? [] : [expression]
  if (expression.kind === 'object') return expression.entries.flatMap(({ value }) => valueLiterals(value))
  if (expression.kind === 'traversal') return valueLiterals(expression.source)
  return childrenOf(expression).flatMap(valueLiterals)
}

export function literalsIn(expression: Expression | undefined): Literal['value'][] {
  return expression ? valueLiterals(expression).map(({ value }) => value) : []
}

export function attributesOf({ attributes, blocks }: Body): Attribute[] {
  return [...attributes.values(), ...blocks.flatMap(({ body }) => attributesOf(body))]
}

const credentials = new WeakMap<SourceFile, readonly TextRange[]>()

/** The credentials in a file's strings and comments. What stands under a secret's name as code is no value. */
export function credentialsInSource(file: SourceFile): readonly TextRange[] {
  return remember(credentials, file, () => findCredentials(file))
}

function findCredentials(file: SourceFile): readonly TextRange[] {
  const found = credentialsIn(file.text)
  const body = found.length > 0 ? bodyOf(file) : undefined
  if (!body) return found
  const isText = new Uint8Array(file.text.length)
  for (const { index, 0: comment } of file.text.matchAll(/(?<=^|\s)(?:#|\/\/).*|(?<=^|\s)\/\*[^]*?\*\//g))
    isText.fill(1, index, index + comment.length)
  for (const { expression } of attributesOf(body))
    for (const { start, end } of valueLiterals(expression)) isText.fill(1, start, end)
  return found.flatMap(([start, end]) =>
    [...isText.subarray(start, end).join('').matchAll(/1+/g)].map(({ index, 0: run }): TextRange => [
      start + index,
      start + index + run.length,
    ]),
  )
}

/** A data file, or one that does not parse, is all text. */
function bodyOf(file: SourceFile): Body | undefined {
  try {
    return /\.(tf|tofu)(\.json)?$/.test(file.path) ? parseFile(file) : undefined
  } catch (error) {
    if (error instanceof HclSyntaxError) return undefined
    throw error
  }
}

type IsSecret = (path: AttributePath) => boolean

/** The literals in the configuration that are, or may be, secrets, by file path. */
export function secretLiterals(
  root: ModuleConfig,
  marks: Marks,
  hidesAllValues: boolean,
): Map<string, Span[]> {
  const found = new Map<string, Span[]>()
  const visit = (node: Expression, file: SourceFile, path: AttributePath, isSecret: IsSecret): void => {
    const isMarked = node.kind === 'call' && node.name === 'sensitive'
    if (node.kind === 'object') {
      for (const { key, value } of node.entries) {
        visit(value, file, [...path, key.kind === 'literal' ? String(key.value) : ''], isSecret)
      }
    } else if (node.kind === 'tuple') {
      node.items.forEach((item, index) => visit(item, file, [...path, index], isSecret))
    } else if (isMarked) {
      for (const argument of childrenOf(node))
        if (argument.kind !== 'traversal') append(found, file.path, argument)
    } else if (isSecret(path) || path.some(soundsSecret)) {
      for (const literal of valueLiterals(node)) append(found, file.path, literal)
    } else {
      for (const child of childrenOf(node)) visit(child, file, path, isSecret)
    }
  }
  const inAttribute = (attribute: Attribute | undefined, path: AttributePath, isSecret: IsSecret): void => {
    if (attribute?.file) visit(attribute.expression, attribute.file, path, isSecret)
  }
  const inBody = ({ attributes, blocks }: Body, path: AttributePath, isSecret: IsSecret): void => {
    for (const attribute of attributes.values()) inAttribute(attribute, [...path, attribute.name], isSecret)
    for (const { type, labels, body } of blocks) {
      inBody(
        body,
        type === 'content' ? path : [...path, type === 'dynamic' ? (labels[0] ?? type) : type, 0],
        isSecret,
      )
    }
  }
  // A module that is called many times is written once, and mostly has the same marks each time.
  const seen = new Map<Block, Set<string>>()
  const isNew = (block: Block, marked: string): boolean => {
    const known = remember(seen, block, () => new Set())
    return !known.has(marked) && Boolean(known.add(marked))
  }
  const always: IsSecret = () => true
  const byDefault: IsSecret = () => hidesAllValues
  const whole = (blocks: Iterable<Block>): void => {
    for (const { body } of blocks) inBody(body, [], always)
  }

  for (const module of modulesOf(root)) {
    whole([...module.providers.values(), ...module.settings])
    for (const [name, local] of module.locals) inAttribute(local, [name], byDefault)
    for (const [name, { secret, default: value }] of module.variables)
      inAttribute(value, [name], secret ? always : byDefault)
    for (const [name, { secret, value }] of module.outputs)
      inAttribute(value, [name], secret ? always : byDefault)
    for (const { body, block, module: child } of module.calls.values()) {
      inBody(body, [], ([name]) => hidesAllValues || child.variables.get(String(name))?.secret === true)
      // A remote source's address can embed a token.
      const source = block.body.attributes.get('source')
      inAttribute(source, [], () => literalsIn(source?.expression).some((text) => /[?@]/.test(String(text))))
    }
    for (const { mode, type, name, block, body, provisioners } of module.resources.values()) {
      const address = instanceAddress({ ...ROOT_MODULE, path: module.path }, mode, type, name, undefined)
      if (!isNew(block, JSON.stringify(marks.of(address)))) continue
      inBody(
        body,
        [],
        (path) => hidesAllValues || mode === 'ephemeral' || marks.cover(address, path) !== undefined,
      )
      for (const provisioner of provisioners) inBody(provisioner.body, [], byDefault)
    }
  }
  return found
}
