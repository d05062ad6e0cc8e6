import { instanceAddress, ROOT_MODULE } from '../address/address'
import type { AttributePath } from '../address/attribute-path'
import type { ModuleConfig, ResourceConfig } from '../config/module-config'
import { childrenOf } from '../hcl/children'
import type { Attribute, Block, Body, Expression, Span } from '../hcl/syntax'
import type { SourceFile } from '../plan/plan'
import { append, remember } from '../remember'
import type { Marks } from './marks'
import { soundsSecret } from './secret-names'
import { literalsIn, modulesOf, valueLiterals } from './secret-text'

type IsSecret = (path: AttributePath) => boolean

const always: IsSecret = () => true

/** Collects the literals that stand where a secret may. */
class LiteralSearch {
  readonly found: { readonly file: SourceFile; readonly span: Span }[] = []

  inAttribute(attribute: Attribute | undefined, path: AttributePath, isSecret: IsSecret): void {
    if (attribute?.file) this.visit(attribute.expression, attribute.file, path, isSecret)
  }

  inBody({ attributes, blocks }: Body, path: AttributePath, isSecret: IsSecret): void {
    for (const attribute of attributes.values())
      this.inAttribute(attribute, [...path, attribute.name], isSecret)
    for (const { type, labels, body } of blocks) {
      const name = type === 'dynamic' ? (labels[0] ?? type) : type
      this.inBody(body, type === 'content' ? path : [...path, name, 0], isSecret)
    }
  }

  private visit(node: Expression, file: SourceFile, path: AttributePath, isSecret: IsSecret): void {
    if (node.kind === 'object') {
      for (const { key, value } of node.entries)
        this.visit(value, file, [...path, key.kind === 'literal' ? String(key.value) : ''], isSecret)
    } else if (node.kind === 'tuple') {
      node.items.forEach((item, index) => this.visit(item, file, [...path, index], isSecret))
    } else if (node.kind === 'call' && node.name === 'sensitive') {
      for (const span of childrenOf(node)) if (span.kind !== 'traversal') this.found.push({ file, span })
    } else if (isSecret(path) || path.some(soundsSecret)) {
      for (const span of valueLiterals(node)) this.found.push({ file, span })
    } else {
      for (const child of childrenOf(node)) this.visit(child, file, path, isSecret)
    }
  }
}

/** A module that is called many times, or by many stacks, is written once, and mostly has the same marks each time. */
const searchedResources = new WeakMap<Block, Map<string, LiteralSearch>>()

function searchResource(
  { path: modulePath }: ModuleConfig,
  { mode, type, name, block, body, provisioners }: ResourceConfig,
  marks: Marks,
  hidesAllValues: boolean,
): LiteralSearch {
  const address = instanceAddress({ ...ROOT_MODULE, path: modulePath }, mode, type, name, undefined)
  const searches = remember(searchedResources, block, () => new Map())
  return remember(searches, JSON.stringify([hidesAllValues, marks.of(address)]), () => {
    const search = new LiteralSearch()
    search.inBody(
      body,
      [],
      (path) => hidesAllValues || mode === 'ephemeral' || marks.cover(address, path) !== undefined,
    )
    for (const provisioner of provisioners) search.inBody(provisioner.body, [], () => hidesAllValues)
    return search
  })
}

/** The literals in the configuration that are, or may be, secrets, by file path. */
export function secretLiterals(
  root: ModuleConfig,
  marks: Marks,
  hidesAllValues: boolean,
): Map<string, Span[]> {
  const search = new LiteralSearch()
  const searches = new Set([search])
  const byDefault: IsSecret = () => hidesAllValues
  for (const module of modulesOf(root)) {
    for (const { body } of [...module.providers.values(), ...module.settings]) search.inBody(body, [], always)
    for (const [name, local] of module.locals) search.inAttribute(local, [name], byDefault)
    for (const [name, { secret, default: value }] of module.variables)
      search.inAttribute(value, [name], secret ? always : byDefault)
    for (const [name, { secret, value }] of module.outputs)
      search.inAttribute(value, [name], secret ? always : byDefault)
    for (const { body, block, module: child } of module.calls.values()) {
      search.inBody(
        body,
        [],
        ([name]) => hidesAllValues || child.variables.get(String(name))?.secret === true,
      )
      // A remote source's address can embed a token.
      const source = block.body.attributes.get('source')
      search.inAttribute(source, [], () =>
        literalsIn(source?.expression).some((text) => /[?@]/.test(String(text))),
      )
    }
    for (const resource of module.resources.values())
      searches.add(searchResource(module, resource, marks, hidesAllValues))
  }
  const byPath = new Map<string, Span[]>()
  for (const { found } of searches) for (const { file, span } of found) append(byPath, file.path, span)
  return byPath
}
