import { append, groupBy, remember } from '../../remember'
import type { PassageKind } from '../../vocabulary'
import type { Root } from '../blame/changed-argument'
import type { Passage } from '../model/passage'
import type { SourceRoute } from '../model/source-routes'
import { newWords, wordsIn } from '../model/words'
import type { Evaluation } from '../worlds/evaluation'
import type { RepetitionLevel } from '../worlds/repetition'
import { CandidateFinder, type Candidates } from './candidates'
import { Passages, unwritten } from './passages'
import { AlikeEdits, referencedEdit } from './referenced-edits'
import { startAt, type EditStart, type StartFinder } from './start'
import { withSuppliedValues, writtenWorlds } from './written-values'

const RANKS: readonly PassageKind[] = [
  'supplied',
  'variable',
  'file',
  'local',
  'provider',
  'input',
  'output',
  'argument',
]

/** Of the values that show one edit. The others mostly lost the same words. */
const MOST_HEARD = 20

/** An edit is likelier the further out it is: in the root module, and at a variable. */
function rankOf({ passage: { kind, holder } }: EditStart): number {
  const isInside = (kind === 'variable' || kind === 'local') && holder !== undefined
  return RANKS.indexOf(kind) + (isInside ? RANKS.length : 0)
}

/**
 * Without the old text, follows each root to the furthest place that explains all that changed. Where several places
 * could, it takes one that another root already shows to be edited, or else the one that most roots share.
 */
export class GuessedStarts implements StartFinder {
  private readonly passages: Passages
  private readonly finder: CandidateFinder | undefined
  private readonly alike: AlikeEdits
  private readonly candidates = new Map<Root, readonly Candidates[]>()
  /** The ids of the passages that a new value shows to be edited, each with the values that do. */
  private readonly shown = new Map<string, Candidates['texts'][]>()
  private readonly votes = new Map<string, number>()
  /** The ids of elements that came or moved, each with the edit of its collection. */
  private readonly collections = new Map<string, EditStart>()

  constructor(
    private readonly evaluation: Evaluation,
    roots: readonly Root[],
  ) {
    const written = evaluation.root?.config
    const config = written && withSuppliedValues(evaluation, written)
    this.passages = new Passages(config)
    this.finder =
      config && new CandidateFinder(writtenWorlds(evaluation, config, this.passages), this.passages)
    this.alike = new AlikeEdits(
      roots.filter(({ instance, level }) => !level && !evaluation.canEvaluate(instance)),
    )
    for (const root of roots) {
      for (const { starts, element, rivals, texts } of this.candidatesFor(root)) {
        const [first] = starts
        for (const { passage } of starts) this.votes.set(passage.id, (this.votes.get(passage.id) ?? 0) + 1)
        if (!first || starts.length > 1 || first.basis !== 'value' || rivals?.length) continue
        append(this.shown, first.passage.id, texts)
        if (element !== undefined)
          this.collections.set(first.within?.id ?? `${first.passage.id} ${element}`, first)
      }
    }
  }

  /** For an edited argument, or an instance that came or went. */
  of(root: Root): EditStart[] {
    const starts = this.candidatesFor(root).flatMap(
      ({ starts: some, rivals = [], rivalsByOldText = [], texts }) => {
        const shown = [
          ...rivals.filter(({ passage }) => this.shown.has(passage.id)),
          ...rivalsByOldText.filter(({ passage }) => this.wasHeldBy(texts, passage)),
        ]
        return this.likeliest(shown.length > 0 ? shown : some) ?? []
      },
    )
    return [...groupBy(starts, ({ passage }) => passage.id).values()].flatMap(([first]) => first ?? [])
  }

  changesBehind({ instance, level }: Root): SourceRoute[] {
    const found =
      level && this.evaluation.canEvaluate(instance) ? this.finder?.ofKey(level, instance.isAdded) : undefined
    return found?.spelled.starts.length === 0 ? found.changes : []
  }

