import stripAnsi from 'strip-ansi'
import { expect, it } from 'vitest'
import { list, paragraph, section } from './document'
import { writeTerminal } from './write-terminal'

const CHAIN = section('Why', [
  {
    kind: 'list',
    numbered: true,
    items: [{ text: 'The lookup `data.a.b` has to wait until apply.', notes: ['main.tf:3'] }],
  },
])

it('wraps to the terminal under a hanging indent, and not at all for a pipe', () => {
  expect(writeTerminal([CHAIN], { width: 36, colour: false })).toBe(
    'Why\n  1. The lookup `data.a.b` has to\n     wait until apply.\n     main.tf:3\n',
  )
  expect(writeTerminal([CHAIN], { colour: false })).toContain(
    '  1. The lookup `data.a.b` has to wait until apply.\n',
  )
})

it('marks code by colour where there is colour', () => {
  const text = writeTerminal([CHAIN], { colour: true })
  expect(text).toContain('\x1b[36mdata.a.b\x1b[39m')
  expect(stripAnsi(text)).toContain('The lookup data.a.b has')
})

it('writes out control characters wherever they are', () => {
  const text = 'a\x1b]0;title\x07\r\x9b2J\u202eb'
  const blocks = [
    section(text, [
      paragraph(text),
      list([{ subject: text, text, notes: [text] }]),
      { kind: 'listing', language: 'diff', text },
    ]),
  ]
  const written = writeTerminal(blocks, { colour: false })
  expect(written.split(String.raw`a\u001b]0;title\u0007\u000d\u009b2J\u202eb`)).toHaveLength(7)
})
