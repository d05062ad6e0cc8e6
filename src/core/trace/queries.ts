import type { ModuleAddress } from '../address/address'
import type { AttributePath } from '../address/attribute-path'
import type { ModuleConfig, ResourceConfig } from '../config/module-config'
import type { Recursion } from '../deep-memo'
import type { Expression } from '../hcl/syntax'
import type { Plan, SourceFile } from '../plan/plan'
import type { PlanValue } from '../plan/plan-value'
import type { Hazard, HazardKind } from './hazards/hazard'
import type { Referenced } from './infer/referenced'
import type { Instance } from './model/instance'
import type { ReferenceGraph } from '../config/reference-graph'
import type { WaitClause, WaitTarget } from './waits/wait-clause'
import type { Marker } from './worlds/lens'

/** A plan's instances, and the configuration that they belong to. */
export interface PlanQueries {
  readonly plan: Plan
  readonly config: ModuleConfig | undefined
  readonly instances: readonly Instance[]
  /** Every instance of a block, in all module instances. */
  instancesOf(block: string): readonly Instance[]
  configOf(instance: Instance): ResourceConfig | undefined
  moduleAt(address: ModuleAddress): ModuleConfig | undefined
}

/** What a rule may ask, to word a hazard and to write its fix. */
export interface FindingQueries extends PlanQueries {
  readonly references: ReferenceGraph | undefined
  /** The instances to warn of: in a prediction, not those that only the saved plan changes. */
  readonly told: readonly Instance[]
  /** The blocks whose count or for_each planning failed on, each as an instance with that one argument. */
  readonly failures: readonly Instance[]
  hazardsOf<Kind extends HazardKind>(kind: Kind): Hazard<Kind>[]
  /** The managed instance whose object a lookup reads. */
  twinOf(read: Instance): Instance | undefined
  waitClausesOf(read: Instance): readonly WaitClause[]
  pendingIn(target: WaitTarget): readonly Instance[]
  /** The planned value of an expression in a module instance; `undefined` if it cannot be evaluated. */
  plannedValue(
    module: ModuleAddress,
    file: SourceFile | undefined,
    expression: Expression,
  ): PlanValue | undefined
}

/** The planned configuration, with a mark that values carry wherever they go. */
export interface MarkedValues {
  reachesArgument(instance: Instance, path: AttributePath): boolean
  reachesOutput(name: string): boolean
}

/** What following a secret through the configuration takes. */
export interface SecretQueries extends PlanQueries {
  /** Shared with the tracer, for memos that its own computations call back into. */
  readonly recursion: Recursion
  /** Whether the instance's arguments are there as expressions, and not merely as lists of references. */
  hasExpressions(instance: Instance): boolean
  /** `undefined` without the instance's module. */
  referencedBy(instance: Instance, argument: string): Referenced | undefined
  /** Follows the values that `marker` passes through `marked`. */
  follow(marker: Marker): MarkedValues
}
