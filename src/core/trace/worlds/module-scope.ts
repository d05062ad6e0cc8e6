import { formatKey, type InstanceAddress, type InstanceKey } from '../../address/address'
import type { ModuleCall, RepeatedConfig, VariableConfig } from '../../config/module-config'
import { evaluateArgument } from '../../evaluate/body'
import { convert } from '../../evaluate/convert'
import { evaluate } from '../../evaluate/evaluate'
import { attempt, EvaluationError } from '../../evaluate/evaluation-error'
import { join, joinAll, maybe, type Hop, type HopKind, type Origin, type Source } from '../../evaluate/origin'
import { fromPlanValue } from '../../evaluate/plain'
import type { Dialect, Reference, Scope } from '../../evaluate/scope'
import { select } from '../../evaluate/select'
import { parseTypeConstraint } from '../../evaluate/types'
import {
  decidedBy,
  deepOrigin,
  mapping,
  NULL,
  passed,
  primitive,
  unknown,
  type Value,
} from '../../evaluate/value'
import { referencesIn, referencesInBody, type StaticReference } from '../../hcl/references'
import type { Attribute, Span, TraversalStep } from '../../hcl/syntax'
import type { SourceFile } from '../../plan/plan'
import { remember } from '../../remember'
import { blocksNamed } from '../model/place'
import { opaqueSource } from '../model/sources'
import { literalPath, literalStep, targetOf, type Target } from '../model/target'
import type { Cell, ModuleInstance } from './module-instance'
import { collectionOf, exists, instanceObject, keyType, resourceCollection } from './resource-values'
import { holdsStandIn } from './stand-in'
import type { WorldView } from './world-view'

/** Where an expression stands: its module instance, its file, and the block instance that `each` and `count` mean. */
interface Site {
  readonly module: ModuleInstance
  readonly file: SourceFile | undefined
  readonly repeat?: { readonly config: RepeatedConfig; readonly key: InstanceKey }
}

/** A value, and how many of the steps after the target's name led to it. */
type Found = readonly [value: Value, stepsUsed: number]

const missing = (what: string): Value => unknown(opaqueSource('failed', what))
const external = (what: string): Value => unknown(opaqueSource('external', what))

/** Gives names their values, in one world. */
export class ModuleScope implements Scope {
  constructor(
    readonly world: WorldView,
    private readonly site: Site,
  ) {}

  get dialect(): Dialect {
    return this.world.evaluation.dialect
  }

  get planTime(): string | undefined {
    return this.world.evaluation.index.plan.timestamp
  }

  hop(kind: HopKind, name: string, span: Span): Hop {
    return { kind, name, module: this.site.module.address.text, file: this.site.file, span }
  }

  volatile(name: string, span: Span): Value {
    this.world.evaluation.touches++
    return this.world.lens.volatile(this.world.evaluation.volatile(this.hop('reference', name, span)))
  }

  opaque(what: string): Source {
    return opaqueSource('external', what)
  }

  sensitive(value: Value): Value {
    return this.world.lens.marks?.sensitive(value) ?? value
  }

  /** A stand-in is never null or empty; whether it equals anything else is not known. */
  undecidable(left: Value, right: Value): boolean {
    if (left.kind !== 'primitive' || right.kind !== 'primitive' || !left.value || !right.value) return false
    return left.value !== right.value && (holdsStandIn(left.value) || holdsStandIn(right.value))
  }

  resolve(reference: Reference): { value: Value; stepsUsed: number } {
    this.world.evaluation.work++
    const target = targetOf(reference)
    if (!target) throw new EvaluationError('The reference names nothing.')
    const [value, used] = this.find(target, reference)
    return { value, stepsUsed: reference.steps.length - target.rest.length + used }
  }

  private find(target: Target, reference: Reference): Found {
    const { module, repeat } = this.site
    const { name } = target
    switch (target.kind) {
      case 'var':
        return [this.read(variableCell(module, name), `var.${name}`), 0]
      case 'local':
        return [this.read(localCell(module, name), `local.${name}`), 0]
      case 'module':
        return this.findModule(target, reference)
      case 'resource': {
        const [value, used] = this.findResource(target, reference)
        return [deepOrigin(value) ? passed(value, this.hop('reference', name, reference.span)) : value, used]
      }
      case 'each':
        return [name === 'key' ? primitive(repeat?.key ?? null) : this.eachValue(), 0]
      case 'count':
        return [primitive(repeat?.key ?? null), 0]
      case 'path':
        return [
          name === 'cwd' ? external('path.cwd') : primitive(name === 'root' ? '.' : module.config.directory),
          0,
        ]
      case 'terraform': {
        const { workspace } = this.world.evaluation.index.plan
        return [name === 'workspace' && workspace ? primitive(workspace) : external(`terraform.${name}`), 0]
      }
      case 'self':
        return [missing('self'), 0]
    }
  }

