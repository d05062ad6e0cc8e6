import { isPlanArray, isPlanObject, UNKNOWN, type PlanValue } from '../../plan/plan-value'
import { setMember } from '../../plan/set-member'
import type { Origin } from './origin'
import { mapping, primitive, sequence, unknown, type Value } from './value'

/** `origin` goes on the outermost value, and its elements inherit it. */
export function fromPlanValue(value: PlanValue, origin?: Origin): Value {
  if (value === UNKNOWN) return unknown(origin)
  if (isPlanArray(value)) {
    const items = value.map((item) => fromPlanValue(item))
    return sequence('untyped', items, origin)
  }
  if (!isPlanObject(value)) return primitive(value, origin)
  const entries = new Map<string, Value>()
  for (const key in value) entries.set(key, fromPlanValue(value[key] ?? null))
  return mapping('untyped', entries, origin)
}

export function toPlanValue(value: Value): PlanValue {
  switch (value.kind) {
    case 'unknown':
      return UNKNOWN
    case 'primitive':
      return value.digits ?? value.value
    case 'sequence':
      return value.items.map(toPlanValue)
    case 'mapping': {
      const object: Record<string, PlanValue> = {}
      value.entries.forEach((entry, key) => setMember(object, key, toPlanValue(entry)))
      return object
    }
  }
}
