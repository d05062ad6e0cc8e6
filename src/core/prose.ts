import { lazy } from './lazy'
import type { Location } from './vocabulary'

/** Prose is plain sentences with code between backticks. It is never markup: each format escapes both parts. */
export interface ProseSpan {
  readonly text: string
  readonly isCode: boolean
}

// An instance key may hold a backtick, which does not end the code around it.
const CODE = /`((?:\["(?:[^"\\]|\\.)*"\]|(?!\[")[^`])+|[^`]+)`/

export function spansOf(prose: string): ProseSpan[] {
  return prose
    .split(CODE)
    .map((text, index) => ({ text, isCode: index % 2 === 1 }))
    .filter(({ text }) => text !== '')
}

/** A full stop inside code ends no sentence. */
export function firstSentence(prose: string): string {
  const outsideCode = prose.replace(new RegExp(CODE, 'g'), (span) => '_'.repeat(span.length))
  return prose.slice(0, outsideCode.search(/(?<=\.)\s|$/))
}

export function code(text: string): string {
  return `\`${text}\``
}

/** "2,160". Starting Intl would take a twentieth of a small plan's time. */
export function numeral(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',')
}

/** "1 cause", "2,160 causes". */
export function counted(count: number, noun: string): string {
  return `${numeral(count)} ${noun}${count === 1 ? '' : 's'}`
}

/** "a", "a and b", "a, b and c"; past `most`, "a, b and 5 more". */
export function listed(names: readonly string[], most = Infinity): string {
  const shown = names.length > most ? [...names.slice(0, most - 1), `${names.length - most + 1} more`] : names
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}` : shown.join('')
}

export function formatLocation({ file, line }: Location): string {
  return `${file}:${line}`
}

/** Writes out the characters that move a cursor or reorder text, so that they show and do nothing. */
export function printable(text: string): string {
  return text
    .replaceAll('\r\n', '\n')
    .replace(
      /[^\P{Cc}\n\t]|[\p{Bidi_Control}\p{Zl}\p{Zp}]/gu,
      (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
    )
}

export function byLocation(a: Location, b: Location): number {
  return a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1
}

const collator = lazy(() => new Intl.Collator('en', { numeric: true }))

/** As people expect names: `[2]` comes before `[10]`. */
export function byName(a: string, b: string): number {
  return collator().compare(a, b)
}
