import type { Summary } from '../analysis/analysis'
import {
  chainList,
  changeItems,
  diagnosticBlocks,
  findingSection,
  replacementItems,
  valueItems,
  verdictOf,
} from './describe-entries'
import { list, listSection, paragraph, section, type Block, type Section } from './document'
import { foldInstances } from './fold'
import { code, counted } from '../prose'
import type { Report, ReportCause, ReportChange, ReportPlan, ReportReplacement } from './report-schema'

/** What is said about one plan, in the order in which it is read. */
export interface PlanOutline {
  readonly opening: readonly Block[]
  readonly causes: readonly Block[]
  readonly findings: readonly Block[]
  readonly details: readonly Block[]
}

const MOST_CAUSES_IN_FULL = 10
const MOST_ITEMS = 20

/** What opens a report of several plans; nothing for a single one, which has its own opening. */
export function overviewOf(report: Report): Block[] {
  if (report.plans.length < 2) return []
  return [paragraph(report.headline, 'strong'), paragraph(countsOf(report.summary), 'faint')]
}

export function outlinesOf(report: Report): PlanOutline[] {
  return report.plans.map((plan, index) =>
    outlineOf(onlyPlan(report, index), plan, report.plans.length > 1 ? index : undefined),
  )
}

function onlyPlan(report: Report, index: number): Report {
  const own = <Entry extends { plan: number }>(entries: readonly Entry[]): Entry[] =>
    entries.filter(({ plan }) => plan === index)
  return {
    ...report,
    focus: report.focus && {
      ...report.focus,
      remarks: index === report.changes[0]?.plan ? report.focus.remarks : [],
    },
    notices: own(report.notices),
    causes: own(report.causes),
    replacements: own(report.replacements),
    findings: own(report.findings),
    changes: own(report.changes),
    drift: own(report.drift),
    outputs: own(report.outputs),
  }
}

function outlineOf(report: Report, plan: ReportPlan, position: number | undefined): PlanOutline {
  const name =
    position === undefined ? '' : `Plan ${position + 1}${plan.label ? `, ${code(plan.label)}` : ''}: `
  const values = listSection('Values', valueItems(report.changes, report.outputs))
  return {
    opening: [
      paragraph(name + plan.headline, 'strong'),
      paragraph(factsOf(plan), 'faint'),
      ...report.notices.map(({ level, text }) => paragraph(text, level === 'warning' ? 'warning' : 'faint')),
      ...plan.diagnostics.filter(({ severity }) => severity === 'error').flatMap(diagnosticBlocks),
    ],
    causes: report.focus ? focusBlocks(report) : causeBlocks(report),
    findings: report.findings.map(findingSection),
    details: report.focus ? values : [...detailBlocks(report, plan), ...values],
  }
}

function factsOf({ tool, toolVersion, summary, errored, format }: ReportPlan): string {
  const counts = errored ? `before the error: ${countsOf(summary)}` : countsOf(summary)
  const maker = [tool, toolVersion].filter(Boolean).join(' ')
  return [maker, format === 'graph' ? 'a dependency graph' : counts].filter(Boolean).join(' · ')
}

function countsOf(summary: Summary): string {
  const actions = ['create', 'update', 'replace', 'delete'] as const
  return actions.map((action) => `${summary[action].toLocaleString('en-US')} to ${action}`).join(', ')
}

function causeBlocks({ causes, replacements }: Report): Block[] {
  const inFull = causes.slice(0, MOST_CAUSES_IN_FULL).map((cause, index) => {
    const own = replacements.filter((replacement) => replacement.causes.includes(cause.id))
    return causeSection(cause, causes.length > 1 ? `Cause ${index + 1}` : 'Cause', own)
  })
  const smaller = causes.slice(MOST_CAUSES_IN_FULL).map(({ title, subject, replacements: brought }) => ({
    text: `${title}: ${code(subject)} (${counted(brought.length, 'replacement')})`,
  }))
  const causeless = replacements.filter((replacement) => replacement.causes.length === 0)
  return [
    ...inFull,
    ...listSection(counted(smaller.length, 'smaller cause'), smaller, 5 * MOST_ITEMS),
    ...listSection('Replaced, with no cause found', replacementItems(causeless), MOST_ITEMS),
  ]
}

function causeSection(cause: ReportCause, name: string, replacements: readonly ReportReplacement[]): Section {
  const { title, subject, story, avoidable, example } = cause
  const needless = avoidable > 0 ? `, ${avoidable.toLocaleString('en-US')} likely avoidable` : ''
  return section(`${name}: ${title} ${code(subject)}`, [
    paragraph(story),
    ...listSection(
      counted(replacements.length, 'replacement') + needless,
      replacementItems(replacements),
      MOST_ITEMS,
    ),
    ...(example
      ? [section(`Why ${code(example.address)} is replaced`, [chainList(example.chain)], true)]
      : []),
  ])
}

function focusBlocks({ focus, replacements, causes }: Report): Block[] {
  const folds = foldInstances(replacements, verdictOf)
  const chains = folds.flatMap(({ first, count, pattern }) => {
    if (!first.chain) return []
    const alike = count > 1 ? ` ${counted(count - 1, 'more instance')} of ${code(pattern)} alike.` : ''
    const roots = foldInstances(first.roots.map((address) => ({ address })))
    return section(`Why ${code(first.address)} is replaced`, [
      chainList(first.chain),
      paragraph(`Verdict: ${verdictOf(first)}.${alike}`),
      ...listSection(
        counted(first.roots.length, 'root'),
        roots.map((root) => ({ subject: root.pattern, text: root.count > 1 ? `×${root.count}` : '' })),
        MOST_ITEMS,
      ),
    ])
  })
  const untold = folds.flatMap(({ first }) => (first.chain ? [] : [{ subject: first.block }]))
  return [
    ...(focus?.remarks ?? []).map((remark) => paragraph(remark)),
    ...chains,
    ...listSection('Also replaced', untold, MOST_ITEMS),
    ...causes.map(({ title, subject, story }) =>
      section(`Cause: ${title} ${code(subject)}`, [paragraph(story)]),
    ),
  ]
}

function detailBlocks({ replacements, changes, drift }: Report, plan: ReportPlan): Block[] {
  // Replacements with the same roots share one list of them.
  const lists = new Set(replacements.flatMap(({ roots, via }) => [roots, via]))
  const involved = new Set([...lists].flat())
  const isDestroyed = ({ action }: ReportChange): boolean => action === 'delete'
  const destroyed = changes.filter(isDestroyed)
  const others = changes.filter(
    (change) => change.action !== 'replace' && !isDestroyed(change) && !involved.has(change.address),
  )
  const warnings = plan.diagnostics.filter(({ severity }) => severity === 'warning')
  const warningItems = [...new Set(warnings.map(({ summary }) => summary))].map((text) => ({ text }))
  return [
    ...listSection(`Destroyed for good (${destroyed.length})`, changeItems(destroyed), MOST_ITEMS),
    ...listSection(`${othersTitle(replacements)} (${others.length})`, changeItems(others), MOST_ITEMS),
    ...listSection(`Changed outside Terraform (${drift.length})`, changeItems(drift), MOST_ITEMS),
    ...(warnings.length > 0
      ? [section('Warnings from planning', [list(warningItems, MOST_ITEMS)], true)]
      : []),
  ]
}

/** Only an exact trace can clear a change. */
function othersTitle(replacements: readonly ReportReplacement[]): string {
  const cleared = replacements.length > 0 && replacements.every(({ certainty }) => certainty === 'exact')
  return cleared ? 'Changes that replace nothing' : 'Other changes'
}
