import type { Analysis, Change, Summary } from '../analysis/analysis'
import { focusOn, type Focus } from './focus'
import { PlanReport } from './plan-report'
import { counted } from '../prose'
import type { Report, ReportPlan } from './report-schema'
import { isAt, unknownAddress } from './select-address'

export interface ReportOptions {
  readonly showValues?: boolean
  /** An instance, a block or a module. The report is narrowed to it, and gives its chains. */
  readonly address?: string
}

/** An address can name a module with thousands of replacements, whose chains would say the same. */
const MOST_CHAINS = 100

type Entries = Pick<Report, 'causes' | 'replacements' | 'findings' | 'changes' | 'drift' | 'outputs'>

/** The report of every plan in one file. */
export function buildReport(
  analyses: readonly Analysis[],
  { showValues, address }: ReportOptions = {},
): Report {
  let findingsBefore = 0
  const parts = analyses.map((analysis, plan) => {
    const part = new PlanReport(analysis, { plan, findingsBefore }, showValues ?? false)
    findingsBefore += analysis.findings.length
    return part
  })
  const remarks: string[] = []
  const entries = parts.map((part) => {
    if (address === undefined) return allEntries(part)
    const focus = focusOn(part.graph, address)
    remarks.push(...focus.remarks)
    return focusedEntries(part, focus, address)
  })
  const changes = entries.flatMap((entry) => entry.changes)
  if (address !== undefined && changes.length === 0) throw unknownAddress(analyses, address)

  const plans = parts.map((part) => part.description())
  return {
    formatVersion: 1,
    headline: headlineOfAll(plans),
    errored: plans.some((plan) => plan.errored),
    summary: sumOf(plans),
    plans,
    focus: address === undefined ? undefined : { address, remarks },
    notices: parts.flatMap((part) => part.notices()),
    causes: entries.flatMap((entry) => entry.causes),
    replacements: entries.flatMap((entry) => entry.replacements),
    findings: entries.flatMap((entry) => entry.findings),
    changes,
    drift: entries.flatMap((entry) => entry.drift),
    outputs: entries.flatMap((entry) => entry.outputs),
  }
}

function allEntries(part: PlanReport): Entries {
  const { causes, replacements, changes, drift } = part.analysis
  return {
    causes: causes.map((cause) => part.cause(cause, true)),
    replacements: replacements.map((replacement) => part.replacement(replacement, false)),
    findings: part.findings(),
    changes: changes.filter(doesSomething).map((change) => part.change(change)),
    drift: drift.map((change) => part.change(change)),
    outputs: part.outputs(),
  }
}

function focusedEntries(part: PlanReport, focus: Focus, address: string): Entries {
  const { causes, changes, drift } = part.analysis
  const replacements = [...focus.replacements].map((entry, index) =>
    part.replacement(entry, index < MOST_CHAINS),
  )
  const causeIds = new Set(replacements.flatMap((replacement) => replacement.causes))
  const findings = new Set(replacements.flatMap((replacement) => replacement.findings))
  return {
    causes: causes.filter(({ id }) => causeIds.has(id)).map((cause) => part.cause(cause, false)),
    replacements,
    findings: part.findings().filter(({ number }) => findings.has(number)),
    changes: changes.filter((_, index) => focus.changes.has(index)).map((change) => part.change(change)),
    drift: drift.filter((change) => isAt(change, address)).map((change) => part.change(change)),
    outputs: [],
  }
}

function doesSomething({ action, movedFrom, importing }: Change): boolean {
  return action !== 'no-op' || movedFrom !== undefined || importing === true
}

function sumOf(plans: readonly ReportPlan[]): Summary {
  const sum = (action: keyof Summary): number =>
    plans.reduce((total, plan) => total + plan.summary[action], 0)
  return { create: sum('create'), update: sum('update'), replace: sum('replace'), delete: sum('delete') }
}

function headlineOfAll(plans: readonly ReportPlan[]): string {
  if (plans.length === 1 && plans[0]) return plans[0].headline
  const replaced = `${counted(plans.length, 'plan')}, with ${counted(sumOf(plans).replace, 'replacement')} in all.`
  const errored = plans.filter((plan) => plan.errored).length
  return errored > 0 ? `${replaced} ${errored} of them errored, so changes may be missing.` : replaced
}
