import { isPlanArray, isPlanObject, planChild, UNKNOWN } from '../../plan/plan-value'
import { groupBy } from '../../remember'
import type { Instance } from '../model/instance'
import type { PlanIndex } from '../model/plan-index'
import { isEmpty, isSame, keysOfBoth, type Part } from '../model/same-value'

/** An object that is destroyed under one address and created, the same, under another. */
export interface Rename {
  readonly from: Instance
  readonly to: Instance
}

/** Pairing is quadratic; past this many pairs of one type, only those of one block or one name are tried. */
const MOST_PAIRS = 250_000

/** How many known values the two share, or `undefined` if any differs. */
function sharedValues(planned: Part, old: Part): number | undefined {
  if (planned === UNKNOWN || (isEmpty(planned) && isEmpty(old))) return 0
  let parts: (number | undefined)[]
  if (isPlanObject(planned) && isPlanObject(old)) {
    parts = keysOfBoth(planned, old).map((key) => sharedValues(planChild(planned, key), planChild(old, key)))
  } else if (isPlanArray(planned) && isPlanArray(old) && planned.length === old.length) {
    parts = planned.map((item, index) => sharedValues(item, old[index]))
  } else return isSame(planned, old) ? 1 : undefined
  return parts.reduce<number | undefined>(
    (sum, part) => (sum === undefined || part === undefined ? undefined : sum + part),
    0,
  )
}

function pair(added: readonly Instance[], removed: readonly Instance[]): Rename[] {
  const fits = (to: Instance, from: Instance): boolean => {
    const shared = sharedValues(to.planned, from.previous)
    // With no value to go by, only a new key in the same block looks like a rename.
    return (
      shared !== undefined && to.planned !== null && (shared > 0 || to.address.block === from.address.block)
    )
  }
  const candidates = added.flatMap((to) => {
    const matches = removed.filter((from) => fits(to, from))
    const sameName = matches.filter((from) => from.address.name === to.address.name)
    const sameKey = sameName.filter((from) => from.address.key === to.address.key)
    const [from] = [matches, sameName, sameKey].find((list) => list.length === 1) ?? []
    return from ? [{ from, to }] : []
  })
  return [...groupBy(candidates, ({ from }) => from).values()].filter((claims) => claims.length === 1).flat()
}

/** By the new instance. */
export function findRenames(index: PlanIndex): Map<Instance, Rename> {
  const moving = index.instances.filter(
    (instance) => instance.presence && instance.address.mode === 'managed' && instance.action !== 'forget',
  )
  const split = (instances: readonly Instance[], narrow: boolean): Rename[] => {
    const added = instances.filter((instance) => instance.isAdded)
    const removed = instances.filter((instance) => instance.isRemoved)
    if (added.length * removed.length <= MOST_PAIRS) return pair(added, removed)
    return narrow
      ? [...groupBy(instances, ({ address }) => address.name).values()].flatMap((some) => split(some, false))
      : []
  }
  const renames = [...groupBy(moving, ({ address }) => address.type).values()].flatMap((some) =>
    split(some, true),
  )
  return new Map(renames.map((rename) => [rename.to, rename]))
}
