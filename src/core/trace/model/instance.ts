import type { InstanceAddress } from '../../address/address'
import type { ResourceConfig } from '../../config/module-config'
import type { Action, ResourceChange, StateInstance } from '../../plan/plan'
import type { PlanValue } from '../../plan/plan-value'
import { keysOfBoth } from '../../values'
import type { PresenceSource } from './sources'

export interface Records {
  readonly change?: ResourceChange
  readonly drift?: ResourceChange
  /** For a lookup: what it returned at plan time, and what it returned last time. */
  readonly result?: StateInstance
  readonly lastResult?: StateInstance
  /** A lookup has no create or delete: only the two states show that it came or went. */
  readonly fate?: 'added' | 'removed'
  /** For what is only traced like an instance, such as an output: the block that it stands for. */
  readonly declared?: ResourceConfig
}

/** One resource or data instance, with all that the plan records about it. */
export class Instance {
  readonly action: Action
  readonly change: ResourceChange | undefined
  readonly drift: ResourceChange | undefined
  /** Set when the instance is new or goes away. */
  presence: PresenceSource | undefined = undefined
  private before: PlanValue | undefined = undefined
  private after: PlanValue | undefined = undefined

  constructor(
    readonly address: InstanceAddress,
    private readonly records: Records,
  ) {
    this.change = records.change
    this.drift = records.drift
    // A lookup in a check block is read again during apply, but its values are known now.
    const isCheck = records.change?.reason === 'read_because_check_nested'
    this.action = isCheck ? 'no-op' : (records.change?.action ?? 'no-op')
  }

  get declared(): ResourceConfig | undefined {
    return this.records.declared
  }

  get planned(): PlanValue {
    return (this.after ??= this.change ? this.change.after : (this.records.result?.value ?? null))
  }

  /** The value after the last apply, before any drift; `undefined` where the plan does not record it. */
  get previous(): PlanValue | undefined {
    if (this.address.mode === 'data') {
      return this.records.lastResult?.value ?? (this.isDeferred || this.isAdded ? undefined : this.planned)
    }
    return this.drift?.before ?? this.refreshed
  }

  /** What the plan compared against, drift included. */
  get refreshed(): PlanValue | undefined {
    return this.address.mode === 'data' ? this.previous : (this.before ??= this.change?.before ?? undefined)
  }

  get isDeferred(): boolean {
    return this.action === 'read'
  }

  /** Deleted outside Terraform, and planned to be created again. */
  get hasVanished(): boolean {
    return this.action === 'create' && this.drift?.action === 'delete'
  }

  get isAdded(): boolean {
    return (this.action === 'create' && !this.hasVanished) || this.records.fate === 'added'
  }

  get isRemoved(): boolean {
    return this.action === 'delete' || this.action === 'forget' || this.records.fate === 'removed'
  }

  /** A change that makes reads wait. */
  get isPending(): boolean {
    // OpenTofu 1.11 plans the opening of an ephemeral resource as a change.
    if (this.address.mode === 'ephemeral') return this.action === 'other'
    return this.address.mode === 'managed' && this.action !== 'no-op' && this.action !== 'other'
  }

  /** False when `planned` and `previous` are certainly the same, which saves decoding them to find out. */
  get mayDiffer(): boolean {
    return (
      this.action !== 'no-op' ||
      this.drift !== undefined ||
      this.records.lastResult !== undefined ||
      this.isAdded
    )
  }
}

/** The names of an instance's attributes, planned or previous. */
export function attributeNames(instance: Instance): string[] {
  return keysOfBoth(instance.planned, instance.refreshed)
}
