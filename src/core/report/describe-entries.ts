import type { ValueChange } from '../analysis/analysis'
import { ACTIONS } from '../picture/notation'
import type { Diagnostic } from '../plan/plan'
import { paragraph, section, type Block, type Item, type List, type Section } from './document'
import { foldInstances, timesOf } from './fold'
import { code, counted, formatLocation } from '../prose'
import type { Report, ReportChain, ReportChange, ReportFinding, ReportReplacement } from './report-schema'

const MOST_ATTRIBUTES = 3

export function chainList(chain: ReportChain): List {
  const items = chain.map(({ text, certainty, location }) => ({
    text: certainty === 'inferred' ? `${text} (inferred)` : text,
    notes: location && [formatLocation(location)],
  }))
  return { kind: 'list', numbered: true, items }
}

export function replacementItems(replacements: readonly ReportReplacement[]): Item[] {
  return foldInstances(replacements, verdictOf).map((fold) => ({
    symbol: ACTIONS.replace.symbol,
    subject: fold.pattern,
    text: `${timesOf(fold)} (${verdictOf(fold.first)})`.trim(),
  }))
}

/** "forced by `triggers.id`; looks avoidable" */
export function verdictOf({ forcedBy, avoidable, outlook, certainty }: ReportReplacement): string {
  const prospect = outlook === 'will-change' ? 'will change' : 'only unknown'
  const parts = [
    forcedBy.length > 0 && `forced by ${attributeNames(forcedBy)}`,
    avoidable ? 'looks avoidable' : forcedBy.length > 0 && prospect,
    certainty !== 'exact' && certainty,
  ]
  return parts.filter(Boolean).join('; ') || 'no attribute forces it'
}

function attributeNames(paths: readonly string[]): string {
  const names = paths.slice(0, MOST_ATTRIBUTES).map(code).join(', ')
  return paths.length > MOST_ATTRIBUTES ? `${names} and ${paths.length - MOST_ATTRIBUTES} more` : names
}

export function findingTitle({ number, title, location }: ReportFinding): string {
  return `Finding ${number}: ${title}${location ? ` at ${code(formatLocation(location))}` : ''}`
}

export function findingSection(finding: ReportFinding): Section {
  const { message, fix, snippet, patch, replacements } = finding
  const saves =
    replacements.length > 0 ? ` This should save ${counted(replacements.length, 'replacement')}.` : ''
  const blocks: Block[] = [paragraph(message), paragraph(`Fix: ${fix}${saves}`)]
  if (patch) {
    const diff: Block = { kind: 'listing', language: 'diff', text: patch.diff }
    blocks.push(section('Patch', [diff, paragraph(patch.givesUp)], true))
  } else if (snippet) blocks.push({ kind: 'listing', language: 'hcl', text: snippet })
  return section(findingTitle(finding), blocks)
}

export function diagnosticBlocks({ severity, summary, detail, file, line, snippet }: Diagnostic): Block[] {
  const place = file ? ` at ${code(line ? formatLocation({ file, line }) : file)}` : ''
  const blocks: Block[] = [
    paragraph(`${severity === 'error' ? 'Error' : 'Warning'}${place}: ${summary}`, severity),
  ]
  if (snippet) blocks.push({ kind: 'listing', language: 'hcl', text: snippet })
  if (detail) blocks.push(paragraph(detail))
  return blocks
}

export function changeItems(changes: readonly ReportChange[]): Item[] {
  return foldInstances(changes, actionOf).map((fold) => ({
    symbol: ACTIONS[fold.first.action].symbol,
    subject: fold.pattern,
    text: `${timesOf(fold)} (${actionOf(fold.first)})`.trim(),
  }))
}

function actionOf({ action, attributes, deposedKey, movedFrom, importing }: ReportChange): string {
  const edited = attributes.filter(({ role }) => role !== 'effect').map(({ path }) => path)
  const parts = [
    deposedKey !== undefined && 'deposed object',
    movedFrom !== undefined && 'moved',
    importing && 'imported',
    action !== 'no-op' && ACTIONS[action].label,
  ]
  const label = parts.filter(Boolean).join(', ') || ACTIONS[action].label
  return action === 'update' && edited.length > 0 ? `${label}: ${attributeNames(edited)}` : label
}

/** Each change and output that has a value to show, instance by instance. */
export function valueItems(changes: readonly ReportChange[], outputs: Report['outputs']): Item[] {
  if (![...changes.flatMap(({ attributes }) => attributes), ...outputs].some(hasValue)) return []
  const ofChanges = changes.map(({ action, address, attributes }) => ({
    symbol: ACTIONS[action].symbol,
    subject: address,
    notes: attributes
      .filter(({ role }) => role !== 'effect')
      .map(
        (entry) =>
          `${entry.path} = ${valuesOf(entry)}${entry.role === 'forces' ? ' # forces replacement' : ''}`,
      ),
  }))
  const ofOutputs = outputs
    .filter(({ action }) => action !== 'no-op')
    .map((output) => ({
      symbol: ACTIONS[output.action].symbol,
      subject: `output.${output.name}`,
      notes: [valuesOf(output)],
    }))
  return [...ofChanges, ...ofOutputs].filter(({ notes }) => notes.length > 0)
}

function hasValue({ before, after }: ValueChange): boolean {
  return before !== undefined || after !== undefined
}

function valuesOf({ before, after, unknown, secret }: ValueChange): string {
  const hidden = secret ? '(sensitive value)' : 'null'
  const next = after ?? (unknown ? '(known after apply)' : hidden)
  return before === undefined ? next : `${before} → ${next}`
}
