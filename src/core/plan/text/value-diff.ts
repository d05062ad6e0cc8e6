import type { AttributePath } from '../../address/attribute-path'
import type { ResourceChange } from '../plan'
import type { PlanValue } from '../plan-value'
import { distinctPaths } from '../recorded-paths'
import { setMember } from '../set-member'

/** Stands on both sides for a value that the text withholds. */
export const SENSITIVE_PLACEHOLDER = '(sensitive value)'

/** Both sides of a value, as far as the text shows them. Paths start at this value. */
export interface ValueDiff {
  /** Absent for a value that is added. */
  readonly before?: PlanValue
  /** Absent for a value that is removed. */
  readonly after?: PlanValue
  readonly forcing: readonly AttributePath[]
  readonly sensitive: readonly AttributePath[]
}

const ITSELF: readonly AttributePath[] = [[]]

export function sides(before: PlanValue | undefined, after: PlanValue | undefined): ValueDiff {
  return { before, after, forcing: [], sensitive: [] }
}

export function markForcing(diff: ValueDiff): ValueDiff {
  return { ...diff, forcing: [...ITSELF, ...diff.forcing] }
}

export function markSensitive(diff: ValueDiff): ValueDiff {
  return { ...diff, sensitive: ITSELF }
}

/** For a value whose parts are not parts of the real one: a string that is shown as the JSON in it. */
export function markedAsWhole(diff: ValueDiff): ValueDiff {
  const whole = (paths: readonly AttributePath[]): readonly AttributePath[] =>
    paths.length > 0 ? ITSELF : paths
  return { ...diff, forcing: whole(diff.forcing), sensitive: whole(diff.sensitive) }
}

/** `old -> new`. */
export function transition(old: ValueDiff, next: ValueDiff): ValueDiff {
  return {
    before: old.before,
    after: next.after,
    forcing: [...old.forcing, ...next.forcing],
    sensitive: [...old.sensitive, ...next.sensitive],
  }
}

function under(step: string | number, paths: readonly AttributePath[]): AttributePath[] {
  return paths.map((path) => [step, ...path])
}

export function objectDiff(members: readonly (readonly [string, ValueDiff])[]): ValueDiff {
  const before: Record<string, PlanValue> = {}
  const after: Record<string, PlanValue> = {}
  for (const [key, member] of members) {
    if (member.before !== undefined) setMember(before, key, member.before)
    if (member.after !== undefined) setMember(after, key, member.after)
  }
  return {
    before,
    after,
    forcing: members.flatMap(([key, member]) => under(key, member.forcing)),
    sensitive: members.flatMap(([key, member]) => under(key, member.sensitive)),
  }
}

/**
 * Only the first `placed` elements are known to stand at their real positions. A forcing mark on any other, or
 * on one that is added, removed or shifted, goes to the whole list, as Terraform's own paths do for a set.
 */
export function listDiff(elements: readonly ValueDiff[], placed = elements.length): ValueDiff {
  const before: PlanValue[] = []
  const after: PlanValue[] = []
  const forcing: (readonly AttributePath[])[] = []
  const sensitive: AttributePath[][] = []
  for (const [index, element] of elements.entries()) {
    const from = element.before === undefined ? undefined : before.push(element.before) - 1
    const to = element.after === undefined ? undefined : after.push(element.after) - 1
    const stays = from !== undefined && from === to && index < placed
    forcing.push(stays ? under(from, element.forcing) : markedAsWhole(element).forcing)
    for (const position of [from, to])
      if (position !== undefined) sensitive.push(under(position, element.sensitive))
  }
  return { before, after, forcing: distinctPaths(forcing.flat()), sensitive: distinctPaths(sensitive.flat()) }
}

type Values = Pick<ResourceChange, 'before' | 'after' | 'replacePaths' | 'sensitivePaths'>

/** The values of a whole resource. */
export function valuesOf(diff: ValueDiff, action: ResourceChange['action']): Values {
  const isNew = action === 'create' || (action === 'read' && Object.keys(diff.before ?? {}).length === 0)
  return {
    before: isNew ? null : (diff.before ?? null),
    after: action === 'delete' || action === 'forget' ? null : (diff.after ?? null),
    replacePaths: action === 'replace' ? distinctPaths(diff.forcing.filter((path) => path.length > 0)) : [],
    sensitivePaths: distinctPaths(diff.sensitive),
  }
}
