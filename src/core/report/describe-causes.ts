import { isOrMayBe } from '../analysis/prediction'
import { ACTIONS } from '../picture'
import { code, counted, formatLocation, numeral } from '../prose'
import { groupBy } from '../remember'
import { allCauses } from './all-causes'
import { causeName } from './cause-name'
import { chainBlocks, MOST_STEPS } from './describe-chain'
import { doubtBlocks, effectItems, harmInWords, remarkOn, verdictOf, type Effect } from './describe-changes'
import { list, listSection, paragraph, section, type Block, type Item, type Section } from './document'
import { Effects } from './effects'
import { foldedItems, foldInstances, MOST_LINES } from './fold'
import type { Report, ReportCause, ReportReplacement } from './report-schema'

const MOST_CAUSES_IN_FULL = 10
/** A cause that loses nothing is told in full only in a plan that has few. */
const MOST_HARMLESS_IN_FULL = 3
export const MOST_CAUSES_NAMED = 100
const MOST_HARMLESS_LINES = 6
const MOST_OUTPUTS = 5

export function isDangerous({ harm, replacements }: ReportCause): boolean {
  return replacements.length > 0 || (harm !== undefined && harm.failures + harm.destroyed > 0)
}

/** An unexplained change that brings no other has no story to tell. */
export function hasStory({ kind, roots, replacements, changes = [], harm }: ReportCause): boolean {
  return (
    kind !== 'unexplained' ||
    Boolean(harm?.failures) ||
    [...replacements, ...changes].some((address) => address !== roots[0])
  )
}

/** Every cause of one plan, the most dangerous first, and then the changes that have none. */
export function causeBlocks(report: Report): Block[] {
  const causes = allCauses(report).filter(hasStory)
  const effects = new Effects(report)
  const [inFull, brief] = splitByRoom(causes, isDangerous)
  const label = (index: number): string => (causes.length > 1 ? `Cause ${index + 1}` : 'Cause')
  const briefItems = (some: readonly ReportCause[]): Item[] =>
    distinct(some.map((cause) => causeItem(cause, effects.of(cause))))
  const [dangerous, harmless] = [brief.filter(isDangerous), brief.filter((cause) => !isDangerous(cause))]
  const causeless = causelessOf(causes, effects)
  return [
    ...inFull.map((cause, index) => causeSection(cause, label(index), effects.of(cause))),
    ...listSection(
      `${counted(dangerous.length, 'more cause')} of replacements or destroys`,
      briefItems(dangerous),
      MOST_CAUSES_NAMED,
    ),
    ...listSection(CAUSELESS.losses, effectItems(causeless.losses), MOST_LINES),
    ...listSection(harmlessTitle(harmless.length, report), briefItems(harmless), MOST_LINES),
    ...listSection(CAUSELESS.others, effectItems(causeless.others), MOST_LINES),
  ]
}

export const CAUSELESS = {
  losses: 'Replaced or destroyed, with no cause found',
  others: 'Other changes, with no cause found',
} as const

/** The changes of one plan that none of these causes brings. */
export function causelessOf(
  causes: readonly ReportCause[],
  effects: Effects,
): Record<keyof typeof CAUSELESS, Effect[]> {
  const told = new Set(causes.flatMap((cause) => effects.of(cause)))
  const causeless = effects.all.filter((effect) => !told.has(effect) && effect.action !== 'no-op')
  return { losses: causeless.filter(isLoss), others: causeless.filter((effect) => !isLoss(effect)) }
}

export function isLoss({ action }: Pick<Effect, 'action'>): boolean {
  return action === 'delete' || action === 'replace'
}

/** Several edits to one resource that bring nothing else take one line. */
export function distinct(items: readonly Item[]): Item[] {
  const alike = groupBy(items, ({ subject, text, place }) =>
    JSON.stringify([subject, text, subject ?? place]),
  )
  return [...alike.values()].flatMap(([first, ...others]) =>
    first ? { ...first, count: others.length + 1 } : [],
  )
}

/** Those that are told in full, and those that get a line. */
export function splitByRoom<Cause>(
  causes: readonly Cause[],
  isGrave: (cause: Cause) => boolean,
): [Cause[], Cause[]] {
  const grave = causes.filter(isGrave).length
  const count = grave > 0 ? Math.min(grave, MOST_CAUSES_IN_FULL) : MOST_HARMLESS_IN_FULL
  return [causes.slice(0, count), causes.slice(count)]
}

/** Only an exact trace can clear a cause. */
function harmlessTitle(count: number, { replacements }: Report): string {
  const more = counted(count, 'more cause')
  return replacements.length > 0 && replacements.every(({ certainty }) => certainty === 'exact')
    ? `${more}, which ${count === 1 ? 'replaces' : 'replace'} nothing`
    : more
}

function summaryOf({ harm, outputs = [] }: ReportCause): string {
  return harm ? harmInWords(harm, outputs.length) : ''
}