  private read(cell: Cell | undefined, name: string): Value {
    return cell ? this.world.value(cell) : missing(name)
  }

  private eachValue(): Value {
    const { module, repeat } = this.site
    const forEach = repeat?.config.forEach
    if (!forEach) throw new EvaluationError('There is no for_each here.')
    const collection = this.world.value(repetitionCell(module, forEach))
    if (collection.kind === 'sequence') return primitive(repeat.key ?? null)
    const value = select(collection, String(repeat.key))
    if (!value) throw new EvaluationError('for_each has no such key.')
    return passed(value, { ...this.hop('each', 'each.value', forEach), file: forEach.file })
  }

  /** The key of one instance, so that it can be read without building the whole collection. */
  private instanceKey(
    config: RepeatedConfig,
    step: TraversalStep | undefined,
    reference: Reference,
  ): KeyFound | undefined {
    const type = keyType(config)
    if (type === 'undefined')
      return config.enabled ? undefined : { key: undefined, origin: undefined, used: 0 }
    if (!step || step.kind === 'splat') return undefined
    const key = step.kind === 'attribute' ? primitive(step.name) : reference.evaluateKey(step.key)
    if (key.kind !== 'primitive' || key.value === null) return undefined
    return { key: type === 'number' ? Number(key.value) : String(key.value), origin: key.origin, used: 1 }
  }

  private findResource({ name, rest }: Target, reference: Reference): Found {
    const { world } = this
    const { module } = this.site
    const config = module.config.resources.get(name)
    if (!config) return [missing(name), 0]
    if (config.mode === 'ephemeral') return [external(name), 0]
    const repetition = module.planned?.resources.get(name)
    const at = this.instanceKey(config, rest[0], reference)
    const instance = at && repetition?.members.get(at.key)
    // A new instance can be named even where it does not exist yet: its attributes are then stand-ins.
    if (at && instance && (instance.isAdded || exists(world, instance))) {
      const step = literalStep(rest[at.used])
      const attribute = typeof step === 'string' ? world.attribute(instance, step) : undefined
      return [
        decidedBy(attribute ?? instanceObject(world, instance), at.origin),
        at.used + (attribute ? 1 : 0),
      ]
    }
    if (at?.used === 0) return [missing(name), 0]
    return [world.value(cellOf(module, name, (w) => resourceCollection(w, config, repetition))), 0]
  }

  private findModule({ name, rest }: Target, reference: Reference): Found {
    const { world } = this
    const { module } = this.site
    const call = module.config.calls.get(name)
    if (!call) return [missing(`module.${name}`), 0]
    const at = this.instanceKey(call, rest[0], reference)
    const planned = at && module.planned?.calls.get(name)?.members.get(at.key)
    const isGone = planned?.presence?.added === false && world.hasHappened(planned.presence)
    if (!at || (at.used > 0 && (!planned || isGone))) {
      return [world.value(cellOf(module, `module.${name}`, (w) => moduleCollection(w, module, call))), 0]
    }
    const child = module.child(call, at.key)
    const origin = at.used > 0 ? join(at.origin, maybe(planned?.presence)) : undefined
    const output = literalStep(rest[at.used])
    const cell = typeof output === 'string' ? outputCell(child, output) : undefined
    if (!cell && child.config.detail === 'partial') return [missing(child.address.path), at.used]
    return [
      decidedBy(cell ? world.value(cell) : moduleObject(world, child), origin),
      at.used + (cell ? 1 : 0),
    ]
  }

  /** What an expression that could not be evaluated may depend on. */
  salvage(references: readonly StaticReference[], what: string): Value {
    const origins = references.map(({ root, steps, span }) => {
      const source = { ...span, kind: 'variable', name: root } as const
      for (let length = literalPath(steps).length; length > 0; length--) {
        const value = attempt(() =>
          evaluate({ ...span, kind: 'traversal', source, steps: steps.slice(0, length) }, this),
        )
        if (!(value instanceof EvaluationError)) return deepOrigin(value)
      }
      return undefined
    })
    return unknown(join(opaqueSource('failed', what), maybe(joinAll(origins))))
  }
}

interface KeyFound {
  readonly key: InstanceKey
  readonly origin: Origin | undefined
  readonly used: number
}

function cellOf(module: ModuleInstance, name: string, compute: Cell['compute']): Cell {
  return remember(module.cells, name, () => ({ compute, salvage: () => missing(name) }))
}

/** A cell for an attribute's expression. `finish` also sees a salvaged value. */
function expressionCell(
  site: Omit<Site, 'file'>,
  attribute: Attribute,
  finish: (value: Value, scope: ModuleScope) => Value,
): Cell {
  const scopeIn = (world: WorldView): ModuleScope => new ModuleScope(world, { ...site, file: attribute.file })
  return {
    compute: (world) => finish(evaluate(attribute.expression, scopeIn(world)), scopeIn(world)),
    salvage: (world) => scopeIn(world).salvage(referencesIn(attribute.expression), attribute.name),
  }
}

