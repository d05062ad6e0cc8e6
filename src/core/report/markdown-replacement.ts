import type { Analysis, Replacement } from '../analysis/analysis'
import { chainList, findingSection, verdictOf } from './describe-entries'
import { paragraph, section } from './document'
import { PlanReport } from './plan-report'
import { code } from '../prose'
import { writeMarkdown } from './write-markdown'

/** Why one resource is replaced and how to avoid it, to paste into a review. It holds no attribute values. */
export function replacementMarkdown(analysis: Analysis, replacement: Replacement): string {
  const report = new PlanReport(analysis, { plan: 0, findingsBefore: 0 }, false)
  const entry = report.replacement(replacement, true)
  const explanation = section(`Why ${code(entry.address)} is replaced`, [
    chainList(entry.chain ?? []),
    paragraph(`Verdict: ${verdictOf(entry)}.`),
    ...report
      .findings()
      .filter(({ number }) => entry.findings.includes(number))
      .map(findingSection),
  ])
  return `${writeMarkdown([explanation])}\n`
}
