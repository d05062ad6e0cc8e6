import type { Block, Item, Paragraph, Section } from './document'
import { printable, spansOf } from '../prose'

const TOP_LEVEL = 3

// A backslash does not stop a forge from making a mention, a reference, a link or an emoji of these. Code does.
const LIVE_WORD = /@|#\d|\bGH-\d|:\/\/|www\.|:[\w+-]+:/i

export function writeMarkdown(blocks: readonly Block[], level = TOP_LEVEL): string {
  return blocks.map((block) => writeBlock(block, level)).join('\n\n')
}

function writeBlock(block: Block, level: number): string {
  switch (block.kind) {
    case 'paragraph':
      return writeParagraph(block)
    case 'list':
      return block.items
        .map((item, index) => writeItem(item, block.numbered ? `${index + 1}. ` : '- '))
        .join('\n')
    case 'listing': {
      const fence = fenceFor(block.text, 3)
      return `${fence}${block.language}\n${printable(block.text).replace(/\n$/, '')}\n${fence}`
    }
    case 'section':
      return writeSection(block, level)
  }
}

function writeParagraph({ text, tone }: Paragraph): string {
  const line = inline(text)
  if (tone === 'strong') return `**${line}**`
  if (tone === 'warning') return `> [!WARNING]\n> ${line}`
  return tone === 'error' ? `> [!CAUTION]\n> ${line}` : line
}

function writeItem({ symbol, subject, text, notes = [] }: Item, marker: string): string {
  const parts = [subject && codeSpan(symbol ? `${symbol} ${subject}` : subject), text && inline(text)]
  return marker + [parts.filter(Boolean).join(' '), ...notes.map(codeSpan)].join('<br>')
}

function writeSection({ title, blocks, folded }: Section, level: number): string {
  const body = writeMarkdown(blocks, level + 1)
  if (!folded) return `${'#'.repeat(level)} ${inline(title)}\n\n${body}`
  // Markdown is not read inside <summary>.
  const summary = liveSpansOf(title).map(({ text, isCode }) => {
    const escaped = text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`)
    return isCode ? `<code>${escaped}</code>` : escaped
  })
  return `<details><summary>${summary.join('')}</summary>\n\n${body}\n\n</details>`
}

function inline(prose: string): string {
  return liveSpansOf(prose)
    .map(({ text, isCode }) => (isCode ? codeSpan(text) : text.replace(/[\\`*_[\]<>&|~$#!%]/g, '\\$&')))
    .join('')
    .replace(/^[-+=/]/, '\\$&')
    .replace(/^(\d+)([.)]) /, '$1\\$2 ')
}

/** The spans of one line, with every word that a forge would act on turned into code. */
function liveSpansOf(prose: string): { text: string; isCode: boolean }[] {
  const spans: { text: string; isCode: boolean }[] = []
  for (const span of spansOf(oneLine(prose).trim())) {
    for (const text of span.isCode ? [span.text] : span.text.split(/( +)/).filter(Boolean)) {
      const isCode = span.isCode || LIVE_WORD.test(text)
      const last = spans.at(-1)
      // Two code spans side by side would read as one longer fence.
      if (last?.isCode === isCode) last.text += text
      else spans.push({ text, isCode })
    }
  }
  return spans
}

function codeSpan(text: string): string {
  const fence = fenceFor(text, 1)
  const padding = fence.length > 1 ? ' ' : ''
  return fence + padding + oneLine(text) + padding + fence
}

function fenceFor(text: string, shortest: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0)
  return '`'.repeat(Math.max(shortest, longest + 1))
}

function oneLine(text: string): string {
  return printable(text).replace(/[\n\t]+/g, ' ')
}
