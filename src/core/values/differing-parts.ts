import type { AttributePath } from '../address/attribute-path'
import {
  holdsUnknown,
  isPlanArray,
  isPlanObject,
  planChild,
  planValueAt,
  type PlanArray,
} from '../plan/plan-value'
import { storesAsWritten } from '../providers'
import { isEmpty, isSame, keysOfBoth, type PlanPart } from './compare'

export interface DifferingPart {
  readonly path: AttributePath
  readonly before: PlanPart
  readonly after: PlanPart
}

/** A plan does not tell a list from a set, so elements are paired by position only where they clearly line up. */
function linesUp(before: PlanArray, after: PlanArray, asWritten: boolean): boolean {
  return before.length === after.length && (asWritten || before.length === 1)
}

/** The smallest parts at or below a path that are unknown or not as they were. */
export function differingParts(
  type: string,
  before: PlanPart,
  after: PlanPart,
  path: AttributePath,
): DifferingPart[] {
  const parts: DifferingPart[] = []
  const old = planValueAt(before, path)
  const now = planValueAt(after, path)
  if (mayDiffer(old, now)) collect(parts, storesAsWritten(type), path, old, now)
  return parts
}

/** A reader gives both sides the same object for most of what they have in common. */
function mayDiffer(old: PlanPart, now: PlanPart): boolean {
  return old !== now || holdsUnknown(now)
}

function collect(
  parts: DifferingPart[],
  asWritten: boolean,
  at: AttributePath,
  old: PlanPart,
  now: PlanPart,
): void {
  const steps =
    isPlanObject(now) && isPlanObject(old)
      ? keysOfBoth(now, old)
      : isPlanArray(now) && isPlanArray(old) && linesUp(old, now, asWritten) && now.keys()
  if (steps) {
    for (const step of steps) {
      const oldPart = planChild(old, step)
      const newPart = planChild(now, step)
      if (mayDiffer(oldPart, newPart)) collect(parts, asWritten, [...at, step], oldPart, newPart)
    }
  } else if (!isSame(old, now) && (asWritten || !isEmpty(old) || !isEmpty(now))) {
    if (at.length > 1 || (old ?? null) !== (now ?? null)) parts.push({ path: at, before: old, after: now })
  }
}
