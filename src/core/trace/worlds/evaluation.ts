import { ROOT_MODULE, type ModuleAddress } from '../../address/address'
import type { ModuleConfig, ResourceConfig } from '../../config/module-config'
import type { Hop } from '../../evaluate'
import type { Plan } from '../../plan/plan'
import type { ProjectFiles } from '../../project-files'
import { remember } from '../../remember'
import type { WorkLimit } from '../../vocabulary'
import { dialectOf, type PlanDialect } from '../model/dialect'
import type { Instance } from '../model/instance'
import type { PlanIndex } from '../model/plan-index'
import type { VolatileSource } from '../model/sources'
import { Recursion } from '../../deep-memo'
import { deltaOf, type Delta } from './delta'
import { LikelyResults } from './likely-results'
import { ModuleInstance } from './module-instance'

/** What a plan does not hold of the place where it was made, as far as it is known. */
export interface Surroundings {
  /** The last part of `path.cwd`. */
  readonly folderName?: string
  readonly files?: ProjectFiles
}

/** What all the worlds of one plan share. */
export class Evaluation {
  readonly root: ModuleInstance | undefined
  readonly dialect: PlanDialect
  readonly likelyResults: LikelyResults
  readonly recursion: Recursion
  /** Root variables as supplied, less those that this configuration gives as defaults. */
  readonly variables: Plan['variables']
  /** Counts reads of anything that differs between worlds. A value computed without one is the same in all. */
  touches = 0
  /** Counts references resolved, as a measure of work. */
  work = 0
  readonly limitsReached: Set<WorkLimit>
  private readonly modules = new Map<ModuleAddress, ModuleInstance | null>()
  private readonly deltas: Map<Instance, Map<string, Delta | null>>
  private readonly volatiles: Map<string, VolatileSource>

  constructor(
    readonly index: PlanIndex,
    config: ModuleConfig | undefined,
    readonly surroundings: Surroundings = {},
    variant?: { readonly of: Evaluation; readonly variables: Plan['variables'] },
  ) {
    this.variables = variant?.variables ?? index.plan.variables
    this.recursion = variant?.of.recursion ?? new Recursion()
    this.limitsReached = variant?.of.limitsReached ?? new Set()
    this.deltas = variant?.of.deltas ?? new Map<Instance, Map<string, Delta | null>>()
    this.volatiles = variant?.of.volatiles ?? new Map<string, VolatileSource>()
    this.root = config && new ModuleInstance(ROOT_MODULE, config, index.root)
    this.dialect = dialectOf(index.plan)
    this.likelyResults = new LikelyResults(index)
  }

  /** The same configuration, for another plan. */
  of(index: PlanIndex): Evaluation {
    return new Evaluation(index, this.root?.config, this.surroundings)
  }

  /** The same plan and the same sources of change, with another text, and perhaps other files. */
  withText(config: ModuleConfig, variables: Plan['variables'], files = this.surroundings.files): Evaluation {
    return new Evaluation(this.index, config, { ...this.surroundings, files }, { of: this, variables })
  }

  moduleOf(instance: Instance): ModuleInstance | undefined {
    return this.moduleAt(instance.address.module)
  }

  moduleAt(module: ModuleAddress): ModuleInstance | undefined {
    let found = this.modules.get(module)
    if (found === undefined) this.modules.set(module, (found = this.root?.descendant(module) ?? null))
    return found ?? undefined
  }

  configOf(instance: Instance): ResourceConfig | undefined {
    return instance.declared ?? this.moduleOf(instance)?.config.resources.get(instance.address.resource)
  }

  /** Whether the instance's arguments are there as expressions, and not merely as lists of references. */
  hasExpressions(instance: Instance): boolean {
    const config = this.moduleOf(instance)?.config
    return config !== undefined && config.detail !== 'references' && this.configOf(instance) !== undefined
  }

  /** Evaluation also needs the values that do not change. */
  canEvaluate(instance: Instance): boolean {
    return this.index.listsAll && this.hasExpressions(instance)
  }

  delta(instance: Instance, attribute: string): Delta | undefined {
    const lookupsRecorded = this.index.plan.previousState !== undefined
    const deltas = remember(this.deltas, instance, () => new Map())
    return (
      remember(deltas, attribute, () => deltaOf(instance, attribute, lookupsRecorded) ?? null) ?? undefined
    )
  }

  volatile(call: Hop): VolatileSource {
    const group = `${call.file?.path}:${call.span.start}`
    return remember(this.volatiles, group, () => ({ kind: 'source', role: 'volatile', group, call }))
  }
}
