import { within } from '../address/address'
import type { DependencyKind } from '../vocabulary'
import type { ModuleCall, ModuleConfig, ReferenceArgument, ResourceConfig } from './module-config'
import { referencesIn, referencesInBody, type StaticReference } from '../hcl/references'
import type { Attribute, Block } from '../hcl/syntax'
import { remember } from '../remember'
import { placeOf, type Place } from './place'
import { literalStep, targetOf, type Target } from './target'

/** A block or named value of the configuration. `whole` stands for a module call and all that is in it. */
export interface GraphNode {
  readonly id: string
  readonly kind: DependencyKind | 'whole'
  /** For a module call, the calling module. */
  readonly module: ConfigModule
  readonly place: Place | undefined
  readonly uses: Set<GraphNode>
  readonly dependsOn: Set<GraphNode>
  /** It refers to something that the configuration at hand does not have, such as a local in plan JSON. */
  isOpen: boolean
}

export interface ConfigModule {
  readonly config: ModuleConfig
  readonly caller?: { readonly module: ConfigModule; readonly call: ModuleCall }
  /** The call's own node: all that is in the module waits for it. */
  entry?: GraphNode
}

const graphs = new WeakMap<ModuleConfig, ReferenceGraph>()

/** One graph serves every plan and prediction of a configuration. */
export function referenceGraphOf(root: ModuleConfig): ReferenceGraph {
  return remember(graphs, root, () => new ReferenceGraph(root))
}

/** The block-level graph that Terraform itself orders by: static references, untaken branches included. */
export class ReferenceGraph {
  readonly nodes = new Map<string, GraphNode>()
  readonly modules = new Map<string, ConfigModule>()

  constructor(root: ModuleConfig) {
    const connections: (() => void)[] = []
    this.declare({ config: root }, connections)
    for (const connect of connections) connect()
  }

  /** What a reference points at. `module.m[each.key].out` is a reference to the whole module. */
  resolve(module: ConfigModule, reference: StaticReference): GraphNode | undefined {
    const target = targetOf(reference)
    const find = (name: string): GraphNode | undefined => this.nodes.get(within(module.config.path, name))
    if (target?.kind === 'resource') return find(target.name)
    if (target?.kind === 'var' || target?.kind === 'local') return find(`${target.kind}.${target.name}`)
    if (target?.kind !== 'module') return undefined
    const [first, second] = target.rest
    const output = first?.kind === 'attribute' ? first : literalStep(first) === undefined ? undefined : second
    const one = output?.kind === 'attribute' ? find(`module.${target.name}.output.${output.name}`) : undefined
    return one ?? find(wholeOf(`module.${target.name}`))
  }

  /** The node that stands for a module call and all that is in it. */
  wholeModule(path: string): GraphNode | undefined {
    return this.nodes.get(wholeOf(path))
  }

  /** The nodes and everything upstream of them. */
  reach(starts: Iterable<GraphNode>): Set<GraphNode> {
    const reached = new Set(starts)
    for (const node of reached) {
      for (const used of node.uses) reached.add(used)
      for (const awaited of node.dependsOn) reached.add(awaited)
      if (node.module.entry) reached.add(node.module.entry)
    }
    return reached
  }

