import type { PlanValue } from './plan-value'

/** Plain assignment would take the key `__proto__` for the object's prototype, and lose it. */
export function setMember(object: Record<string, PlanValue>, key: string, value: PlanValue): void {
  if (key !== '__proto__') object[key] = value
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true })
}
