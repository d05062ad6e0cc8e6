import { list, listSection, paragraph, section, type Block, type Item } from '../report/document'
import { foldInstances, timesOf } from '../report/fold'
import { code, formatLocation } from '../prose'
import type { CauseComparison, ComparedFinding, Comparison, FixTrial, ReplacementChanges } from './comparison'

const MOST_ITEMS = 30

const FATES: readonly (readonly [keyof ReplacementChanges, symbol: string, words: string])[] = [
  ['new', '+', 'newly replaced'],
  ['remaining', '±', 'still replaced'],
  ['gone', '−', 'no longer replaced'],
]

const STATUSES: Readonly<Record<CauseComparison['status'], string>> = {
  gone: 'Cause gone',
  new: 'New cause',
  remaining: 'Cause remains',
}

export function describeComparison(comparison: Comparison): Block[] {
  return [paragraph(comparison.headline, 'strong'), ...detailsOf(comparison)]
}

export function describeTrial({ headline, problems, comparison }: FixTrial): Block[] {
  const reasons = problems.map((problem) => paragraph(problem, 'error'))
  return [paragraph(headline, 'strong'), ...reasons, ...detailsOf(comparison)]
}

function detailsOf({ warnings, causes, replacements, findings, moved }: Comparison): Block[] {
  const moves = moved.map(({ from, to }) => ({ subject: from, text: `is now ${code(to)}` }))
  return [
    ...warnings.map((warning) => paragraph(warning, 'warning')),
    ...causes.map(causeSection),
    ...listSection('With no cause found', fateItems(withoutCause(replacements, causes)), MOST_ITEMS),
    ...listSection('Findings resolved', findings.resolved.map(findingItem), MOST_ITEMS),
    ...listSection('New findings', findings.new.map(findingItem), MOST_ITEMS),
    ...listSection('Findings that remain', findings.remaining.map(findingItem), MOST_ITEMS),
    ...listSection('Moved', moves, MOST_ITEMS),
  ]
}

function causeSection(cause: CauseComparison): Block {
  const items = fateItems(cause)
  const body =
    items.length > 0
      ? list(items, MOST_ITEMS)
      : paragraph('What it replaced is still replaced, for another cause.')
  return section(`${STATUSES[cause.status]}: ${cause.title} ${code(cause.subject)}`, [body])
}

function fateItems(changes: ReplacementChanges): Item[] {
  return FATES.flatMap(([fate, symbol, words]) =>
    foldInstances(changes[fate].map((address) => ({ address }))).map((fold) => ({
      symbol,
      subject: fold.pattern,
      text: `${timesOf(fold)} (${words})`.trim(),
    })),
  )
}

function withoutCause(all: ReplacementChanges, causes: readonly CauseComparison[]): ReplacementChanges {
  const rest = (fate: keyof ReplacementChanges): string[] => {
    const told = new Set(causes.flatMap((cause) => cause[fate]))
    return all[fate].filter((address) => !told.has(address))
  }
  return { gone: rest('gone'), new: rest('new'), remaining: rest('remaining') }
}

function findingItem({ title, location }: ComparedFinding): Item {
  return { text: location ? `${title} at ${code(formatLocation(location))}` : title }
}
