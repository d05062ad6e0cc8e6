import { outlinesOf, overviewOf } from './describe-report'
import type { Report } from './report-schema'
import { writeTerminal, type Terminal } from './write-terminal'

export function textReport(report: Report, terminal: Terminal): string {
  const plans = outlinesOf(report).flatMap(({ opening, causes, findings, details }) => [
    ...opening,
    ...causes,
    ...findings,
    ...details,
  ])
  return writeTerminal([...overviewOf(report), ...plans], terminal)
}
