import { numeral } from '../prose'

/** What a report says, before it is written for a terminal or as Markdown. Every `text` is prose. */
export type Block = Paragraph | List | Table | Listing | Section

export type Tone = 'strong' | 'faint' | 'warning' | 'error'

export interface Paragraph {
  readonly kind: 'paragraph'
  readonly text: string
  readonly tone?: Tone
}

export interface List {
  readonly kind: 'list'
  readonly items: readonly Item[]
  readonly numbered?: boolean
}

export interface Item {
  readonly symbol?: string
  /** An address or a name, set as code ahead of the text. */
  readonly subject?: string
  readonly text?: string
  /** How many instances it stands for. */
  readonly count?: number
  /** `file:line`, after the text. */
  readonly place?: string
  /** The plan that `place` is in, where that is not the one that is being told. */
  readonly plan?: number
  /** Lines of code beneath it. */
  readonly notes?: readonly string[]
}

export interface Table {
  readonly kind: 'table'
  readonly head: readonly string[]
  readonly rows: readonly (readonly string[])[]
}

/** Lines that are kept as they are. */
export interface Listing {
  readonly kind: 'listing'
  readonly text: string
  readonly language: 'diff' | 'hcl' | 'mermaid' | 'text'
}

export interface Section {
  readonly kind: 'section'
  readonly title: string
  readonly blocks: readonly Block[]
  /** Closed at first, where the format can fold. */
  readonly folded?: boolean
}

export function paragraph(text: string, tone?: Tone): Paragraph {
  return { kind: 'paragraph', text, tone }
}

export function section(title: string, blocks: readonly Block[], folded = false): Section {
  return { kind: 'section', title, blocks, folded }
}

/** The first `most` items, and a last one that counts the rest. */
export function list(items: readonly Item[], most = Infinity): List {
  // The count would take the line that one more item takes.
  if (items.length <= most + 1) return { kind: 'list', items }
  const rest = items.slice(most).reduce((sum, { count = 1 }) => sum + count, 0)
  return {
    kind: 'list',
    items: [...items.slice(0, most), { text: `and ${numeral(rest)} more` }],
  }
}

/** A section that holds one list; nothing when the list is empty. */
export function listSection(title: string, items: readonly Item[], most?: number): Section[] {
  return items.length > 0 ? [section(title, [list(items, most)], true)] : []
}
