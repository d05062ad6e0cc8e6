const QUOTE = '"'.charCodeAt(0)
const BACKSLASH = '\\'.charCodeAt(0)
const NEWLINE = '\n'.charCodeAt(0)

/**
 * The index of the quote that closes a string literal, or of the line end that cuts it short. A regular
 * expression would run out of stack on a value of some megabytes.
 */
export function stringEnd(text: string, opening: number): number {
  let at = opening + 1
  for (; at < text.length; at++) {
    const next = text.charCodeAt(at)
    if (next === QUOTE || next === NEWLINE) break
    if (next === BACKSLASH) at++
  }
  return at
}
