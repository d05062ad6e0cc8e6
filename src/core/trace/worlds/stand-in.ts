import { isPlanArray, isPlanObject, UNKNOWN, type PlanValue } from '../../plan/plan-value'
import type { Part } from '../model/same-value'

/**
 * A stand-in is a string that takes the place of a value not yet made, such as a new id, so that evaluation can
 * go on around it. It holds a private-use character, and equals nothing that a plan records.
 */
const MARK = '\uE000'

export function standIn(name: string): string {
  return `${MARK}${name.replaceAll(/\W/g, '')}${MARK}`
}

export function holdsStandIn(value: Part): boolean {
  if (typeof value === 'string') return value.includes(MARK)
  if (isPlanArray(value)) return value.some(holdsStandIn)
  return isPlanObject(value) && Object.values(value).some(holdsStandIn)
}

export function withStandIns(value: PlanValue, name: string): PlanValue {
  if (value === UNKNOWN) return standIn(name)
  if (isPlanArray(value)) return value.map((item, index) => withStandIns(item, name + index))
  if (!isPlanObject(value)) return value
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withStandIns(item, name + key)]))
}