function localCell(module: ModuleInstance, name: string): Cell | undefined {
  const attribute = module.config.locals.get(name)
  const label = `local.${name}`
  if (!attribute) return undefined
  return remember(module.cells, label, () =>
    expressionCell({ module }, attribute, (value, scope) =>
      passed(value, scope.hop('local', label, attribute)),
    ),
  )
}

function outputCell(module: ModuleInstance, name: string): Cell | undefined {
  const output = module.config.outputs.get(name)
  const attribute = output?.value
  const label = `output.${name}`
  if (!attribute) return undefined
  return remember(module.cells, label, () =>
    expressionCell({ module }, attribute, (value, scope) =>
      passed(output.secret ? scope.sensitive(value) : value, scope.hop('output', label, attribute)),
    ),
  )
}

export function rootOutput(world: WorldView, name: string): Value | undefined {
  const cell = world.evaluation.root && outputCell(world.evaluation.root, name)
  return cell && world.value(cell)
}

function repetitionCell(module: ModuleInstance, attribute: Attribute): Cell {
  const name = `repeat ${attribute.file?.path}:${attribute.start}`
  return remember(module.cells, name, () => expressionCell({ module }, attribute, (value) => value))
}

function variableCell(module: ModuleInstance, name: string): Cell | undefined {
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
      const supplied = caller ? undefined : world.evaluation.index.plan.variables.get(name)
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
  const scope = new ModuleScope(world, { module, file: config.block.file })
  const isRefused = !config.nullable && given?.kind === 'primitive' && given.value === null
  let value = given ?? external(`var.${name}`)
  if (config.default && (!given || isRefused))
    value = decidedBy(evaluate(config.default.expression, scope), given?.origin)
  if (config.type) value = convert(value, parseTypeConstraint(config.type, scope))
  return world.lens.marks?.variable(name, config, !module.caller, value) ?? value
}

export function argumentCell(
  module: ModuleInstance,
  address: InstanceAddress,
  name: string,
): Cell | undefined {
  const config = module.config.resources.get(address.resource)
  if (!config) return undefined
  const attribute = config.body.attributes.get(name)
  const blocks = attribute ? [] : blocksNamed(config.body, name)
  if (!attribute && blocks.length === 0) return undefined
  return remember(module.cells, `${address.resource}${formatKey(address.key)}.${name}`, () => {
    const site = { module, repeat: { config, key: address.key } }
    if (attribute) return expressionCell(site, attribute, (value) => value)
    const scopeIn = (world: WorldView): ModuleScope =>
      new ModuleScope(world, { ...site, file: blocks[0]?.file })
    return {
      compute: (world) => evaluateArgument(config.body, name, scopeIn(world)) ?? NULL,
      salvage: (world) => scopeIn(world).salvage(referencesInBody({ attributes: new Map(), blocks }), name),
    }
  })
}

function moduleObject(world: WorldView, module: ModuleInstance): Value {
  if (module.config.detail === 'partial') return missing(module.address.path)
  const entries = new Map<string, Value>()
  for (const name of module.config.outputs.keys()) {
    const cell = outputCell(module, name)
    if (cell) entries.set(name, world.value(cell))
  }
  return mapping('object', entries)
}

/** More instances than this cannot be real, and would exhaust memory. */
const MOST_INSTANCES = 1_000_000

function keysIn(value: Value, isCount: boolean): InstanceKey[] | undefined {
  if (value.kind === 'mapping') return [...value.entries.keys()]
  if (value.kind === 'sequence')
    return value.items.map((item) => (item.kind === 'primitive' ? String(item.value) : ''))
  if (value.kind === 'unknown') return undefined
  if (!isCount) return value.value ? [undefined] : []
  return Number(value.value) <= MOST_INSTANCES
    ? Array.from({ length: Number(value.value) }, (_, i) => i)
    : undefined
}

function moduleCollection(world: WorldView, module: ModuleInstance, call: ModuleCall): Value {
  const repetition = module.planned?.calls.get(call.name)
  const attribute = call.count ?? call.forEach ?? call.enabled
  const repeat = attribute && world.value(repetitionCell(module, attribute))
  const planned = [...(repetition?.members ?? [])]
  const evaluated = repeat ? keysIn(repeat, call.count !== undefined) : [undefined]
  const keys = new Set(
    evaluated ?? planned.filter(([, m]) => m.presence?.added !== false).map(([key]) => key),
  )
  for (const [key, { presence }] of planned) {
    if (!presence || world.hasHappened(presence)) continue
    if (presence.added) keys.delete(key)
    else keys.add(key)
  }
  const origin = join(repetition?.membership, evaluated && repeat?.origin)
  return collectionOf(call, keys, (key) => moduleObject(world, module.child(call, key)), origin)
}
