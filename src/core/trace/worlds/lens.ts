import type { VariableConfig } from '../../config/module-config'
import {
  decidedBy,
  fromPlanValue,
  primitive,
  STRING,
  unknown,
  type FileAccess,
  type Value,
} from '../../evaluate'
import type { Expression } from '../../hcl/syntax'
import { holdsUnknown, planChild, UNKNOWN, type PlanValue } from '../../plan/plan-value'
import type { Instance } from '../model/instance'
import { isFreeForm, isNeverNull, mirroredArgument } from '../../providers'
import {
  opaqueSource,
  changeBehind,
  type AttributeSource,
  type PlannedChange,
  type VolatileSource,
} from '../model/sources'
import { standIn, withStandIns } from './stand-in'
import type { Site, WorldView } from './world-view'

/** How one world sees the plan's changes. */
export interface Lens {
  isOn(change: PlannedChange): boolean
  leaf(source: AttributeSource): Value
  volatile(source: VolatileSource): Value
  readonly marker?: Marker
  readonly choices?: Choices
  readonly text?: TextReader
  /** Its text reader only adds origins, so that an entry of an object can be evaluated without the others. */
  readonly keepsText?: boolean
  /** Other files than the evaluation's, or an origin for each that is read. */
  readonly files?: Partial<Omit<FileAccess, 'inFile'>>
}

/** Gives values their origins in the text, that of files too. Worlds that have one are of an evaluation of their own. */
export type TextReader = (
  expression: Expression,
  evaluate: (node: Expression) => Value,
  world: WorldView,
  site: Site,
) => Value

/** Makes each other way that a condition or a key could have gone an origin of what it decides. */
export interface Choices {
  /** The name of the one way that is taken instead. */
  readonly instead?: string
}

/** A lens that alters values which no change touches can share nothing with other worlds. */
export function sharesValues({ marker, choices, files }: Lens): boolean {
  return !marker && !choices && !files
}

export interface Marker {
  attribute(instance: Instance, name: string, value: Value): Value
  variable(name: string, config: VariableConfig, isRoot: boolean, value: Value): Value
  sensitive(value: Value): Value
}

const UNRECORDED = opaqueSource('external', 'the last result of a lookup')

export function traced(value: PlanValue, source: AttributeSource): Value {
  if (value !== UNKNOWN) return fromPlanValue(value, source)
  // A string stays a string, unless the attribute can hold anything.
  const { instance, previous, attribute } = source
  const isString = attribute === 'id' || (typeof previous === 'string' && !isFreeForm(instance.address.type))
  const notNull = isNeverNull(instance.address.type, attribute)
  return { kind: 'unknown', origin: source, source, type: isString ? STRING : undefined, notNull }
}

function previousLeaf(source: AttributeSource): Value {
  const { instance, previous, planned } = source
  if (previous !== undefined) return traced(previous, source)
  if (instance.isDeferred && holdsUnknown(planned)) return decidedBy(unknown(UNRECORDED), source)
  // What is new had no value, but the expressions around it must still be evaluated.
  const mirrored = planned === UNKNOWN && mirroredArgument(instance.address.type, source.attribute)
  const value = mirrored ? planChild(instance.planned, mirrored) : planned
  return traced(withStandIns(value ?? null, instance.address.text + source.attribute), source)
}

/** What a volatile function is taken to return when it is not unknown. */
export function settledVolatile(source: VolatileSource, planTime: string | undefined): Value {
  const { name } = source.call
  return primitive(name === 'timestamp' && planTime ? planTime : standIn(name), source)
}

/** The changes that `isOn` picks are as planned, and everything else is as it was. */
export function switchingLens(isOn: (change: PlannedChange) => boolean, planTime: string | undefined): Lens {
  return {
    isOn: (change) => isOn(changeBehind(change)),
    leaf: (source) =>
      isOn(changeBehind(source)) && source.planned !== undefined
        ? traced(source.planned, source)
        : previousLeaf(source),
    volatile: (source) => (isOn(source) ? unknown(source) : settledVolatile(source, planTime)),
  }
}

/** Everything is as planned, and only what `marker` marks has an origin. */
export function markingLens(marker: Marker): Lens {
  return {
    isOn: () => true,
    leaf: (source) => fromPlanValue(source.planned ?? null),
    volatile: () => unknown(undefined),
    marker,
  }
}