  /** Whether a value held the words that another lost to this passage's edit, and has lost some too. */
  private wasHeldBy(texts: Candidates['texts'], { id }: Passage): boolean {
    const lostBy = (one: Candidates['texts']): Set<string> => newWords(one?.old ?? '', one?.now ?? '')
    const [lost, held] = [lostBy(texts), new Set(wordsIn(texts?.old ?? ''))]
    return (this.shown.get(id) ?? []).slice(0, MOST_HEARD).some((other) => {
      const words = other === texts ? [] : [...lostBy(other)]
      return words.every((word) => held.has(word)) && words.some((word) => lost.has(word))
    })
  }

  private candidatesFor(root: Root): readonly Candidates[] {
    return remember(this.candidates, root, () =>
      root.level ? [this.ofPresence(root, root.level)] : this.ofArgument(root),
    )
  }

  private ofArgument(root: Root): Candidates[] {
    const { instance, path = [] } = root
    const found = this.evaluation.canEvaluate(instance) ? this.finder?.ofArgument(root) : undefined
    if (found?.length) return found
    const module = this.evaluation.moduleOf(instance)
    const expression = this.evaluation.configOf(instance)?.body.attributes.get(String(path[0]))?.expression
    const referenced = module && expression && referencedEdit(module, expression, this.passages)
    const start = referenced ?? this.alike.of(root)
    const own =
      start.basis === 'value' && expression ? this.finder?.ownText(instance, path.slice(0, 1)) : undefined
    return [{ starts: [own ? startAt(own, 'value') : start] }]
  }

  private ofPresence({ instance }: Root, level: RepetitionLevel): Candidates {
    const { within: module, config, attribute, members, name } = level
    const own = module && config && this.passages.of(module.config, attribute?.expression ?? config.block)
    const block =
      (module && this.passages.callAround(module.address)) ??
      (module && config && this.passages.of(module.config, config.block))
    const isWhole = members?.membership?.members.filter(({ added }) => added).length === members?.members.size
    const found =
      this.evaluation.index.listsAll && module?.config.detail !== 'references'
        ? this.finder?.ofKey(level, instance.isAdded)
        : undefined
    const referenced =
      !found && module && attribute ? referencedEdit(module, attribute.expression, this.passages) : undefined
    // Where all the instances are new, so may the block be. Its own count then says nothing.
    const outside = ({ starts, element }: Candidates): Candidates => ({
      starts: isWhole ? starts.filter(({ passage }) => passage.id !== own?.id) : starts,
      element,
    })
    const [best] = [found?.spelled, found?.all]
      .flatMap((one) => (one ? outside(one) : []))
      .filter(({ starts }) => starts.length > 0)
    if (best) return best
    const passage = block?.kind === 'call' || isWhole ? block : own
    return {
      starts: [
        referenced ??
          startAt(passage ?? unwritten('block', name), passage?.kind === 'call' ? 'guess' : 'value'),
      ],
    }
  }

  private likeliest(starts: readonly EditStart[]): EditStart | undefined {
    const widened = starts.map((start) => this.inCollection(start))
    const supposed = widened.find(({ passage }) => this.isSupposed(passage))
    if (supposed) return { ...supposed, basis: 'value' }
    const weight = ({ passage: { id } }: EditStart): number =>
      this.shown.has(id) ? Infinity : (this.votes.get(id) ?? 0)
    const best = widened.reduce<EditStart | undefined>((found, start) => {
      if (!found || weight(start) > weight(found)) return start
      return weight(start) === weight(found) && rankOf(start) < rankOf(found) ? start : found
    }, undefined)
    return best && starts.length > 1 && !this.shown.has(best.passage.id) ? { ...best, basis: 'guess' } : best
  }

  /** In a what-if, which variables have changed is no guess. */
  private isSupposed({ parent, name, holder }: Passage): boolean {
    const supposed = this.evaluation.index.plan.prediction?.variables
    if (!supposed || holder !== undefined) return false
    return parent ? this.isSupposed(parent) : supposed.some((variable) => name === `var.${variable}`)
  }

  /** What is written inside a new element is part of adding it. */
  private inCollection(start: EditStart): EditStart {
    for (let at: Passage | undefined = start.passage; at; at = at.parent) {
      const collection = this.collections.get(at.id)
      if (collection) return { ...collection, hops: start.hops }
    }
    return start
  }
}
