import type { AddressParser } from '../../address/parse-address'
import { lazyState } from '../lazy-state'
import type { State, StateInstance } from '../plan'
import { addressFromParts, asPlanValue, markedPaths } from './json-change'
import { parseMember, type JsonDocument } from './json-documents'
import { asObject, asObjects, asString, type JsonObject } from './json-fields'

function instancesIn(entry: JsonObject, addresses: AddressParser): StateInstance[] {
  // Before 0.13 a resource's own `address` lacks its module and key, so it is put together from its parts.
  const { module } = addresses.leadingModule(asString(entry.address) ?? '')
  const own = asObjects(entry.resources).flatMap((resource): StateInstance[] => {
    const sensitivePaths = markedPaths(resource.sensitive_values)
    const tainted = resource.tainted === true
    if (resource.mode !== 'data' && !tainted && sensitivePaths.length === 0) return []
    const address = addressFromParts(module, resource, resource.index)
    return address ? [{ address, sensitivePaths, tainted, value: asPlanValue(resource.values) }] : []
  })
  return own.concat(asObjects(entry.child_modules).flatMap((child) => instancesIn(child, addresses)))
}

export function readPriorState(document: JsonDocument, addresses: AddressParser): State | undefined {
  if (!document.members.has('prior_state')) return undefined
  return lazyState(() => {
    const { values } = asObject(parseMember(document, 'prior_state'))
    return instancesIn(asObject(asObject(values).root_module), addresses)
  })
}
