import { causeName } from '../report/describe-causes'
import { findingName } from '../report/describe-entries'
import { list, listSection, paragraph, section, type Block, type Item } from '../report/document'
import { foldedItems, MOST_LINES } from '../report/fold'
import { code } from '../prose'
import type { CauseComparison, ComparedFinding, Comparison, FixTrial, ReplacementChanges } from './comparison'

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
    ...listSection('With no cause found', fateItems(withoutCause(replacements, causes)), MOST_LINES),
    ...listSection('Findings resolved', findings.resolved.map(findingItem), MOST_LINES),
    ...listSection('New findings', findings.new.map(findingItem), MOST_LINES),
    ...listSection('Findings that remain', findings.remaining.map(findingItem), MOST_LINES),
    ...listSection('Moved', moves, MOST_LINES),
  ]
}

function causeSection(cause: CauseComparison): Block {
  const items = fateItems(cause)
  const body =
    items.length > 0
      ? list(items, MOST_LINES)
      : paragraph('What it replaced is still replaced, for another cause.')
  return section(`${STATUSES[cause.status]}: ${causeName(cause)}`, [body])
}

function fateItems(changes: ReplacementChanges): Item[] {
  return FATES.flatMap(([fate, symbol, words]) =>
    foldedItems(
      changes[fate].map((address) => ({ address })),
      () => symbol,
      () => words,
    ),
  )
}

function withoutCause(all: ReplacementChanges, causes: readonly CauseComparison[]): ReplacementChanges {
  const rest = (fate: keyof ReplacementChanges): string[] => {
    const told = new Set(causes.flatMap((cause) => cause[fate]))
    return all[fate].filter((address) => !told.has(address))
  }
  return { gone: rest('gone'), new: rest('new'), remaining: rest('remaining') }
}

function findingItem(finding: ComparedFinding): Item {
  return { text: findingName(finding) }
}
