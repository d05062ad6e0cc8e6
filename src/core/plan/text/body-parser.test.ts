import { describe, expect, it } from 'vitest'
import { readOnePlan, readShape } from '../../../testing/recorded-plans'
import { formatPath } from '../../address/attribute-path'
import { UNKNOWN } from '../plan-value'
import { SENSITIVE_PLACEHOLDER } from './value-diff'

const replaced = (body) =>
  readOnePlan(`  # a.b must be replaced\n-/+ resource "a" "b" {\n${body}\n    }\n`).changes[0]

describe('the values in plan text', () => {
  const { before, after, sensitivePaths } = readShape('terraform/plan.txt').changes.find(
    ({ address }) => address.name === 'values',
  )

  it.each([
    ['emptied', ['a'], []],
    ['json', { list: ['a', 'b'], nested: { id: 'old' } }, { list: ['a', 'c'], nested: { id: 'new' } }],
    ['json_gone', ['a'], undefined],
    ['json_lost', { id: 'old' }, UNKNOWN],
    ['json_new', undefined, {}],
    ['list', ['d', 'e', 'f'], ['d', 'x', UNKNOWN, 'f']],
    ['lost', ['a', 'b'], UNKNOWN],
    ['nulled', 'a', null],
    ['numbers', [1.5, -3, 70000, 5000000000], [2.5, -300, 70001, 5000000001]],
    ['retyped', ['a'], { a: 'a' }],
    ['script', '#!/bin/sh\n  indented\n- dash\n}\nold', '#!/bin/sh\n  indented\n- dash\n}\nnew'],
    ['script_2', 'first\n+ plus\n  # a.b must be replaced', UNKNOWN],
    ['secret', SENSITIVE_PLACEHOLDER, SENSITIVE_PLACEHOLDER],
    ['to_list', 'a', ['a']],
    ['to_script', 'one line', 'two\nlines'],
    ['typed', { value: 'x' }, { value: 'y' }],
  ])('%s', (key, old, next) => expect([before.input[key], after.input[key]]).toEqual([old, next]))

  it('keeps keys and strings that look like syntax', () => {
    expect(Object.entries(after.input.awkward)).toEqual([
      ['__proto__', 'b'],
      ['a = b', 'y -> z'],
      ['quote"d', '(known after apply)'],
      ['名前', 'è\t'],
    ])
  })

  it('marks what is withheld', () => {
    expect(sensitivePaths).toEqual([['input', 'secret']])
    const block = '~ auth {\n# At least one attribute in this block is (or was) sensitive,\n}'
    expect(replaced(block).sensitivePaths).toEqual([['auth', 0]])
  })

  it('reads blocks as a list, which an unknown block makes unknown', () => {
    expect(replaced('~ subject (known after apply)\n- subject {\n- name = "x" -> null\n}')).toMatchObject({
      before: { subject: [{ name: 'x' }] },
      after: { subject: UNKNOWN },
    })
  })

  it('reads on past what people blank out or fold', () => {
    const { before: old, after: next } = replaced(
      '~ id = xxxx -> (known after apply)\n...\n~ tags = { ... }\n~ n = *** -> 2',
    )
    expect([old, next]).toEqual([
      { id: 'xxxx', tags: {}, n: '***' },
      { id: UNKNOWN, tags: {}, n: 2 },
    ])
  })

  it('reads a value of several megabytes', () => {
    expect(replaced(`~ a = "${'x\\n'.repeat(2_000_000)}" -> "y" # forces replacement`).before.a).toHaveLength(
      4_000_000,
    )
  })
})

describe('"# forces replacement"', () => {
  it.each([
    ['~ a = "x" -> (known after apply) # forces replacement', 'a'],
    ['~ a = "x" # forces replacement -> (known after apply) # forces replacement', 'a'],
    ['- a = "x" -> null # forces replacement', 'a'],
    ['~ a = (sensitive value) # forces replacement', 'a'],
    ['~ a = { # forces replacement\n~ "k" = 1 -> 2\n}', 'a'],
    ['~ a = {\n~ "k.l" = 1 -> 2 # forces replacement\n}', 'a["k.l"]'],
    ['~ a = [\n- "x",\n] -> (known after apply) # forces replacement', 'a'],
    ['~ a = [\n"x",\n~ "y" -> "z", # forces replacement\n]', 'a[1]'],
    ['~ a = [\n# (2 unchanged elements hidden)\n~ "y" -> "z", # forces replacement\n]', 'a'],
    ['~ a = jsonencode(\n~ {\n~ k = 1 -> 2\n} # forces replacement\n)', 'a'],
    ['~ a = jsonencode( # whitespace changes force replacement\n{}\n)', 'a'],
    ['~ a = <<~EOT # forces replacement\n- x\nEOT', 'a'],
    ['~ a {\n~ k = 1 -> 2 # forces replacement\n}', 'a[0].k'],
    ['- a { # forces replacement\n}\n+ a { # forces replacement\n}', 'a'],
    ['~ a (known after apply) # forces replacement', 'a'],
    ['~ a = "# forces replacement" -> "x"', ''],
  ])('in %j is on %j', (body, path) => expect(replaced(body).replacePaths.map(formatPath).join()).toBe(path))
})
