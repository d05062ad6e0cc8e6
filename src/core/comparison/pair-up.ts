import { groupBy } from '../remember'

export interface Pairing<Entry> {
  readonly pairs: readonly (readonly [old: Entry, next: Entry])[]
  readonly gone: readonly Entry[]
  readonly added: readonly Entry[]
}

/** How to name an old entry and a new one, so that equal names mean the same thing. */
export type Identity<Entry> = readonly [old: (entry: Entry) => string, next: (entry: Entry) => string]

/** Pairs entries one to one. Each identity is tried on what those before it left unpaired. */
export function pairUp<Entry>(
  old: readonly Entry[],
  next: readonly Entry[],
  identities: readonly Identity<Entry>[],
): Pairing<Entry> {
  const gone = new Set(old)
  const partners = new Map<Entry, Entry>()
  for (const [oldName, nextName] of identities) {
    const waiting = groupBy(gone, oldName)
    for (const entry of next) {
      const partner = partners.has(entry) ? undefined : waiting.get(nextName(entry))?.shift()
      if (partner === undefined) continue
      partners.set(entry, partner)
      gone.delete(partner)
    }
  }
  return {
    pairs: next.flatMap((entry) => {
      const partner = partners.get(entry)
      return partner === undefined ? [] : [[partner, entry] as const]
    }),
    gone: [...gone],
    added: next.filter((entry) => !partners.has(entry)),
  }
}
