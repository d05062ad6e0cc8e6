import type { InstanceAddress } from '../../address/address'
import type { ResourceConfig, VariableConfig } from '../../config/module-config'
import {
  convert,
  decidedBy,
  evaluate,
  evaluateArgument,
  fromPlanValue,
  NULL,
  parseTypeConstraint,
  passed,
  unknown,
  type Value,
} from '../../evaluate'
import { referencesIn, referencesInBody } from '../../hcl/references'
import type { Attribute, Expression, ObjectConstructor, Body } from '../../hcl/syntax'
import { defaultedByProvider } from '../../providers'
import { remember } from '../../remember'
import { blocksNamed } from '../../config/place'
import { opaqueSource } from '../model/sources'
import type { Cell, ModuleInstance } from './module-instance'
import type { Site, SiteScope, WorldView } from './world-view'

export const missing = (what: string): Value => unknown(opaqueSource('failed', what))
export const external = (what: string): Value => unknown(opaqueSource('external', what))

export function cellOf(module: ModuleInstance, name: string, compute: Cell['compute']): Cell {
  return remember(module.cells, name, () => ({ compute, salvage: () => missing(name) }))
}

function expressionCell(
  { module, repeat }: Omit<Site, 'file'>,
  { name, expression, file }: Pick<Attribute, 'name' | 'expression' | 'file'>,
  finish?: (value: Value, scope: SiteScope) => Value,
): Cell {
  const site: Site = { module, repeat, file }
  return {
    compute(world) {
      const scope = world.scopeAt(site)
      const value = evaluate(expression, scope)
      return finish ? finish(value, scope) : value
    },
    salvage: (world) => world.scopeAt(site).salvage(referencesIn(expression), name),
  }
}

export function localCell(module: ModuleInstance, name: string): Cell | undefined {
  const attribute = module.config.locals.get(name)
  const label = `local.${name}`
  if (!attribute) return undefined
  return remember(module.cells, label, () =>
    expressionCell({ module }, attribute, (value, scope) =>
      passed(value, scope.hop('local', label, attribute)),
    ),
  )
}

export function outputCell(module: ModuleInstance, name: string): Cell | undefined {
  const output = module.config.outputs.get(name)
  const attribute = output?.value
  const label = `output.${name}`
  if (!attribute) return undefined
  return remember(module.cells, label, () =>
    expressionCell({ module }, attribute, (written, scope) => {
      const value = output.type ? convert(written, parseTypeConstraint(output.type, scope)) : written
      return passed(output.secret ? scope.sensitive(value) : value, scope.hop('output', label, attribute))
    }),
  )
}

export function rootOutput(world: WorldView, name: string): Value | undefined {
  const cell = world.evaluation.root && outputCell(world.evaluation.root, name)
  return cell && world.value(cell)
}

/** For an attribute that is the same for all instances of its block, such as count. */
export function attributeCell(module: ModuleInstance, attribute: Attribute): Cell {
  return remember(module.cells, attribute, () => expressionCell({ module }, attribute))
}

export function variableCell(module: ModuleInstance, name: string): Cell | undefined {
  const config = module.config.variables.get(name)
  const label = `var.${name}`
  if (!config) return undefined
  return remember(module.cells, label, () => {
    const { caller } = module
    const argument = caller?.call.body.attributes.get(name)
    if (caller && argument) {
      const site = { module: caller.module, repeat: { config: caller.call, key: caller.key } }
      return expressionCell(site, argument, (value, scope) => {
        const hop = { ...scope.hop('variable', label, argument), module: module.address.text }
        return passed(acceptVariable(scope.world, module, name, config, value), hop)
      })
    }
    const compute = (world: WorldView): Value => {
      const supplied = caller ? undefined : world.evaluation.variables.get(name)
      return acceptVariable(
        world,
        module,
        name,
        config,
        supplied === undefined ? undefined : fromPlanValue(supplied),
      )
    }
    return { compute, salvage: () => missing(label) }
  })
}

