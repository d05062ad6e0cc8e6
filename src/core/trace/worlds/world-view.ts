import type { Value } from '../../evaluate/value'
import type { Instance } from '../model/instance'
import type { PresenceSource } from '../model/sources'
import type { Evaluation } from './evaluation'
import type { Lens } from './lens'
import type { Cell } from './module-instance'

/** What the values of a module need from the world that they are computed in. */
export interface WorldView {
  readonly evaluation: Evaluation
  readonly lens: Lens
  value(cell: Cell): Value
  attribute(instance: Instance, name: string): Value | undefined
  /** Whether a new or removed instance is as planned here. */
  hasHappened(presence: PresenceSource): boolean
}
