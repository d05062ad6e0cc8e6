import type { Plan, ResourceChange } from '../plan/plan'
import { isPlanObject } from '../plan/plan-value'
import { remember } from '../remember'
import type { PlanPart } from '../values'
import { credentialsIn } from './credentials-in-text'
import { visitTexts } from './secret-names'

/** By change, since the what-ifs of a plan share most of theirs with it. */
const byChange = new WeakMap<ResourceChange, readonly string[]>()

/** What only a name or a form gives away in an instance's objects. They have most of their parts in common. */
export function unmarkedSecretsIn(objects: readonly PlanPart[]): string[] {
  const found: string[] = []
  const seen = new Set<object>()
  const note = (text: string, isSecret: boolean): void => {
    if (isSecret) found.push(text)
    else for (const range of credentialsIn(text)) found.push(text.slice(...range))
  }
  for (const object of objects) if (isPlanObject(object)) visitTexts(object, note, seen)
  return found
}

/** The same for all that a plan changes, or found changed. It needs neither the states nor the trace. */
export function unmarkedSecretsOf({ changes, drift }: Plan): (readonly string[])[] {
  return [...changes, ...drift]
    .filter(({ action }) => action !== 'no-op')
    .map((change) => remember(byChange, change, () => unmarkedSecretsIn([change.after, change.before])))
}
