import type { AttributePath } from '../../address/attribute-path'
import type { AddressParser } from '../../address/parse-address'
import { addressFromParts, asPlanValue } from '../json/json-change'
import { asArray, asObjects, asString, isJsonObject, type JsonObject } from '../json/json-fields'
import { lazy, withLazyFields } from '../../lazy'
import { lazyState } from '../lazy-state'
import type { State, StateInstance } from '../plan'
import { isPlanArray, isPlanObject, type PlanValue } from '../plan-value'
import { pathFromSteps } from '../recorded-paths'
import { decoding } from './damage'
import type { StateSearch } from './state-index'

/**
 * A dynamically typed value is stored as `{"value": …, "type": …}`. Every other object has its keys sorted,
 * so the order tells it from a real one with the same two keys.
 */
function unwrapped(value: PlanValue): PlanValue {
  if (isPlanArray(value)) return value.map(unwrapped)
  if (!isPlanObject(value)) return value
  const members = Object.entries(value)
  if (members.length === 2 && members[0]?.[0] === 'value' && members[1]?.[0] === 'type')
    return unwrapped(members[0][1])
  return Object.fromEntries(members.map(([key, member]) => [key, unwrapped(member)]))
}

function readMarkedPath(steps: unknown): AttributePath {
  return pathFromSteps(asObjects(steps).map(({ value }) => (isJsonObject(value) ? value.value : value)))
}

function instancesOf(resource: JsonObject, addresses: AddressParser): StateInstance[] {
  const { module } = addresses.leadingModule(asString(resource.module) ?? '')
  return asObjects(resource.instances).flatMap((instance) => {
    const sensitivePaths = asArray(instance.sensitive_attributes).map(readMarkedPath)
    const tainted = instance.status === 'tainted' && !instance.deposed
    if (resource.mode !== 'data' && !tainted && sensitivePaths.length === 0) return []
    const address = addressFromParts(module, resource, instance.index_key)
    if (!address) return []
    const value = lazy(() => unwrapped(asPlanValue(instance.attributes)))
    return withLazyFields({ address, sensitivePaths, tainted }, { value })
  })
}

export function readStateFile(
  find: (search: StateSearch) => readonly unknown[],
  addresses: AddressParser,
): State {
  const instances = (search: StateSearch) => (): StateInstance[] => {
    const resources = decoding('a state in it cannot be read', () => find(search))
    return asObjects(resources).flatMap((resource) => instancesOf(resource, addresses))
  }
  return lazyState(instances('values'), instances('taints'))
}
