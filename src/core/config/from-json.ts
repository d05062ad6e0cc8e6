import { within } from '../address/address'
import { NESTING_LIMIT } from '../hcl/scanner'
import type { Block, Expression } from '../hcl/syntax'
import { asArray, asObject } from '../plan/json/json-fields'
import { append } from '../remember'
import { blockOf, bodyOf, constantOf, expressionOf, withBody } from './json-expressions'
import type { ModuleConfig } from './module-config'
import { contentsOf } from './module-contents'

/** The module tree from plan JSON's `configuration`. Parts that are malformed are left out. */
export function configFromJson(configuration: unknown): ModuleConfig {
  const { root_module: root, provider_config: providerConfig } = asObject(configuration)
  const providers = providerBlocksByModule(providerConfig)

  function load(json: unknown, path: string, depth: number): ModuleConfig {
    const module = depth < NESTING_LIMIT ? asObject(json) : {}
    const calls = asObject(module.module_calls)
    const blocks = [
      ...(providers.get(path) ?? []),
      ...asArray(module.resources).flatMap(resourceBlock),
      ...Object.entries(calls).map(([name, call]) => repeatedBlock('module', [name], call)),
      ...Object.entries(asObject(module.variables)).map(variableBlock),
      ...Object.entries(asObject(module.outputs)).map(outputBlock),
    ]
    return {
      path,
      directory: path ? '' : '.',
      detail: 'references',
      problems: [],
      files: [],
      ...contentsOf(blocks, (name) =>
        load(asObject(calls[name]).module, within(path, `module.${name}`), depth + 1),
      ),
    }
  }

  return load(root, '', 0)
}

function optional(
  json: unknown,
  convert: (json: unknown) => Expression = constantOf,
): Expression | undefined {
  return json === undefined ? undefined : convert(json)
}

function providerBlocksByModule(json: unknown): Map<unknown, Block[]> {
  const blocks = new Map<unknown, Block[]>()
  for (const entry of Object.values(asObject(json))) {
    const { name, alias, module_address: path = '', expressions } = asObject(entry)
    // A child module's entry without arguments is only a requirement: it inherits the configuration.
    if (typeof name !== 'string' || (path !== '' && expressions === undefined)) continue
    const block = withBody(blockOf('provider', [name], { alias: optional(alias) }), bodyOf(expressions))
    append(blocks, path, block)
  }
  return blocks
}

function repeatedBlock(type: string, labels: string[], json: unknown): Block {
  const fields = asObject(json)
  const provider = fields.provider_config_key
  const provisioners = asArray(fields.provisioners)
    .map(asObject)
    .map((provisioner) => {
      const block = blockOf('provisioner', typeof provisioner.type === 'string' ? [provisioner.type] : [], {})
      return withBody(block, bodyOf(provisioner.expressions))
    })
  const metaArguments = {
    count: optional(fields.count_expression, expressionOf),
    for_each: optional(fields.for_each_expression, expressionOf),
    depends_on: optional(fields.depends_on),
    provider: typeof provider === 'string' ? constantOf(provider.replace(/^.*:/s, '')) : undefined,
  }
  return withBody(blockOf(type, labels, metaArguments, provisioners), bodyOf(fields.expressions))
}

function resourceBlock(json: unknown): Block[] {
  const { mode, type, name } = asObject(json)
  if (typeof type !== 'string' || typeof name !== 'string') return []
  return [repeatedBlock(mode === 'data' || mode === 'ephemeral' ? mode : 'resource', [type, name], json)]
}

function variableBlock([name, json]: [string, unknown]): Block {
  const fields = asObject(json)
  return blockOf('variable', [name], {
    default: optional(fields.default),
    sensitive: optional(fields.sensitive),
    ephemeral: optional(fields.ephemeral),
  })
}

function outputBlock([name, json]: [string, unknown]): Block {
  const fields = asObject(json)
  return blockOf('output', [name], {
    value: optional(fields.expression, expressionOf),
    depends_on: optional(fields.depends_on),
    sensitive: optional(fields.sensitive),
    ephemeral: optional(fields.ephemeral),
  })
}