/** The headline counts only replacements, so the kinds are named where there are two. */
function avoidableAmong(effects: readonly Effect[]): string {
  const avoidable = effects.filter((effect) => effect.avoidable && effect.action !== 'read')
  const replaced = avoidable.filter(({ action }) => action === 'replace').length
  const updated = avoidable.length - replaced
  if (avoidable.length === 0) return ''
  const isMixed = replaced > 0 && updated > 0
  return `; ${isMixed ? `${counted(replaced, 'replacement')} and ${counted(updated, 'update')}` : numeral(avoidable.length)} likely avoidable`
}

export function causeItem(cause: ReportCause, effects: readonly Effect[]): Item {
  const [only, second] = effects
  const place = cause.location && formatLocation(cause.location)
  if (only && !second && !cause.outputs?.length && cause.title.endsWith(only.address))
    return {
      symbol: ACTIONS[only.action].symbol,
      subject: only.address,
      text: `(${remarkOn(only)}) · ${cause.event?.toLowerCase()}`,
      place,
    }
  const doubt = effects.some(({ certainty }) => certainty !== 'exact') ? ' (inferred)' : ''
  return { text: `${causeName(cause)}: ${summaryOf(cause)}${doubt}`, place }
}

/** `remarks` follow the story. */
export function causeSection(
  cause: ReportCause,
  label: string,
  effects: readonly Effect[],
  remarks: readonly Block[] = [],
): Section {
  const place = cause.location ? ` · ${code(formatLocation(cause.location))}` : ''
  const items = effectItems(effects)
  const losses = items.filter(
    ({ symbol }) => symbol === ACTIONS.delete.symbol || symbol === ACTIONS.replace.symbol,
  ).length
  const shown = list(items, Math.min(MOST_LINES, Math.max(losses + 3, MOST_HARMLESS_LINES))).items
  return section(`${label}: ${causeName(cause)}${place}`, [
    paragraph(cause.story),
    ...remarks,
    ...listSection(summaryOf(cause) + avoidableAmong(effects), [...shown, ...outputItems(cause)]),
    ...exampleBlocks(cause, effects),
    ...doubtBlocks(effects),
  ])
}

function outputItems({ outputs = [] }: ReportCause): Item[] {
  const names = outputs.slice(0, MOST_OUTPUTS).map((name) => code(`output.${name}`))
  const more = outputs.length > MOST_OUTPUTS ? ` and ${outputs.length - MOST_OUTPUTS} more` : ''
  return outputs.length > 0 ? [{ text: names.join(', ') + more }] : []
}

function exampleBlocks({ example, otherExample, harm }: ReportCause, effects: readonly Effect[]): Block[] {
  const told = otherExample ?? (example && { ...example, action: 'replace' as const })
  // The story has told a chain that never leaves its root.
  if (!told || (told.chain.length === 1 && told.chain[0]?.kind === 'root')) return []
  const name = code(told.address)
  const title = told.action
    ? `Why ${name} ${isOrMayBe(effects.find(({ address }) => address === told.address))} ${ACTIONS[told.action].label}`
    : harm?.failures
      ? `Why ${name} cannot be planned`
      : `Why ${name} changes`
  return [section(title, chainBlocks(told.chain, MOST_STEPS.inPassing), true)]
}

/** In place of the causes, when the report is narrowed to an address: a chain for each kind of change. */
export function focusBlocks(report: Report): Block[] {
  const { focus, replacements, changes } = report
  const replaced = new Effects(report).all.filter(({ replacement }) => replacement)
  const others = changes.filter(({ chain }) => chain)
  const is = (at: string): string => isOrMayBe(replaced.find(({ address }) => address === at))
  return [
    ...(focus?.remarks ?? []).map((remark) => paragraph(remark)),
    ...(replacements.length > 1
      ? listSection(counted(replacements.length, 'replacement'), effectItems(replaced), MOST_LINES)
      : []),
    ...foldInstances(replacements, verdictOf)
      .slice(0, MOST_CAUSES_IN_FULL)
      .flatMap(({ first }) =>
        first.chain
          ? section(`Why ${code(first.address)} ${is(first.address)} replaced`, explanationOf(first))
          : [],
      ),
    ...foldInstances(others, remarkOn)
      .slice(0, MOST_CAUSES_IN_FULL)
      .map(({ first }) =>
        section(`Why ${code(first.address)} ${isOrMayBe(first)} ${ACTIONS[first.action].label}`, [
          ...chainBlocks(first.chain ?? []),
          ...doubtBlocks([first]),
        ]),
      ),
    ...allCauses(report)
      .slice(0, MOST_CAUSES_IN_FULL)
      .map((cause) => section(`Cause: ${causeName(cause)}`, [paragraph(cause.story)])),
  ]
}

export function explanationOf(replacement: ReportReplacement): Block[] {
  const { chain = [], roots } = replacement
  const rootItems = foldedItems(
    roots.map((address) => ({ address })),
    () => '',
    () => '',
  )
  return [
    ...chainBlocks(chain),
    paragraph(`In short: ${verdictOf(replacement)}.`),
    ...doubtBlocks([replacement]),
    // The chain has named a sole root already.
    ...(roots.length > 1 ? listSection(counted(roots.length, 'root'), rootItems, MOST_LINES) : []),
  ]
}
