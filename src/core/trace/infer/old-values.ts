import { pathsOverlap } from '../../address/attribute-path'
import { isPlanArray, isPlanObject } from '../../plan/plan-value'
import { append, groupBy } from '../../remember'
import { attributeNames } from '../arguments/differing-parts'
import type { Part } from '../model/same-value'
import type { AttributeSource } from '../model/sources'
import { sourcesIn } from '../worlds/delta'
import type { Evaluation } from '../worlds/evaluation'

/** A value that an instance had and will no longer have. */
export interface OldValue {
  readonly text: string
  readonly source: AttributeSource
  /** Lower is likelier to be where the value was made, and not a copy of it. */
  readonly rank: number
}

const WORD = /[\p{L}\p{N}]+/gu
/** Shorter values turn up inside unrelated text by chance. */
const SHORTEST_CONTAINED = 4
const LONGEST_INDEXED = 10_000

export function textsIn(value: Part): string[] {
  if (typeof value === 'string' || typeof value === 'number') return value === '' ? [] : [String(value)]
  if (isPlanArray(value)) return value.flatMap(textsIn)
  return isPlanObject(value) ? Object.values(value).flatMap(textsIn) : []
}

/** Whether a lookup whose last result is not recorded holds an argument's new value, and not its old one. */
export function isNewResult({ difference, planned }: AttributeSource, before: Part, after: Part): boolean {
  if (difference !== 'unrecorded') return false
  const results = textsIn(planned)
  const shows = (value: Part, result: string): boolean =>
    textsIn(value).some(
      (text) => text === result || (result.length >= SHORTEST_CONTAINED && text.includes(result)),
    )
  return results.some((result) => shows(after, result) && !shows(before, result))
}

function scalarParts(source: AttributeSource): AttributeSource[] {
  const { previous } = source
  if (isPlanArray(previous)) return previous.flatMap((_, index) => scalarParts(source.part(index)))
  if (isPlanObject(previous)) return Object.keys(previous).flatMap((key) => scalarParts(source.part(key)))
  return [source]
}

function rankOf({ instance, path, whole, isUnknown }: AttributeSource): number | undefined {
  if (!isUnknown) return 4
  // An unknown in a forcing argument, or in one element of a map, was put there by the configuration.
  const isArgument = instance.change?.replacePaths.some((forcing) => pathsOverlap(forcing, path))
  if (isArgument || (whole ?? { path }).path.length > 1) return undefined
  return path[0] === 'id' ? 0 : path[0] === 'arn' ? 1 : whole ? 3 : 2
}

/** Finds the instances whose old values an argument's old value equals or contains. */
export class OldValues {
  private readonly byText: Map<string, OldValue[]>
  private readonly byRarestWord = new Map<string, string[]>()

  constructor(evaluation: Evaluation) {
    const values: OldValue[] = []
    for (const instance of evaluation.index.instances) {
      if (instance.action === 'no-op' || instance.isAdded || instance.change?.deposedKey) continue
      for (const name of attributeNames(instance)) {
        for (const source of sourcesIn(evaluation.delta(instance, name)).flatMap(scalarParts)) {
          const [text] = textsIn(source.previous)
          const rank = rankOf(source)
          if (text !== undefined && rank !== undefined) values.push({ text, source, rank })
        }
      }
    }
    this.byText = groupBy(values, ({ text }) => text)
    this.indexWords([...this.byText.keys()])
  }

  equalTo(text: string): readonly OldValue[] {
    return this.byText.get(text) ?? []
  }

  /** One list for each old value that stands in the text as whole words. */
  containedIn(text: string): (readonly OldValue[])[] {
    const found = [...new Set(text.match(WORD))]
      .flatMap((word) => this.byRarestWord.get(word) ?? [])
      .filter((part) => part !== text && text.includes(part))
    return found.map((part) => this.equalTo(part))
  }

  /** Filing each value under its rarest word keeps a look-up short where thousands share a prefix. */
  private indexWords(texts: readonly string[]): void {
    const indexed = texts.filter(({ length }) => length >= SHORTEST_CONTAINED && length <= LONGEST_INDEXED)
    const words = indexed.map((text) => text.match(WORD) ?? [])
    const counts = new Map<string, number>()
    for (const word of words.flat()) counts.set(word, (counts.get(word) ?? 0) + 1)
    const countOf = (word: string): number => counts.get(word) ?? 0
    indexed.forEach((text, index) => {
      const [first, ...others] = words[index] ?? []
      if (first)
        append(
          this.byRarestWord,
          others.reduce((a, b) => (countOf(b) < countOf(a) ? b : a), first),
          text,
        )
    })
  }
}
