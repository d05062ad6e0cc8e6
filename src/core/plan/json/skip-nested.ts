import { checkNesting } from '../limits'

export interface Nested {
  /** The closing bracket, or where the text stops being JSON. */
  readonly end: number
  readonly complete: boolean
  /** How many values it holds, near enough. */
  readonly values: number
}

const FIRST_CHUNK = 256
const chunk = new Uint16Array(1 << 16)
const chunkBytes = Buffer.from(chunk.buffer)

/** What the scan has seen so far. `inString` is 2 just after a backslash. */
interface Scan {
  depth: number
  deepest: number
  values: number
  inString: 0 | 1 | 2
}

/** Character codes are spelled out, since a bundler turns named constants into variables that must be loaded. */
function scanChunk(codes: Uint16Array, length: number, scan: Scan): number {
  let { depth, deepest, values, inString } = scan
  let at = 0
  for (; at < length; at++) {
    const next = codes[at]
    if (inString === 1) {
      if (next === 0x22 /* " */) inString = 0
      else if (next === 0x5c /* backslash */) inString = 2
      else if (next === 0x0a /* line feed */) break
    } else if (inString === 2 || next === 0x22) inString = 1
    else if (next === 0x2c /* , */) values++
    else if (next === 0x7b /* { */ || next === 0x5b /* [ */) deepest = Math.max(deepest, ++depth)
    else if (next === 0x3d /* = */ || ((next === 0x7d || next === 0x5d) && --depth === 0)) break
  }
  Object.assign(scan, { depth, deepest, values, inString })
  return at
}

/**
 * Runs to the bracket that closes the one at `start`. Nearly all of a plan passes through here, and a typed array is
 * read several times faster than a string, so the text is copied into one, a piece at a time.
 */
export function skipNested(text: string, start: number): Nested {
  const scan: Scan = { depth: 0, deepest: 0, values: 0, inString: 0 }
  let end = start
  for (let size = FIRST_CHUNK; end < text.length; size = Math.min(2 * size, chunk.length)) {
    const length = chunkBytes.write(text.slice(end, end + size), 'utf16le') / 2
    const scanned = scanChunk(chunk, length, scan)
    end += scanned
    checkNesting(1 + scan.deepest)
    if (scanned < length) break
  }
  return { end, complete: scan.depth === 0, values: scan.values }
}
