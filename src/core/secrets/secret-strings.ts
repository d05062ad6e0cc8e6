import { quote } from '../address/address'
import { isPlanArray, isPlanObject, type PlanValue } from '../plan/plan-value'
import { append } from '../remember'
import type { TextRange } from './credentials-in-text'

/** A shorter secret is hidden where it is a whole value, but not sought inside other text. */
const SHORTEST_SOUGHT = 4
const SHORTEST_LINE = 8

export const HIDDEN = '(sensitive)'

/** Too odd to be an ordinary word or name that merely sits in a sensitive map. */
export function isDistinctive(secret: string): boolean {
  return secret.length >= 8 && !/^[a-z_-]{0,19}$/.test(secret)
}

/** The secret values of one plan, and where they turn up in other text. */
export class SecretStrings {
  private readonly all = new Set<string>()
  private readonly byStart = new Map<string, string[]>()

  /** `including` is given all that is added here. */
  constructor(private readonly including?: SecretStrings) {}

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
    return !this.isEmpty && (this.all.has(text) || this.rangesIn(text).length > 0)
  }

  /** Whether a word is a part of some secret, in any letter case. */
  hasFragment(word: string): boolean {
    const sought = word.toLowerCase()
    return sought.length >= SHORTEST_SOUGHT && [...this.all].some((one) => one.toLowerCase().includes(sought))
  }

  /** Start and end offsets, in no order. They may overlap. */
  rangesIn(text: string, accept: (secret: string) => boolean = () => true): [number, number][] {
    const ranges: [number, number][] = []
    for (let at = 0; this.byStart.size > 0 && at + SHORTEST_SOUGHT <= text.length; at++) {
      for (const secret of this.byStart.get(text.slice(at, at + SHORTEST_SOUGHT)) ?? []) {
        if (text.startsWith(secret, at) && accept(secret)) ranges.push([at, at + secret.length])
      }
    }
    return ranges
  }

  redact(text: string): string {
    return redactRanges(text, this.rangesIn(text))
  }

  /** A secret also shows when it is escaped, encoded, or spread over the lines of a heredoc. */
  private addForms(secret: string): void {
    if (this.all.has(secret)) return
    this.including?.addForms(secret)
    const lines = secret
      .split('\n')
      .map((line) => line.trim())
      .filter(({ length }) => length >= SHORTEST_LINE)
    const encoded =
      secret.length >= SHORTEST_LINE
        ? [Buffer.from(secret).toString('base64'), encodeURIComponent(Buffer.from(secret).toString())]
        : []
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

/** Line breaks stay, so that line numbers do. Ranges that overlap are hidden as one. */
export function redactRanges(
  text: string,
  ranges: readonly TextRange[],
  hide: (secret: string) => string = () => HIDDEN,
): string {
  if (ranges.length === 0) return text
  const merged: [number, number][] = []
  for (const [start, end] of ranges.toSorted((a, b) => a[0] - b[0])) {
    const last = merged.at(-1)
    if (last && start < last[1]) last[1] = Math.max(last[1], end)
    else if (start < end) merged.push([start, end])
  }
  const pieces = merged.map(([start, end], at) => {
    const secret = text.slice(start, end)
    return text.slice(merged[at - 1]?.[1] ?? 0, start) + hide(secret) + secret.replaceAll(/[^\n]/g, '')
  })
  return pieces.join('') + text.slice(merged.at(-1)?.[1] ?? 0)
}
