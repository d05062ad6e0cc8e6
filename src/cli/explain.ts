import type { Analysis } from '../core/analysis/analysis'
import { buildReport, type ReportOptions } from '../core/report/build-report'
import { counted } from '../core/prose'
import type { Report } from '../core/report/report-schema'
import { EXIT } from './exit-status'
import { checkPlanOptions, openPlan, type Invocation, type OpenOptions } from './open-plan'
import { jsonText, terminalOf, type Streams } from './streams'

export type Format = 'text' | 'json' | 'markdown'

export interface ExplainOptions extends OpenOptions, ReportOptions {
  readonly format: Format
  readonly failOn?: 'replace' | 'avoidable'
}

export async function explain(
  target: string,
  options: ExplainOptions,
  invocation: Invocation,
): Promise<number> {
  const { streams } = invocation
  await checkPlanOptions([target], options, invocation)
  const analyses = await openPlan(target, options, invocation)
  const report = buildReport(analyses, options)
  streams.stdout.write(await written(report, analyses, options, streams))

  const { failOn } = options
  const failing = failOn
    ? report.replacements.filter(({ avoidable }) => failOn === 'replace' || avoidable)
    : []
  if (failing.length === 0) return EXIT.done
  const noun = failOn === 'avoidable' ? 'avoidable replacement' : 'replacement'
  streams.stderr.write(`knockon: --fail-on ${failOn}: the plan has ${counted(failing.length, noun)}.\n`)
  return EXIT.gate
}

async function written(
  report: Report,
  analyses: Analysis[],
  options: ExplainOptions,
  streams: Streams,
): Promise<string> {
  switch (options.format) {
    case 'json':
      return jsonText(report)
    case 'text': {
      const { textReport } = await import('../core/report/text-report')
      return textReport(report, terminalOf(streams.stdout, streams.env))
    }
    case 'markdown': {
      const { markdownReport } = await import('../core/report/markdown-report')
      const { diagramOf } = await import('../core/report/diagram')
      return markdownReport(
        report,
        analyses.map((analysis) => diagramOf(analysis, options.address)),
      )
    }
  }
}
