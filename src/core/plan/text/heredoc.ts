import type { LineReader } from './line-reader'
import { sides, type ValueDiff } from './value-diff'

const CLOSING = /^EOT(?=,?$| +(?:->|#))/
/** Content stands this far right of the closing EOT; its diff marker stands two columns before it. */
const CONTENT_INDENT = 4

function splitMarker(written: string, indent: number, isDiff: boolean): [marker: string, text: string] {
  // Pull-request bots swap a marker with the indentation before it.
  const line = written.replace(/^([-+]) ( +)/, '$2$1 ')
  const markerColumn = indent + CONTENT_INDENT - 2
  const margin = line.slice(0, markerColumn + 2)
  if (/^ *(?:[-+~] ?)?$/.test(margin) && margin.slice(0, markerColumn).trim() === '') {
    return [margin.trim(), line.slice(margin.length)]
  }
  const text = line.trim()
  return isDiff && /^[-+](?: |$)/.test(text) ? [text.charAt(0), text.slice(2)] : ['', text]
}

/**
 * Reads the lines after `<<-EOT`, and returns what follows the closing EOT. Terraform trims the string
 * before it prints it, so no final line break is added.
 */
export function readHeredoc(
  lines: LineReader,
  changed: boolean,
  isCutShort: () => boolean,
): { diff: ValueDiff; rest: string } {
  const content: string[] = []
  while (!lines.done && !CLOSING.test(lines.peek()) && !isCutShort()) {
    content.push(lines.peekIndented())
    lines.take()
  }
  const indent = Math.max(lines.peekIndented().search(/\S/), 0)
  const rest = CLOSING.test(lines.peek()) ? lines.take().slice('EOT'.length) : ''
  const parts = content.map((line) => splitMarker(line, indent, changed && !rest.includes('->')))
  const without = (marker: string): string =>
    parts.flatMap(([own, text]) => (own === marker ? [] : text)).join('\n')
  return { diff: sides(without('+'), without('-')), rest }
}
