import type { AddressParser } from '../../address/parse-address'
import { lazyState } from '../lazy-state'
import type { State, StateInstance } from '../plan'
import { addressFromParts, asPlanValue, markedPaths } from './json-change'
import { parseMember, parsePartOf, type JsonDocument } from './json-documents'
import { asObject, asObjects, asString, type JsonObject } from './json-fields'
import { skipNested } from './skip-nested'

const RESOURCE_HEAD = /\{"address":"(?:[^"\\]|\\.){1,2000}","mode":"(\w+)","type":"[^"]+","name":"/g
const MARKS = '"sensitive_values":'

function instanceOf(resource: JsonObject, moduleText: unknown, addresses: AddressParser): StateInstance[] {
  const sensitivePaths = markedPaths(resource.sensitive_values)
  const tainted = resource.tainted === true
  if (resource.mode !== 'data' && !tainted && sensitivePaths.length === 0) return []
  const { module } = addresses.leadingModule(asString(moduleText) ?? '')
  const address = addressFromParts(module, resource, resource.index)
  return address ? [{ address, sensitivePaths, tainted, value: asPlanValue(resource.values) }] : []
}

/** Before 0.13 a resource's own `address` lacks its module and key, so it is put together from its parts. */
function instancesIn(module: JsonObject, addresses: AddressParser): StateInstance[] {
  return [
    ...asObjects(module.resources).flatMap((resource) => instanceOf(resource, module.address, addresses)),
    ...asObjects(module.child_modules).flatMap((child) => instancesIn(child, addresses)),
  ]
}

/**
 * As Terraform writes it, on one line, a state's few lookups and marks can be found without parsing the rest. Values
 * have their keys sorted, so only a resource has `type` before `name`.
 */
function instancesFound(state: string, addresses: AddressParser): StateInstance[] {
  const heads = [...state.matchAll(RESOURCE_HEAD)]
  return heads.flatMap(({ index, 1: mode }, position) => {
    const text = state.slice(index, heads[position + 1]?.index)
    const marks = text.lastIndexOf(MARKS)
    // Its marks and `tainted` come last.
    if (mode !== 'data' && marks >= 0 && !text.includes('true', marks)) return []
    const resource = asObject(
      parsePartOf('prior_state', state.slice(index, skipNested(state, index).end + 1)),
    )
    return instanceOf(resource, resource.address, addresses)
  })
}

export function readPriorState(document: JsonDocument, addresses: AddressParser): State | undefined {
  if (!document.members.has('prior_state')) return undefined
  return lazyState(() => {
    const state = document.members.get('prior_state') ?? ''
    if (state.includes(`},${MARKS}{`) && state.search(RESOURCE_HEAD) >= 0)
      return instancesFound(state, addresses)
    const { values } = asObject(parseMember(document, 'prior_state'))
    return instancesIn(asObject(asObject(values).root_module), addresses)
  })
}
