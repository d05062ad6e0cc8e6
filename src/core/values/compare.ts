import {
  holdsUnknown,
  isPlanArray,
  isPlanObject,
  planChild,
  UNKNOWN,
  type PlanArray,
  type PlanValue,
} from '../plan/plan-value'

/** `undefined` is a part that is not there. */
export type PlanPart = PlanValue | undefined

export type Likeness = 'same' | 'different' | 'undecided'

/** Providers write an unset argument as null, "", 0, false or an empty collection, and not always the same one. */
export function isEmpty(value: PlanPart): boolean {
  if (isPlanArray(value)) return value.length === 0
  if (isPlanObject(value)) return Object.keys(value).length === 0
  return !value
}

function isScalar(value: PlanPart): value is string | number | boolean {
  return typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean'
}

export function keysOfBoth(a: PlanPart, b: PlanPart): string[] {
  const keys = isPlanObject(a) ? Object.keys(a) : []
  if (!isPlanObject(b) || a === b) return keys
  let position = 0
  // Most objects that are compared have the same keys in the same order.
  for (const key in b)
    if (keys[position++] !== key && !(isPlanObject(a) && Object.hasOwn(a, key))) keys.push(key)
  return keys
}

/** One certain difference settles it. */
function combine<T>(parts: readonly T[], compare: (part: T, index: number) => Likeness): Likeness {
  let result: Likeness = 'same'
  for (let index = 0; index < parts.length; index++) {
    const comparison = compare(parts[index] as T, index)
    if (comparison === 'different') return comparison
    if (comparison === 'undecided') result = comparison
  }
  return result
}

/** For values of one provenance. Only scalar types are loose, since a plan writes some numbers as strings. */
export function compareExactly(a: PlanPart, b: PlanPart): Likeness {
  if (a === UNKNOWN || b === UNKNOWN) return 'undecided'
  if (a === b) return holdsUnknown(a) ? 'undecided' : 'same'
  if (typeof a === 'object' && typeof b === 'object') return compareCollections(a, b)
  return isScalar(a) && isScalar(b) && String(a) === String(b) ? 'same' : 'different'
}

function compareCollections(a: PlanPart, b: PlanPart): Likeness {
  if (isPlanArray(a) && isPlanArray(b) && a.length === b.length)
    return combine(a, (item, index) => compareExactly(item, b[index]))
  if (!isPlanObject(a) || !isPlanObject(b)) return 'different'
  return combine(keysOfBoth(a, b), (key) => compareExactly(planChild(a, key), planChild(b, key)))
}

export function isSame(a: PlanPart, b: PlanPart): boolean {
  return compareExactly(a, b) === 'same'
}

/**
 * Compares what a configuration says with what a provider recorded. Differing is not edited: unless the provider
 * stores arguments `asWritten`, it may add defaults, reorder a set, or reformat a string.
 */
export function compareConfigured(configured: PlanPart, recorded: PlanPart, asWritten: boolean): Likeness {
  if (configured === UNKNOWN || recorded === UNKNOWN) return 'undecided'
  if (configured === undefined || configured === null)
    return !asWritten || isEmpty(recorded) ? 'same' : 'different'
  if (isEmpty(configured) && (recorded === null || recorded === undefined)) return 'same'
  if (isPlanObject(configured) && isPlanObject(recorded)) {
    return combine(keysOfBoth(configured, recorded), (key) =>
      compareConfigured(planChild(configured, key), planChild(recorded, key), asWritten),
    )
  }
  if (isPlanArray(configured) && isPlanArray(recorded)) return compareLists(configured, recorded, asWritten)
  if (isSame(configured, recorded)) return 'same'
  if (asWritten) return 'different'
  // A single nested block is a list in one syntax or schema and an object in another.
  if (isPlanObject(configured) && isPlanArray(recorded)) return compareLists([configured], recorded, false)
  if (isPlanArray(configured) && isPlanObject(recorded)) return compareLists(configured, [recorded], false)
  if (recorded === undefined) return 'undecided'
  return typeof configured === 'string' && typeof recorded === 'string'
    ? compareText(configured, recorded)
    : 'different'
}

/** Pairing a set's elements is quadratic, so past this length unequal lists of objects stay undecided. */
export const LONGEST_PAIRED = 300

function compareLists(configured: PlanArray, recorded: PlanArray, asWritten: boolean): Likeness {
  const inOrder =
    configured.length === recorded.length
      ? combine(configured, (item, index) => compareConfigured(item, recorded[index], asWritten))
      : 'different'
  if (inOrder !== 'different' || asWritten) return inOrder
  if (configured.every(isScalar) && recorded.every(isScalar)) {
    const [ours, theirs] = [new Set(configured.map(String)), new Set(recorded.map(String))]
    return ours.size === theirs.size && [...ours].every((item) => theirs.has(item)) ? 'same' : 'different'
  }
  if (configured.length !== recorded.length) return 'different'
  if (configured.length > LONGEST_PAIRED) return 'undecided'
  return combine(configured, (item) => {
    const pairings = recorded.map((other) => compareConfigured(item, other, false))
    return pairings.includes('same') ? 'same' : pairings.includes('undecided') ? 'undecided' : 'different'
  })
}

export function jsonIn(text: string): PlanPart {
  if (!/^\s*[[{]/.test(text)) return undefined
  try {
    return JSON.parse(text) as PlanValue
  } catch {
    return undefined
  }
}

const DIGEST = /^([0-9a-f]{32}|[0-9a-f]{40}|[0-9a-f]{64})$/

export function isFullName(long: string, short: string): boolean {
  return long.endsWith(`/${short}`) || long.endsWith(`:${short}`) || long === `${short}.`
}

function compareText(configured: string, recorded: string): Likeness {
  const ours = jsonIn(configured)
  const theirs = jsonIn(recorded)
  if (ours !== undefined && theirs !== undefined) return compareConfigured(ours, theirs, false)
  const [a, b] = [configured.trim().toLowerCase(), recorded.trim().toLowerCase()]
  if (a === b) return 'same'
  const isDigest = DIGEST.test(b) && !DIGEST.test(a)
  return isDigest || isFullName(a, b) || isFullName(b, a) ? 'undecided' : 'different'
}
