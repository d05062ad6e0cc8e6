const KEY = /(\[(?:"(?:[^"\\]|\\.)*"|\d+)\])/

/** Entries that differ in nothing but their instance keys. */
export interface Fold<Entry> {
  readonly first: Entry
  readonly count: number
  /** The address, with `[*]` for each key in which they differ. */
  readonly pattern: string
}

/** Folds the instances of each block that `likeness` cannot tell apart, in order of first appearance. */
export function foldInstances<Entry extends { readonly address: string }>(
  entries: Iterable<Entry>,
  likeness: (entry: Entry) => string = () => '',
): Fold<Entry>[] {
  const folds = new Map<string, { first: Entry; count: number; parts: string[] }>()
  for (const entry of entries) {
    const parts = entry.address.split(KEY)
    const id = JSON.stringify([parts.filter((_, index) => index % 2 === 0), likeness(entry)])
    const fold = folds.get(id)
    if (fold) {
      fold.count++
      fold.parts = fold.parts.map((part, index) => (part === parts[index] ? part : '[*]'))
    } else folds.set(id, { first: entry, count: 1, parts })
  }
  return [...folds.values()].map(({ first, count, parts }) => ({ first, count, pattern: parts.join('') }))
}

/** "×5", or nothing for a single instance. */
export function timesOf({ count }: Fold<unknown>): string {
  return count > 1 ? `×${count}` : ''
}
