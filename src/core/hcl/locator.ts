import type { Span } from './syntax'

/** Turns offsets in the text being parsed into a place in its file. */
export type Locator = (start: number, end: number) => Span

/** For a text that is the whole file. */
export function locatorOf(text: string): Locator {
  const lineStarts = [0]
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) lineStarts.push(at + 1)
  return (start, end) => {
    let low = 0
    let high = lineStarts.length
    while (high - low > 1) {
      const middle = (low + high) >>> 1
      if ((lineStarts[middle] ?? 0) <= start) low = middle
      else high = middle
    }
    return { start, end, line: low + 1 }
  }
}

/** For a text that has no offsets of its own in the file, such as a quoted reference. */
export function fixedLocator({ start, end, line }: Span): Locator {
  return () => ({ start, end, line })
}