  private declare(module: ConfigModule, connections: (() => void)[]): GraphNode[] {
    const { config, caller } = module
    this.modules.set(config.path, module)
    const members: GraphNode[] = []
    const add = (
      name: string,
      kind: GraphNode['kind'],
      at: Block | Attribute,
      link?: (node: GraphNode) => void,
    ): GraphNode => {
      const id = within(config.path, name)
      const node: GraphNode = {
        id,
        kind,
        module,
        place: placeOf(at),
        uses: new Set(),
        dependsOn: new Set(),
        isOpen: false,
      }
      this.nodes.set(id, node)
      members.push(node)
      if (link) connections.push(() => link(node))
      return node
    }
    const use = (
      node: GraphNode,
      references: readonly StaticReference[],
      dependsOn?: ReferenceArgument,
    ): void => {
      this.connect(node, module, references, node.uses)
      this.connect(node, module, dependsOn?.targets.flatMap(referencesIn) ?? [], node.dependsOn)
    }

    for (const [name, local] of config.locals)
      add(`local.${name}`, 'local', local, (node) => use(node, inAttributes(local)))
    for (const [name, block] of config.providers)
      add(`provider.${name}`, 'provider', block, (node) => use(node, inBlocks([block])))
    for (const [name, variable] of config.variables) {
      add(`var.${name}`, 'variable', variable.block, (node) => {
        if (caller)
          this.connect(node, caller.module, inAttributes(caller.call.body.attributes.get(name)), node.uses)
        use(node, inBlocks(variable.validations))
      })
    }
    for (const [name, output] of config.outputs) {
      const references = [...inAttributes(output.value), ...inBlocks(output.conditions)]
      add(`output.${name}`, 'output', output.block, (node) => use(node, references, output.dependsOn))
    }
    for (const [name, resource] of config.resources) {
      add(name, resource.mode === 'managed' ? 'resource' : 'data', resource.block, (node) => {
        use(node, referencesOfResource(resource), resource.dependsOn)
        const provider = this.providerOf(module, resource.provider)
        if (provider) node.uses.add(provider)
      })
    }
    for (const [name, call] of config.calls) {
      const repetition = inAttributes(call.count, call.forEach, call.enabled)
      const entry = add(`module.${name}`, 'module', call.block, (node) =>
        use(node, repetition, call.dependsOn),
      )
      const whole = add(wholeOf(`module.${name}`), 'whole', call.block)
      const inside = this.declare({ config: call.module, caller: { module, call }, entry }, connections)
      for (const member of [entry, ...inside]) whole.uses.add(member)
      whole.isOpen = call.module.detail === 'partial'
    }
    return members
  }

  private connect(
    node: GraphNode,
    module: ConfigModule,
    references: readonly StaticReference[],
    into: Set<GraphNode>,
  ): void {
    let last: Target | undefined
    for (const reference of references) {
      const target = targetOf(reference)
      const kind = target?.kind
      // A block mostly reads the same variable many times in a row.
      if (kind !== 'module' && kind === last?.kind && target?.name === last?.name) continue
      last = target
      const used = this.resolve(module, reference)
      if (used && used !== node) into.add(used)
      if (!used && (kind === 'local' || kind === 'var' || kind === 'resource' || kind === 'module'))
        node.isOpen = true
    }
  }

  private providerOf({ config, caller }: ConfigModule, name: string): GraphNode | undefined {
    const own = this.nodes.get(within(config.path, `provider.${name}`))
    return own ?? (caller && this.providerOf(caller.module, caller.call.providers.get(name) ?? name))
  }
}

const WHOLE = ' (whole)'
const wholeOf = (call: string): string => call + WHOLE

/** The path of the module that a `whole` node stands for. */
export const modulePathOf = (whole: GraphNode): string => whole.id.slice(0, -WHOLE.length)

function inAttributes(...attributes: (Attribute | undefined)[]): StaticReference[] {
  return attributes.flatMap((attribute) =>
    attribute
      ? referencesIn(attribute.expression).map((reference) => ({ ...reference, file: attribute.file }))
      : [],
  )
}

function inBlocks(blocks: readonly Block[]): StaticReference[] {
  return blocks.flatMap((block) => referencesInBody(block.body))
}

/** All but depends_on. */
export function referencesOfResource(resource: ResourceConfig): StaticReference[] {
  return [
    ...inAttributes(resource.count, resource.forEach, resource.enabled),
    ...referencesInBody(resource.body),
    ...inBlocks([...resource.conditions, ...resource.provisioners]),
    ...(resource.replaceTriggeredBy?.targets.flatMap(referencesIn) ?? []),
  ]
}
