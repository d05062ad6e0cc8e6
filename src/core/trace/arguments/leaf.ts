import type { AttributePath } from '../../address/attribute-path'
import type { Certainty, RootKind } from '../../vocabulary'
import type { Trail } from '../../evaluate/origin'
import type { Instance } from '../model/instance'
import type { Place } from '../model/place'
import type { AttributeSource } from '../model/sources'

/** Another instance's change that reaches an argument. */
export interface Influence {
  readonly instance: Instance
  /** Absent when it is the instance's coming or going that matters, and none of its attributes. */
  readonly source?: AttributeSource
  readonly kind: 'unknown' | 'changed'
  readonly trail?: Trail
  readonly certainty: Certainty
}

/** A reason for an instance's change that no other planned change causes. */
export interface OwnCause {
  readonly kind: RootKind
  readonly path?: AttributePath
  readonly place?: Place
  /** The volatile function. */
  readonly detail?: string
}

/** The smallest part of an instance's arguments that differs in the plan, and why it does. */
export interface Leaf {
  readonly instance: Instance
  readonly path: AttributePath
  readonly place?: Place
  readonly influences: readonly Influence[]
  readonly own: readonly OwnCause[]
  readonly certainty: Certainty
  /** The configuration does not set it: the provider changed it, usually as an effect of something else. */
  readonly byProvider?: boolean
}

const STRENGTH: Record<Certainty, number> = { unexplained: 0, inferred: 1, exact: 2 }

export function weaker(a: Certainty, b: Certainty): Certainty {
  return STRENGTH[a] <= STRENGTH[b] ? a : b
}
