import type { Analysis, Change } from '../analysis/analysis'
import { InputError } from '../input-error'

const MOST_SUGGESTIONS = 5

/** Whether an address names this instance, its block or a module around it, with or without keys. */
export function isAt(change: Pick<Change, 'address' | 'block' | 'movedFrom'>, address: string): boolean {
  return [change.address, change.block, change.movedFrom].some(
    (name) => name?.startsWith(address) && ['', '.', '['].includes(name.charAt(address.length)),
  )
}

/** The error for an address at which no plan changes anything, with the addresses that may have been meant. */
export function unknownAddress(analyses: readonly Analysis[], address: string): InputError {
  // A shell drops the quotes of a key unless the whole address is quoted.
  const bare = (text: string): string => text.replaceAll('"', '').toLowerCase()
  const changes = analyses.flatMap((analysis) => analysis.changes)
  const holding = changes.filter((change) => bare(change.address).includes(bare(address)))
  const near = holding.length > 0 ? holding : changes.filter((change) => address.includes(`.${change.name}`))
  const suggestions = near.slice(0, MOST_SUGGESTIONS).map((change) => `\n  '${change.address}'`)
  const hint = suggestions.length > 0 ? ` Did you mean:${suggestions.join('')}` : ''
  return new InputError(`The plan changes nothing at ${address}.${hint}`)
}

/** The change to draw for an address: the first replacement there, or else the first change. */
export function firstChangeAt({ changes }: Analysis, address: string): number | undefined {
  const matching = changes.flatMap((change, index) => (isAt(change, address) ? index : []))
  return matching.find((index) => changes[index]?.action === 'replace') ?? matching[0]
}
