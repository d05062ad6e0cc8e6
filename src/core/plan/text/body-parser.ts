import { checkNesting } from '../limits'
import { UNKNOWN } from '../plan-value'
import { readHeredoc } from './heredoc'
import type { LineReader } from './line-reader'
import { leadingScalar, leadingString } from './scalar'
import {
  listDiff,
  markedAsWhole,
  markForcing,
  markSensitive,
  objectDiff,
  sides,
  transition,
  type ValueDiff,
} from './value-diff'

export type Marker = '+' | '-' | '~' | ''

/** Where a body that lost its closing brackets must end all the same. */
export interface Boundary {
  atAnyLine(): boolean
  /** Stricter, since a string can hold any text. */
  inHeredoc(): boolean
}

/** Markdown turns both + and - into a bullet, which tells nothing. */
const MARKER = /^(?:(!~|[-+~!])|[*•])\s+/
const CLOSER = /^[\])}]/
const FORCES = /^\s*# (?:forces|whitespace changes force) replacement/
const ARROW = /^\s*->\s*/
const BLOCK = /^([\p{L}_][\p{L}\p{N}_-]*)(?: "([^"]*)")? +(?=\{|\(known after apply\))/u
const ELEMENT = /^(?:["[{(]|<<|jsonencode\(|-?\d+(?:\.\d+)?(?: |$))|,(?: # .{1,40})?$/

function splitMarker(line: string): { marker: Marker; text: string } {
  const [whole = '', symbol = ''] = MARKER.exec(line) ?? []
  return { marker: symbol.startsWith('!') ? '~' : (symbol as Marker), text: line.slice(whole.length) }
}

function splitAttribute(text: string): { key: string; source: string } | undefined {
  const bare = /^[^\s"=]*/.exec(text)?.[0] ?? ''
  const { value, rest } = text.startsWith('"')
    ? leadingString(text)
    : { value: bare, rest: text.slice(bare.length) }
  const equals = /^\s+=\s+/.exec(rest)
  return equals ? { key: value, source: rest.slice(equals[0].length) } : undefined
}

/** Several blocks of one name are one list, which a block of unknown content makes unknown. */
function blockList(blocks: readonly ValueDiff[]): ValueDiff {
  const list = listDiff(
    blocks.map((block) => (block.after === UNKNOWN ? { ...block, before: undefined } : block)),
  )
  return blocks.some(({ after }) => after === UNKNOWN) ? { ...list, after: UNKNOWN } : list
}

/** Reads the diff that Terraform 0.12 and later print, by its brackets. Lines that fit nowhere are log noise. */
export class BodyParser {
  /** Set once a closing bracket is found missing. */
  cutShort = false
  /** What is left of the line being read. */
  private rest = ''
  private depth = 0

  constructor(
    private readonly lines: LineReader,
    private readonly boundary: Boundary,
  ) {}

  /** After an opening brace, up to its closing one. */
  object(): ValueDiff {
    const members: [string, ValueDiff][] = []
    const blocks = new Map<string, ValueDiff[]>()
    let withheld = false
    this.eachLine('}', (marker, text) => {
      const attribute = text.startsWith('#') ? undefined : splitAttribute(text)
      const [opening, name = '', label] = BLOCK.exec(text) ?? []
      if (attribute) members.push([attribute.key, this.entry(marker, attribute.source)])
      else if (opening === undefined) withheld ||= text.startsWith('# At least one attribute')
      else {
        const block = this.entry(marker, text.slice(opening.length))
        const siblings = blocks.get(name) ?? []
        siblings.push(label === undefined ? block : objectDiff([[label, block]]))
        blocks.set(name, siblings)
      }
    })
    for (const [name, siblings] of blocks) members.push([name, blockList(siblings)])
    return withheld ? markSensitive(objectDiff(members)) : objectDiff(members)
  }

  /** The next line, if it is a marked `name = value` such as those under "Changes to Outputs". */
  markedAttribute(): { name: string; marker: Marker; diff: ValueDiff } | undefined {
    while (
      this.lines.peek().startsWith('# Warning: this') ||
      this.lines.peek().startsWith('# after applying')
    ) {
      this.lines.take()
    }
    const { marker, text } = splitMarker(this.lines.peek())
    const attribute = marker && splitAttribute(text)
    if (!attribute) return undefined
    this.lines.take()
    return { name: attribute.key, marker, diff: this.entry(marker, attribute.source) }
  }

  private eachLine(closer: string, read: (marker: Marker, text: string) => void): void {
    checkNesting(++this.depth)
    let rest: string | undefined
    while (rest === undefined && !this.lines.done && !this.boundary.atAnyLine()) {
      const { marker, text } = splitMarker(this.lines.peek())
      // A brace that is not ours closes something further out; any other stray bracket is dropped.
      if (closer !== '}' && text.startsWith('}')) break
      this.lines.take()
      if (text.startsWith(closer)) rest = text.slice(1)
      else if (text !== '' && !CLOSER.test(text)) read(marker, text)
    }
    this.cutShort ||= rest === undefined
    this.rest = rest ?? ''
    this.depth--
  }

  private list(closer: string): { elements: ValueDiff[]; placed?: number } {
    const elements: ValueDiff[] = []
    let placed: number | undefined
    this.eachLine(closer, (marker, text) => {
      if (text.startsWith('# (')) placed ??= elements.length
      else if (!text.startsWith('#') && (marker || ELEMENT.test(text)))
        elements.push(this.entry(marker, text))
    })
    return { elements, placed }
  }

  private entry(marker: Marker, source: string): ValueDiff {
    this.rest = source
    let diff = this.value(marker)
    if (this.consume(ARROW)) diff = transition(diff, this.value(''))
    if (marker === '+') return { ...diff, before: undefined }
    return marker === '-' ? { ...diff, after: undefined } : diff
  }

  /** The forcing mark can follow the opening bracket, the closing one, or a comma. */
  private value(marker: Marker): ValueDiff {
    const opener = this.consume(/^(?:[{[]|jsonencode\(|<<[-~]?EOT)/)
    const opensForcing = opener !== undefined && this.consume(FORCES) !== undefined
    const diff = opener === undefined ? this.scalar() : this.enclosed(opener, marker)
    this.consume(/^,/)
    return this.consume(FORCES) !== undefined || opensForcing ? markForcing(diff) : diff
  }

  private scalar(): ValueDiff {
    const { diff, rest } = leadingScalar(this.rest)
    this.rest = rest
    return diff
  }

  private enclosed(opener: string, marker: Marker): ValueDiff {
    // Besides `{}` and `[]`, people fold what they leave out into `{ ... }`.
    if (opener === '{') return this.consume(/^[ .…]*\}/) ? objectDiff([]) : this.object()
    if (opener === '[') {
      const { elements, placed } = this.consume(/^[ .…]*\]/) ? { elements: [], placed: 0 } : this.list(']')
      return listDiff(elements, placed)
    }
    if (opener === 'jsonencode(') return markedAsWhole(this.encodedJson())
    const { diff, rest } = readHeredoc(this.lines, marker === '~', () => this.boundary.inHeredoc())
    this.rest = rest
    return diff
  }

  private encodedJson(): ValueDiff {
    if (/^\s*(?:#|$)/.test(this.rest))
      return this.list(')').elements.reduce(mergeSides, sides(undefined, undefined))
    checkNesting(++this.depth)
    const diff = this.entry('', this.rest)
    this.depth--
    this.consume(/^\)/)
    return diff
  }

  private consume(pattern: RegExp): string | undefined {
    const match = pattern.exec(this.rest)?.[0]
    this.rest = this.rest.slice(match?.length ?? 0)
    return match
  }
}

/** A JSON document that changes its type is printed as a removed one and an added one. */
function mergeSides(a: ValueDiff, b: ValueDiff): ValueDiff {
  return { ...transition(a, b), before: a.before ?? b.before, after: b.after ?? a.after }
}
