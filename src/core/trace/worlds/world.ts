import { attempt, decidedBy, EvaluationError, toPlanValue, unknown, type Value } from '../../evaluate'
import { holdsUnknown, planChild, type PlanValue } from '../../plan/plan-value'
import { remember } from '../../remember'
import type { Instance } from '../model/instance'
import { keysOfBoth } from '../../values'
import { opaqueSource, type AttributeSource, type PresenceSource } from '../model/sources'
import { argumentCell, entryCell } from './cells'
import { DeepMemo } from '../../deep-memo'
import { readDelta, type Delta } from './delta'
import type { Evaluation } from './evaluation'
import { sharesValues, traced, type Lens } from './lens'
import type { Cell } from './module-instance'
import { ModuleScope } from './module-scope'
import type { Site, SiteScope, WorldView } from './world-view'

const CIRCULAR = unknown(opaqueSource('failed', 'a value that refers to itself'))
const RESHAPED = opaqueSource('reshaped', 'instances that came or went')

/**
 * The configuration, evaluated lazily with some of the plan's changes: all of them, none, or one alone. Resource
 * attributes always come from the plan, through the lens.
 */
export class World implements WorldView {
  readonly namesNewInstances = false
  private readonly cells: DeepMemo<Cell, Value>
  private readonly attributes = new Map<Delta, Value>()
  private twin: World | undefined

  constructor(
    readonly evaluation: Evaluation,
    readonly lens: Lens,
    private readonly hasPlannedInstances = false,
  ) {
    this.cells = new DeepMemo(evaluation.recursion, (cell) => this.compute(cell), CIRCULAR)
  }

  /** `undefined` when the argument is not configured. */
  argument(instance: Instance, name: string): Value | undefined {
    const module = this.evaluation.moduleOf(instance)
    const config = this.evaluation.configOf(instance)
    const cell = module && config && argumentCell(module, config, instance.address, name)
    return cell && this.value(cell)
  }

  /** `undefined` unless the argument is written out as an object that has this key. */
  entry(instance: Instance, name: string, key: string): Value | undefined {
    const module = this.evaluation.moduleOf(instance)
    const config = this.lens.text && !this.lens.keepsText ? undefined : this.evaluation.configOf(instance)
    const cell = module && config && entryCell(module, config, instance.address, name, key)
    return cell && this.value(cell)
  }

  scopeAt(site: Site): SiteScope {
    return new ModuleScope(this, site)
  }

  value(cell: Cell): Value {
    if (cell.shared && sharesValues(this.lens)) return cell.shared
    const value = this.cells.get(cell)
    if (!cell.shared) this.evaluation.touches++
    return value
  }

  attribute(instance: Instance, name: string): Value | undefined {
    const delta = this.evaluation.delta(instance, name)
    if (!delta) return undefined
    if (delta.kind !== 'same') this.evaluation.touches++
    const { marker } = this.lens
    if (delta.kind === 'same' && !marker) return delta.value
    return remember(this.attributes, delta, () => {
      const value = this.newArgument(delta) ?? readDelta(delta, this.lens)
      return marker ? marker.attribute(instance, name, value) : value
    })
  }

  hasHappened(presence: PresenceSource): boolean {
    this.evaluation.touches++
    return this.hasPlannedInstances || this.lens.isOn(presence)
  }

  /** Where only some changes happen, a new instance's unknown argument is what those changes make it. */
  private newArgument(delta: Delta): Value | undefined {
    if (this.hasPlannedInstances || delta.kind !== 'leaf') return undefined
    const { source } = delta
    const { instance } = source
    if (
      !instance.isAdded ||
      !source.isUnknown ||
      !this.lens.isOn(source) ||
      !this.evaluation.canEvaluate(instance)
    )
      return undefined
    if (instance.isDeferred) return this.asIfRead(source)
    const value = this.argument(instance, source.attribute)
    // Nested blocks are left alone, since the provider adds to them.
    return value?.kind === 'primitive' && value.value !== null ? decidedBy(value, source) : undefined
  }

  /** A new lookup is read at once without the changes that it waits for, or that make its arguments unknown. */
  private asIfRead(source: AttributeSource): Value | undefined {
    const { instance } = source
    if (instance.presence?.module !== undefined) return undefined
    const asked = new Map<string, PlanValue>()
    for (const name of keysOfBoth(instance.planned, undefined)) {
      const planned = planChild(instance.planned, name) ?? null
      const argument = holdsUnknown(planned) ? this.argument(instance, name) : undefined
      if (argument || !holdsUnknown(planned)) asked.set(name, argument ? toPlanValue(argument) : planned)
    }
    if ([...asked.values()].some(holdsUnknown)) return undefined
    const result =
      asked.get(source.attribute) ?? this.evaluation.likelyResults.of(instance, asked, source.attribute)
    return result === undefined ? undefined : traced(result, source)
  }

  private compute(cell: Cell): Value {
    const { touches } = this.evaluation
    const value = this.computeOrSalvage(cell)
    if (this.evaluation.touches === touches && sharesValues(this.lens)) cell.shared = value
    return value
  }

  private namingNewInstances(): WorldView {
    const view: WorldView = {
      evaluation: this.evaluation,
      lens: this.lens,
      namesNewInstances: true,
      scopeAt: (site) => new ModuleScope(view, site),
      value: (cell) => this.value(cell),
      attribute: (instance, name) => this.attribute(instance, name),
      hasHappened: (presence) => this.hasHappened(presence),
    }
    return view
  }

  private computeOrSalvage(cell: Cell): Value {
    const value = attempt(() => cell.compute(this))
    if (!(value instanceof EvaluationError)) return value
    // The failure's own origin names the file that is gone.
    if (this.hasPlannedInstances)
      return decidedBy(cell.salvage(this), this.lens.files?.originOf && value.origin)
    // Today's text may name a new instance. That comes second, so that `try` falls back as it did before.
    const named = attempt(() => cell.compute(this.namingNewInstances()))
    if (!(named instanceof EvaluationError)) return named
    // It may also count on all of today's instances: `[for k in local.keys : local.ids[k]]`.
    this.twin ??= new World(this.evaluation, this.lens, true)
    return decidedBy(this.twin.value(cell), RESHAPED)
  }
}
