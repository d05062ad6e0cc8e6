import type { InstanceKey } from '../../address/address'
import type { AttributePath } from '../../address/attribute-path'
import type { Hop, Origin } from '../../evaluate'
import type { Literal, TupleConstructor, ObjectConstructor } from '../../hcl/syntax'
import { holdsUnknown, planChild } from '../../plan/plan-value'
import type { Edit } from './edit'
import type { Instance } from './instance'
import type { PlanPart } from '../../values'
import type { Passage } from './passage'

/** The leaves of an origin, as the tracer makes them. */
export type TraceSource =
  | AttributeSource
  | PresenceSource
  | MembershipSource
  | VolatileSource
  | OpaqueSource
  | InputSource
  | WrittenSource
  | Edit

/** A change that a world can take or leave. */
export type PlannedChange = AttributeSource | PresenceSource | VolatileSource | Edit

/**
 * `value`: the part differs or is unknown. `keys`: it gained or lost elements. `unrecorded`: it is a lookup's
 * result, and the plan does not say what that was last time.
 */
export type Difference = 'value' | 'keys' | 'unrecorded'

type Parts = Map<string | number, AttributeSource>

/** A part of an instance that is not as it was. */
export class AttributeSource {
  readonly kind = 'source'
  readonly role = 'attribute'
  private parts: Parts | undefined
  private doubtfulParts: Parts | undefined

  constructor(
    readonly instance: Instance,
    readonly path: AttributePath,
    readonly planned: PlanPart,
    readonly previous: PlanPart,
    readonly difference: Difference = 'value',
    /** The unknown that this is a part of. */
    readonly whole?: AttributeSource,
    /** It was read by an attribute's name or a tuple's position that the last value did not have. */
    readonly mayBeAbsent = false,
  ) {}

  get attribute(): string {
    return String(this.path[0])
  }

  get isUnknown(): boolean {
    return this.difference === 'value' && holdsUnknown(this.planned)
  }

  /** Shared by the same part of every instance of the block. */
  get group(): string {
    return `${this.instance.address.block} ${this.difference} ${this.path.join('\n')}`
  }

  part(key: string | number, isElement = true): AttributeSource {
    const previous = planChild(this.previous, key)
    const isNew = previous === undefined && typeof this.previous === 'object' && this.previous !== null
    const mayBeAbsent = this.mayBeAbsent || (isNew && !isElement)
    const parts: Parts = mayBeAbsent ? (this.doubtfulParts ??= new Map()) : (this.parts ??= new Map())
    let part = parts.get(key)
    if (!part) {
      const planned = planChild(this.planned, key)
      part = new AttributeSource(
        this.instance,
        [...this.path, key],
        planned,
        previous,
        'value',
        this.whole ?? this,
        mayBeAbsent,
      )
      parts.set(key, part)
    }
    return part
  }
}

/** A resource instance, or a whole module instance, that is new or goes away. */
export interface PresenceSource {
  readonly kind: 'source'
  readonly role: 'presence'
  readonly group: string
  readonly added: boolean
  /** How many module steps of its instances' addresses lie outside it. */
  readonly depth: number
  readonly key: InstanceKey
  /** The module instance's address, when it is one. */
  readonly module?: string
  readonly instances: Instance[]
}

/** Stands for all the presences of one count or for_each, so that reading the collection costs one source. */
export interface MembershipSource {
  readonly kind: 'source'
  readonly role: 'membership'
  readonly members: PresenceSource[]
}

/** A call of `timestamp()`, `uuid()` or `bcrypt()`. */
export interface VolatileSource {
  readonly kind: 'source'
  readonly role: 'volatile'
  readonly group: string
  readonly call: Hop
}

/**
 * `external`: a file or function that is not at hand. `failed`: the evaluator could not do what Terraform did.
 * `reshaped`: it could, but only with the planned instances in place of the previous ones.
 */
export interface OpaqueSource {
  readonly kind: 'source'
  readonly role: 'opaque'
  readonly why: 'external' | 'failed' | 'reshaped'
  readonly what: string
}

/** A value that a lens follows for its own purpose: a secret, or another way that a choice could have gone. */
export interface InputSource {
  readonly kind: 'source'
  readonly role: 'input'
  readonly name: string
  /** What decides the choice. */
  readonly decider?: Origin
  /** The choice is a condition, and no key. */
  readonly isCondition?: boolean
}

/** A literal, a list or an object, where it is written. */
export interface WrittenSource {
  readonly kind: 'source'
  readonly role: 'written'
  readonly passage: Passage
  readonly node: Literal | TupleConstructor | ObjectConstructor
}

export function opaqueSource(why: OpaqueSource['why'], what: string): OpaqueSource {
  return { kind: 'source', role: 'opaque', why, what }
}

export function changeBehind(source: PlannedChange): PlannedChange {
  return source.role === 'attribute' ? (source.instance.presence ?? source.whole ?? source) : source
}
