import { within, type ModuleAddress } from '../../address/address'
import { formatPath, type AttributePath } from '../../address/attribute-path'
import type { ModuleConfig } from '../../config/module-config'
import { blocksNamed, placeOf } from '../../config/place'
import type { FileDocument } from '../../evaluate'
import { childrenOf } from '../../hcl/children'
import type { Attribute, Block, Expression, Span, Body } from '../../hcl/syntax'
import { groupBy } from '../../remember'
import type { PassageKind } from '../../vocabulary'
import type { Passage } from '../model/passage'

const INSTALLED = /(^|\/)\.terra(form|grunt-cache)[^/]*\//

/** Names every part of the configuration's text, a module at a time, on first use. */
export class Passages {
  private readonly byNode = new Map<Expression | Block, Passage>()
  private readonly indexed = new Set<ModuleConfig>()
  private readonly modules: readonly ModuleConfig[]
  private readonly calls = new Map<string, number>()

  constructor(private readonly root: ModuleConfig | undefined) {
    const modules = (this.modules = root ? [root] : [])
    for (const module of modules) {
      this.calls.set(module.directory, (this.calls.get(module.directory) ?? 0) + 1)
      for (const call of module.calls.values()) modules.push(call.module)
    }
  }

  /** The passage that an expression or a block of this module is in. An object's keys are in none. */
  of(module: ModuleConfig, node: Expression | Block): Passage | undefined {
    if (!this.indexed.has(module)) this.index(module)
    return this.byNode.get(node)
  }

  /** The same for a part of a file that the configuration reads. */
  inFile({ file, root }: FileDocument, node: Expression): Passage | undefined {
    const top = root()
    if (!this.byNode.has(top))
      this.add(top, { id: `file ${file.path}`, name: file.path, kind: 'file', place: { file, span: top } })
    return this.byNode.get(node)
  }

  /** The same for an expression that a value has passed on its way from a literal. */
  known(node: Expression): Passage | undefined {
    return (
      this.byNode.get(node) ??
      this.modules.reduce<Passage | undefined>((found, module) => found ?? this.of(module, node), undefined)
    )
  }

  /** The narrowest passage that sets a part of a block's arguments. */
  ofArgument(module: ModuleConfig, body: Body, [name, ...rest]: AttributePath): Passage | undefined {
    let node = body.attributes.get(String(name))?.expression
    for (const step of node ? rest : []) node = (node && entryOf(node, step)) ?? node
    const at = node ?? blocksNamed(body, name)[0]
    return at && this.of(module, at)
  }

  /** For what is in a module that the person did not write: their call of it. Otherwise `undefined`. */
  callAround({ steps }: ModuleAddress): Passage | undefined {
    let module = this.root
    for (const { name } of steps) {
      const call = module?.calls.get(name)
      if (module && call && isInstalled(call.module.directory)) {
        const { version, source } = Object.fromEntries(call.block.body.attributes)
        const passage = this.of(module, call.block)
        return passage && { ...passage, kind: 'call', place: placeOf(version ?? source ?? call.block) }
      }
      module = call?.module
    }
    return undefined
  }

  /** Names the parts of a value, or of a document that a file holds. */
  add(node: Expression, passage: Passage, namesKeys = true): void {
    this.byNode.set(node, passage)
    const { file } = passage.place ?? {}
    const element = (step: string | number, span: Span): Passage => ({
      kind: passage.kind,
      id: `${passage.id} ${step}`,
      name:
        passage.kind === 'file' && !passage.parent
          ? formatPath([step])
          : passage.name + formatPath(['_', step]).slice(1),
      holder: passage.kind === 'file' ? file?.path : passage.holder,
      place: span.line > 0 ? { file, span } : passage.place,
      parent: passage,
      step,
    })
    if (node.kind === 'object') {
      for (const { key, value } of node.entries) {
        if (key.kind !== 'literal') this.add(key, passage, namesKeys)
        this.add(
          value,
          key.kind === 'literal' && namesKeys ? element(String(key.value), key) : passage,
          namesKeys,
        )
      }
    } else {
      const isSecret = node.kind === 'call' && node.name === 'sensitive'
      childrenOf(node).forEach((child, position) => {
        // A list of plain values is edited as a whole, and each object in a list by itself.
        const isOwn = node.kind === 'tuple' && child.kind === 'object'
        this.add(child, isOwn ? element(position, child) : passage, namesKeys && !isSecret)
      })
    }
  }

  private index(module: ModuleConfig): void {
    this.indexed.add(module)
    // A module that is called many times is still edited once, so its passages are not named by any one call.
    const path = this.calls.get(module.directory) === 1 ? module.path : ''
    const named = (kind: PassageKind, name: string, holder: string, at: Attribute | Block): Passage => ({
      id: [module.directory, kind === 'variable' || kind === 'local' ? '' : holder, name]
        .filter(Boolean)
        .join(' '),
      name,
      holder: holder || undefined,
      kind,
      place: placeOf(at),
    })
    const addBody = (body: Body, kind: PassageKind, holder: string, outer: AttributePath): void => {
      for (const [name, attribute] of body.attributes)
        this.add(attribute.expression, named(kind, formatPath([...outer, name]), holder, attribute))
      for (const [type, blocks] of groupBy(body.blocks, (one) =>
        one.type === 'dynamic' ? one.labels[0] : one.type,
      )) {
        blocks.forEach((block, position) => {
          const inner =
            type === 'content' ? outer : [...outer, type ?? '', ...(blocks.length > 1 ? [position] : [])]
          this.byNode.set(block, named(kind, formatPath(inner), holder, block))
          addBody(block.body, kind, holder, inner)
        })
      }
    }
    const addBlock = (name: string, block: Block, kind: PassageKind): void => {
      this.byNode.set(block, named('block', name, '', block))
      addBody(block.body, kind, name, [])
    }
    const inModule = module.path && (path || module.directory)
    for (const [name, local] of module.locals)
      this.add(local.expression, named('local', `local.${name}`, inModule, local))
    for (const [name, { block, default: value, secret }] of module.variables) {
      const passage = named('variable', `var.${name}`, inModule, value?.file ? value : block)
      this.byNode.set(block, { ...passage, place: placeOf(block) })
      // The keys of a sensitive value are a part of the secret.
      if (value)
        this.add(
          value.expression,
          value.file || !block.file ? passage : { ...passage, kind: 'supplied' },
          !secret,
        )
    }
    for (const [name, { block, value, secret }] of module.outputs) {
      const passage = named('output', `output.${name}`, inModule, value ?? block)
      this.byNode.set(block, passage)
      if (value) this.add(value.expression, passage, !secret)
    }
    for (const [name, block] of module.providers)
      addBlock(within(path, `provider.${name}`), block, 'provider')
    for (const [name, { block }] of module.resources) addBlock(within(path, name), block, 'argument')
    for (const [name, { block }] of module.calls) addBlock(within(path, `module.${name}`), block, 'input')
  }
}

export function isInstalled(path: string | undefined): boolean {
  return path !== undefined && INSTALLED.test(path)
}

export function entryOf(node: Expression, step: string | number): Expression | undefined {
  if (node.kind === 'tuple') return typeof step === 'number' ? node.items[step] : undefined
  if (node.kind !== 'object') return undefined
  return node.entries.findLast(({ key }) => key.kind === 'literal' && String(key.value) === step)?.value
}

/** For something that has no text at hand. */
export function unwritten(kind: PassageKind, name: string, holder?: string): Passage {
  return { id: holder ? `${holder} ${name}` : name, name, holder, kind, place: undefined }
}
