import { startsWithPath, type AttributePath } from '../../address/attribute-path'
import type { ResourceConfig } from '../../config/module-config'
import { isPlanArray, isPlanObject } from '../../plan/plan-value'
import { keepsTypeAsWritten } from '../model/provider-facts'
import type { Part } from '../model/same-value'

/** Terraform ignores a single key only in a map. Given a key of an object, it ignores the whole object. */
function ignoredIn(config: ResourceConfig | undefined): ResourceConfig['ignoreChanges'] {
  if (!config || config.ignoreChanges === 'all' || config.ignoresKeysOf.length === 0)
    return config?.ignoreChanges ?? []
  const isObject = ([name, ...rest]: AttributePath): boolean =>
    rest.length === 0 &&
    keepsTypeAsWritten(config.type) &&
    config.body.attributes.get(String(name))?.expression.kind === 'object'
  return [...config.ignoreChanges, ...config.ignoresKeysOf.filter(isObject)]
}

export function isIgnored(config: ResourceConfig | undefined, path: AttributePath): boolean {
  const ignored = ignoredIn(config)
  return ignored === 'all' || ignored.some((prefix) => startsWithPath(path, prefix))
}

/** A value at `path`, less the parts inside it that ignore_changes names. */
export function withoutIgnored(value: Part, config: ResourceConfig | undefined, path: AttributePath): Part {
  const ignored = ignoredIn(config)
  if (ignored === 'all' || !ignored.some((inner) => startsWithPath(inner, path))) return value
  const keep = (key: string | number, part: Part): NonNullable<Part> | null =>
    isIgnored(config, [...path, key]) ? null : (withoutIgnored(part, config, [...path, key]) ?? null)
  if (isPlanArray(value)) return value.map((item, index) => keep(index, item))
  if (!isPlanObject(value)) return value
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, keep(key, part)]))
}
