import type { AttributePath } from '../address/attribute-path'

/** "(known after apply)". */
export const UNKNOWN: unique symbol = Symbol('unknown')

/**
 * A value as a plan records it, without its type: lists, sets and tuples are arrays; maps and objects are
 * objects. A number that a double cannot hold may be a decimal string.
 */
export type PlanValue = null | boolean | number | string | typeof UNKNOWN | PlanArray | PlanObject
export type PlanArray = readonly PlanValue[]
export interface PlanObject {
  readonly [key: string]: PlanValue
}

export function isPlanArray(value: PlanValue | undefined): value is PlanArray {
  return Array.isArray(value)
}

export function isPlanObject(value: PlanValue | undefined): value is PlanObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** Every part of an unknown is unknown; `undefined` means that there is no such part. */
export function planChild(value: PlanValue | undefined, step: string | number): PlanValue | undefined {
  if (value === UNKNOWN) return UNKNOWN
  if (isPlanArray(value)) return typeof step === 'number' ? value[step] : undefined
  return isPlanObject(value) && Object.hasOwn(value, step) ? value[step] : undefined
}

export function planValueAt(value: PlanValue | undefined, path: AttributePath): PlanValue | undefined {
  return path.reduce(planChild, value)
}

export function holdsUnknown(value: PlanValue | undefined): boolean {
  if (value === UNKNOWN) return true
  if (typeof value !== 'object' || value === null) return false
  if (isPlanArray(value)) return value.some(holdsUnknown)
  for (const key in value) if (holdsUnknown(value[key])) return true
  return false
}

/** The same shape, with each part that is no list or object mapped. */
export function mapLeaves(value: PlanValue, map: (leaf: PlanValue) => PlanValue): PlanValue {
  if (isPlanArray(value)) return value.map((item) => mapLeaves(item, map))
  if (!isPlanObject(value)) return map(value)
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapLeaves(item, map)]))
}

export function replaceUnknowns(value: PlanValue, substitute: PlanValue): PlanValue {
  return mapLeaves(value, (leaf) => (leaf === UNKNOWN ? substitute : leaf))
}