function acceptVariable(
  world: WorldView,
  module: ModuleInstance,
  name: string,
  config: VariableConfig,
  given: Value | undefined,
): Value {
  const scope = world.scopeAt({ module, file: config.default?.file ?? config.block.file })
  const isRefused = !config.nullable && given?.kind === 'primitive' && given.value === null
  let value = given ?? external(`var.${name}`)
  if (config.default && (!given || isRefused))
    value = decidedBy(evaluate(config.default.expression, scope), given?.origin)
  if (config.type) value = convert(value, parseTypeConstraint(config.type, scope))
  return world.lens.marker?.variable(name, config, !module.caller, value) ?? value
}

/** Tells an instance from the others of its module. Its whole address would take longer to look up than many a cell to compute. */
function nameWithin({ resource, key }: InstanceAddress): string {
  return typeof key === 'string' ? `${resource}[${key.length}:${key}` : `${resource}[${key}`
}

/** A cell for one entry of an argument that is written out as an object, so that the others need not be evaluated. */
export function entryCell(
  module: ModuleInstance,
  config: ResourceConfig,
  address: InstanceAddress,
  name: string,
  key: string,
): Cell | undefined {
  const attribute = config.body.attributes.get(name)
  if (attribute?.expression.kind !== 'object') return undefined
  const object = attribute.expression
  const expression = literalEntries(object)?.get(key)
  if (!expression) return undefined
  return remember(module.cells, `${nameWithin(address)} ${name} ${key}`, () =>
    expressionCell(
      { module, repeat: { config, key: address.key } },
      { name, expression, file: attribute.file },
      // The entry inherits whatever origin the object has.
      (value, scope) => scope.around?.(object, () => value) ?? value,
    ),
  )
}

const entryTables = new WeakMap<ObjectConstructor, Map<string, Expression> | null>()

/** A computed key could override any other. */
function literalEntries(object: ObjectConstructor): Map<string, Expression> | null {
  return remember(entryTables, object, () => {
    const entries = object.entries.flatMap(({ key, value }) =>
      key.kind === 'literal' ? [[String(key.value), value] as const] : [],
    )
    return entries.length === object.entries.length ? new Map(entries) : null
  })
}

export function argumentCell(
  module: ModuleInstance,
  config: ResourceConfig,
  address: InstanceAddress,
  name: string,
): Cell | undefined {
  const attribute = config.body.attributes.get(name)
  const blocks = attribute ? [] : blocksNamed(config.body, name)
  if (!attribute && blocks.length === 0) return providerDefaultCell(module, config, name)
  return remember(module.cells, `${nameWithin(address)} ${name}`, () => {
    const site = { module, repeat: { config, key: address.key } }
    if (attribute) return expressionCell(site, attribute)
    const scopeIn = (world: WorldView): SiteScope => world.scopeAt({ ...site, file: blocks[0]?.file })
    return {
      compute: (world) => evaluateArgument(config.body, name, scopeIn(world)) ?? NULL,
      salvage: (world) => scopeIn(world).salvage(referencesInBody({ attributes: new Map(), blocks }), name),
    }
  })
}

/** The setting of the resource's provider that gives this attribute the keys which the resource does not set itself. */
export function providerDefault(
  module: ModuleInstance,
  { type, provider }: ResourceConfig,
  name: string,
): { module: ModuleInstance; attribute: Attribute } | undefined {
  const setting = defaultedByProvider(type, name)?.setting
  const declared = setting && module.provider(provider)
  if (!declared) return undefined
  const body = setting
    .slice(0, -1)
    .reduce<Body | undefined>(
      (outer, step) => outer?.blocks.find((one) => one.type === step)?.body,
      declared.block.body,
    )
  const attribute = body?.attributes.get(setting.at(-1) ?? '')
  return attribute && { module: declared.module, attribute }
}

function providerDefaultCell(module: ModuleInstance, config: ResourceConfig, name: string): Cell | undefined {
  const found = providerDefault(module, config, name)
  return found && attributeCell(found.module, found.attribute)
}
