import { type ResourceMode, resourceName } from '../address/address'
import type { Attribute, Block } from '../hcl/syntax'
import { remember } from '../remember'
import { callOf, outputOf, resourceOf, variableOf } from './declarations'
import { blocksOfType, constantText } from './meta-arguments'
import type { ModuleCall, ModuleConfig, OutputConfig, ResourceConfig, VariableConfig } from './module-config'
import { overridden } from './overrides'

type ModuleContents = Omit<ModuleConfig, 'path' | 'directory' | 'detail' | 'problems' | 'files'>

const RESOURCE_MODES = new Map<string, ResourceMode>([
  ['resource', 'managed'],
  ['data', 'data'],
  ['ephemeral', 'ephemeral'],
])

/** The calls of one module share its blocks, and so all that is worked out from them. */
const declaredResources = new WeakMap<Block, ResourceConfig>()

/** Sorts a module's top-level blocks by what they declare. Those of override files must come last. */
export function contentsOf(
  blocks: readonly Block[],
  childModule: (name: string) => ModuleConfig,
): ModuleContents {
  const resources = new Map<string, ResourceConfig>()
  const calls = new Map<string, ModuleCall>()
  const variables = new Map<string, VariableConfig>()
  const locals = new Map<string, Attribute>()
  const outputs = new Map<string, OutputConfig>()
  const providers = new Map<string, Block>()
  const settings: Block[] = []

  function addResource(block: Block, mode: ResourceMode, inCheck: boolean): void {
    const key = resourceName(mode, block.labels[0] ?? '', block.labels[1] ?? '')
    const whole = over(resources.get(key)?.block, block)
    resources.set(
      key,
      remember(declaredResources, whole, () => resourceOf(whole, mode, inCheck)),
    )
  }

  for (const block of blocks) {
    const name = block.labels[0] ?? ''
    const mode = RESOURCE_MODES.get(block.type)
    if (mode) addResource(block, mode, false)
    switch (block.type) {
      case 'check':
        for (const data of blocksOfType(block.body, 'data')) addResource(data, 'data', true)
        break
      case 'module': {
        const base = calls.get(name)
        calls.set(name, callOf(over(base?.block, block), base?.module ?? childModule(name)))
        break
      }
      case 'variable':
        variables.set(name, variableOf(over(variables.get(name)?.block, block)))
        break
      case 'output':
        outputs.set(name, outputOf(over(outputs.get(name)?.block, block)))
        break
      case 'locals':
        for (const local of block.body.attributes.values()) locals.set(local.name, local)
        break
      case 'provider': {
        const alias = constantText(block.body.attributes.get('alias'))
        const key = alias ? `${name}.${alias}` : name
        providers.set(key, over(providers.get(key), block))
        break
      }
      case 'terraform':
        settings.push(block)
    }
  }
  return { resources, calls, variables, locals, outputs, providers, settings }
}

function over(base: Block | undefined, block: Block): Block {
  return base ? overridden(base, block) : block
}
