import { unquote } from '../../address/parse-address'
import { UNKNOWN, type PlanValue } from '../plan-value'
import { stringEnd } from '../string-end'
import { markSensitive, SENSITIVE_PLACEHOLDER, sides, type ValueDiff } from './value-diff'

const WORDS = new Map<string, PlanValue>([
  ['null', null],
  ['true', true],
  ['false', false],
  ['(known after apply)', UNKNOWN],
  ['<computed>', UNKNOWN],
])
const WITHHELD = /^[(<](?:sensitive|write-only|ephemeral)/
const WORD_END = / [-=]> | # | \((?:forces new|attribute changed)|,?$/

export function leadingString(text: string): { value: string; rest: string } {
  const end = stringEnd(text, 0)
  return { value: unquote(`${text.slice(0, end)}"`), rest: text.slice(end + 1) }
}

/** Any other word is kept as a string: people blank out values before they paste a plan. */
function valueOfWord(word: string): PlanValue {
  const number = Number(word)
  if (Number.isFinite(number) && String(number) === word) return number
  const known = WORDS.get(word)
  return known === undefined ? word : known
}

/** The value that `text` starts with, the same on both sides. */
export function leadingScalar(text: string): { diff: ValueDiff; rest: string } {
  if (text.startsWith('"')) {
    const { value, rest } = leadingString(text)
    return { diff: sides(value, value), rest }
  }
  const end = text.search(WORD_END)
  const withheld = WITHHELD.test(text)
  const value = withheld ? SENSITIVE_PLACEHOLDER : valueOfWord(text.slice(0, end).trim())
  const diff = sides(value, value)
  return { diff: withheld ? markSensitive(diff) : diff, rest: text.slice(end) }
}
