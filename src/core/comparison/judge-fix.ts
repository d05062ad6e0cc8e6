import { counted } from '../prose'
import type { Report } from '../report/report-schema'
import { compareReports, fromTo } from './compare'
import type { FixTrial } from './comparison'

/**
 * Holds the plan made with a finding's patch against what the finding promised.
 * `finding` indexes the findings of `before`, as it does those of its analysis.
 */
export function judgeFix(before: Report, after: Report, finding: number): FixTrial {
  const tried = before.findings[finding]
  if (!tried) throw new Error(`The report has no finding ${finding}.`)
  const comparison = compareReports(before, after)
  const gone = new Set(comparison.replacements.gone)
  const kept = tried.replacements.filter((address) => !gone.has(address)).length
  const added = comparison.replacements.new.length
  const destroyed = after.summary.delete - before.summary.delete
  const resolved = comparison.findings.resolved.some(({ number }) => number === tried.number)

  const problems = [
    after.errored && 'Planning failed with the fix, so its list of changes is incomplete.',
    kept > 0 &&
      `The plan still has ${kept} of the ${counted(tried.replacements.length, 'replacement')} that the fix should save.`,
    added > 0 && `The plan has ${counted(added, 'new replacement')}.`,
    destroyed > 0 && `The plan destroys ${counted(destroyed, 'more resource')}.`,
    tried.replacements.length === 0 && !resolved && 'The finding is still there.',
  ].filter((problem) => problem !== false)
  const verified = problems.length === 0
  const headline = after.errored
    ? 'The plan errored with the fix: not verified'
    : `${fromTo(before, after)}, ${verified ? 'verified' : 'not verified'}`
  return { verified, headline, problems, comparison }
}
