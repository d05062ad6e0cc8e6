import type { AttributePath } from '../../address/attribute-path'
import type { AddressParser } from '../../address/parse-address'
import { addressFromParts, asPlanValue } from '../json/json-change'
import { parseJson } from '../json/json-documents'
import { asArray, asObject, asObjects, asString, isJsonObject, type JsonObject } from '../json/json-fields'
import { lazy } from '../lazy'
import { lazyState } from '../lazy-state'
import type { State, StateInstance } from '../plan'
import { isPlanArray, isPlanObject, type PlanValue } from '../plan-value'
import { pathFromSteps } from '../recorded-paths'
import { decoding } from './damage'

// Terraform indents a state by two spaces, and a JSON string cannot hold a line break, so these are structure.
const FIRST_RESOURCE = '\n  "resources": [\n    {\n      "'
const RESOURCE_START = '\n    {\n'
const RESOURCE_END = '\n    }'
const WANTED = ['"mode": "data"', '"sensitive_attributes": [\n']

/** The resources that may be data or hold a mark, found without parsing the others. */
function wantedResources(state: Buffer): unknown[] {
  const first = state.indexOf(FIRST_RESOURCE)
  if (first < 0) return [...asArray(asObject(parseJson(state.toString())).resources)]
  const endByStart = new Map<number, number>()
  for (const needle of WANTED) {
    for (let end = first, at; (at = state.indexOf(needle, end)) >= 0;) {
      const start = state.lastIndexOf(RESOURCE_START, at)
      const closing = state.indexOf(RESOURCE_END, at)
      if (start < end || closing < 0) throw new RangeError('The resources do not follow one another')
      end = closing + RESOURCE_END.length
      endByStart.set(start, end)
    }
  }
  return [...endByStart]
    .sort(([a], [b]) => a - b)
    .map(([start, end]) => parseJson(state.toString('utf8', start, end)))
}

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
    if (resource.mode !== 'data' && sensitivePaths.length === 0) return []
    const address = addressFromParts(module, resource, instance.index_key)
    if (!address) return []
    const value = lazy(() => unwrapped(asPlanValue(instance.attributes)))
    return {
      address,
      sensitivePaths,
      get value() {
        return value()
      },
    }
  })
}

export function readStateFile(unpack: () => Buffer, addresses: AddressParser): State {
  return lazyState(() => {
    const resources = decoding('a state in it cannot be read', () => wantedResources(unpack()))
    return asObjects(resources).flatMap((resource) => instancesOf(resource, addresses))
  })
}
