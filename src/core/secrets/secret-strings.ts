import { quote } from '../address/address'
import { isPlanArray, isPlanObject, type PlanValue } from '../plan/plan-value'
import { append } from '../remember'

/** A shorter secret is hidden where it is a whole value, but not sought inside other text. */
const SHORTEST_SOUGHT = 4
const SHORTEST_LINE = 8

export const HIDDEN = '(sensitive)'

/** The password in `scheme://user:password@host`, or a token that stands alone before the `@`. */
const URL_CREDENTIALS = /:\/\/(?:[^\s/:@"]*:([^\s/@"$]+)|([^\s/:@"$]{16,}))@/g
const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY-----/

/** Too odd to be an ordinary word or name that merely sits in a sensitive map. */
export function isDistinctive(secret: string): boolean {
  return secret.length >= 8 && !/^[a-z_-]{0,19}$/.test(secret)
}

/** The secret values of one plan, and where they turn up in other text. */
export class SecretStrings {
  private readonly all = new Set<string>()
  private readonly byStart = new Map<string, string[]>()

  get isEmpty(): boolean {
    return this.all.size === 0
  }

  add(value: PlanValue | undefined, accept: (text: string) => boolean = () => true): void {
    if (isPlanArray(value)) for (const item of value) this.add(item, accept)
    else if (isPlanObject(value)) for (const item of Object.values(value)) this.add(item, accept)
    else if (typeof value === 'string' && value !== '' && accept(value)) this.addForms(value)
    else if (typeof value === 'number' && String(value).length > SHORTEST_SOUGHT) this.addForms(String(value))
  }

  holds(value: PlanValue | undefined): boolean {
    if (isPlanArray(value)) return value.some((item) => this.holds(item))
    if (isPlanObject(value))
      return Object.keys(value).some((key) => this.holds(key) || this.holds(value[key]))
    if (typeof value !== 'string' && typeof value !== 'number') return false
    const text = String(value)
    if (text.includes('-----') && PRIVATE_KEY.test(text)) return true
    return (!this.isEmpty || text.includes('@')) && (this.all.has(text) || this.rangesIn(text).length > 0)
  }

  /** Start and end offsets, in no order. They may overlap. */
  rangesIn(text: string, accept: (secret: string) => boolean = () => true): [number, number][] {
    const ranges: [number, number][] = []
    for (let at = 0; this.byStart.size > 0 && at + SHORTEST_SOUGHT <= text.length; at++) {
      for (const secret of this.byStart.get(text.slice(at, at + SHORTEST_SOUGHT)) ?? []) {
        if (text.startsWith(secret, at) && accept(secret)) ranges.push([at, at + secret.length])
      }
    }
    for (const match of text.includes('@') ? text.matchAll(URL_CREDENTIALS) : []) {
      const end = match.index + match[0].length - 1
      ranges.push([end - (match[1] ?? match[2] ?? '').length, end])
    }
    return ranges
  }

  redact(text: string): string {
    return redactRanges(text, this.rangesIn(text))
  }

  /** A secret also shows when it is escaped, encoded, or spread over the lines of a heredoc. */
  private addForms(secret: string): void {
    if (this.all.has(secret)) return
    const lines = secret
      .split('\n')
      .map((line) => line.trim())
      .filter(({ length }) => length >= SHORTEST_LINE)
    const encoded = secret.length >= SHORTEST_LINE ? [Buffer.from(secret).toString('base64')] : []
    for (const form of [
      secret,
      quote(secret).slice(1, -1),
      JSON.stringify(secret).slice(1, -1),
      ...lines,
      ...encoded,
    ]) {
      if (this.all.has(form)) continue
      this.all.add(form)
      if (form.length >= SHORTEST_SOUGHT) append(this.byStart, form.slice(0, SHORTEST_SOUGHT), form)
    }
  }
}

/** Line breaks stay, so that line numbers do. */
export function redactRanges(text: string, ranges: readonly (readonly [number, number])[]): string {
  let result = ''
  let at = 0
  for (const [start, end] of ranges.toSorted((a, b) => a[0] - b[0])) {
    if (end <= at) continue
    const hidden = text.slice(Math.max(at, start), end).replaceAll(/[^\n]/g, '')
    result += start >= at ? text.slice(at, start) + HIDDEN + hidden : hidden
    at = end
  }
  return result + text.slice(at)
}
