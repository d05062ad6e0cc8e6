import type { InstanceAddress } from '../address/address'
import type { AttributePath } from '../address/attribute-path'
import type { Plan, ResourceChange } from '../plan/plan'
import { isPlanArray, planChild, type PlanValue } from '../plan/plan-value'
import { remember } from '../remember'
import type { PlanPart } from '../values'
import { digestOf, isFreeForm, mirroredArgument, sensitivePaths } from '../providers'

/** One marked thing: a change's two sides, or an instance in a state. */
export interface MarkedRecord {
  readonly address: InstanceAddress
  readonly paths: readonly AttributePath[]
  /** What it has under one attribute's name; without a name, its whole objects. */
  values(attribute?: string): readonly PlanPart[]
}

function partsOf(objects: readonly PlanValue[], attribute: string | undefined): readonly PlanPart[] {
  return attribute === undefined ? objects : objects.map((object) => planChild(object, attribute))
}

/** What the plans share is listed once. */
export function recordsOf(plans: readonly Plan[]): MarkedRecord[] {
  const changes = new Set(plans.flatMap((plan) => [...plan.changes, ...plan.drift]))
  const states = new Set(plans.flatMap((plan) => [plan.refreshedState, plan.previousState]))
  const ofChange = (change: ResourceChange): MarkedRecord => {
    return {
      address: change.address,
      paths: change.sensitivePaths,
      // Most instances are unchanged, and need no decoding but for this.
      values: (attribute) =>
        change.action === 'no-op' && change.attributeBefore && attribute !== undefined
          ? [change.attributeBefore(attribute)]
          : partsOf([change.before, change.after], attribute),
    }
  }
  const inStates = [...states].flatMap((state) => [
    ...(state?.sensitiveInstances() ?? []),
    ...(state?.dataInstances() ?? []),
  ])
  return [
    ...Array.from(changes, ofChange),
    ...inStates.map((one): MarkedRecord => ({
      address: one.address,
      paths: one.sensitivePaths,
      values: (attribute) => partsOf([one.value], attribute),
    })),
  ]
}

/** Positions are left out of the comparison, since a set's elements move. */
function stepsMatch(a: string | number | undefined, b: string | number | undefined): boolean {
  return a === b || (typeof a === 'number' && typeof b === 'number')
}

function valuesAt(value: PlanValue | undefined, [step, ...rest]: AttributePath): (PlanValue | undefined)[] {
  if (step === undefined) return [value]
  if (typeof step === 'number' && isPlanArray(value)) return value.flatMap((item) => valuesAt(item, rest))
  return valuesAt(planChild(value, step), rest)
}

/** All that a record holds at some paths. Paths that start alike share one reading of their attribute. */
export function markedValues(record: MarkedRecord, paths: readonly AttributePath[]): PlanPart[] {
  const found: PlanPart[] = []
  let last: { attribute: string | undefined; parts: readonly PlanPart[] } | undefined
  for (const path of paths) {
    const attribute = typeof path[0] === 'string' ? path[0] : undefined
    if (!last || last.attribute !== attribute) last = { attribute, parts: record.values(attribute) }
    for (const part of last.parts)
      if (part !== undefined)
        for (const value of valuesAt(part, attribute === undefined ? path : path.slice(1))) found.push(value)
  }
  return found
}

/**
 * The paths that a plan marks sensitive, on either side of a change, in drift or in a state. Terraform drops some
 * marks, so each is spread to every instance of its type.
 */
export class Marks {
  private readonly byType = new Map<string, Map<string, AttributePath>>()
  private readonly byBlock = new Map<string, readonly AttributePath[]>()

  constructor(records: readonly MarkedRecord[]) {
    for (const { address, paths } of records) {
      const key = scopeOf(address)
      for (const path of paths) {
        const general = path.map((step) => (typeof step === 'number' ? 0 : step))
        remember(this.byType, key, () => new Map()).set(general.join('\n'), general)
      }
    }
  }

  of(address: InstanceAddress): readonly AttributePath[] {
    return remember(this.byBlock, address.block, () => [
      ...(this.byType.get(scopeOf(address))?.values() ?? []),
      ...sensitivePaths(address),
    ])
  }

  /** How many steps of `path` may be shown, when it is marked, lies inside a mark or holds one. */
  cover(address: InstanceAddress, path: AttributePath): number | undefined {
    const marks = this.of(address)
    if (marks.length === 0) return undefined
    const name = String(path[0] ?? '')
    const digest = digestOf(address.type, name)
    const mirrored = mirroredArgument(address.type, name)
    const mayCover = ([first]: AttributePath): boolean =>
      typeof first !== 'string' || first === name || first === mirrored || first === digest?.of
    if (path.length > 0 && !marks.some(mayCover)) return undefined
    const rest = path.slice(1)
    const paths = [path, ...(mirrored ? [[mirrored, ...rest]] : []), ...(digest ? [[digest.of]] : [])]
    const lengths = marks
      .filter((mark) =>
        paths.some((one) => mark.every((step, at) => at >= one.length || stepsMatch(step, one[at]))),
      )
      .map((mark) => Math.max(1, mark.length))
    return lengths.length > 0 ? Math.min(...lengths) : undefined
  }
}

/** Where a type's arguments can hold anything, a mark speaks only for its own block. */
function scopeOf({ type, block, mode }: InstanceAddress): string {
  return isFreeForm(type) ? block : `${mode} ${type}`
}
