import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { parseExpression, parseFile, parseTemplate } from './parse'
import { referencesInBody } from './references'
import { HclSyntaxError } from './syntax-error'

/** The tree with every grouping made visible. */
function show(node) {
  const all = (nodes) => nodes.map(show).join(', ')
  const clause = () => `for ${node.keyName ?? '_'}, ${node.valueName} in ${show(node.collection)}`
  return {
    literal: () => JSON.stringify(node.value),
    variable: () => node.name,
    template: () => `T(${all(node.parts)})`,
    'template-for': () => `(${clause()}: ${show(node.body)})`,
    traversal: () => `<${show(node.source)}${node.steps.map(show).join('')}>`,
    attribute: () => `.${node.name}`,
    index: () => `[${show(node.key)}]`,
    splat: () => `*(${node.each.map(show).join('')})`,
    call: () => `${node.name}(${all(node.args)}${node.expandsLast ? '...' : ''})`,
    unary: () => `(${node.operator}${show(node.operand)})`,
    binary: () => `(${show(node.left)} ${node.operator} ${show(node.right)})`,
    conditional: () => `(${show(node.condition)} ? ${show(node.whenTrue)} : ${show(node.whenFalse)})`,
    tuple: () => `[${all(node.items)}]`,
    object: () => `{${node.entries.map(({ key, value }) => `${show(key)}: ${show(value)}`).join(', ')}}`,
    for: () =>
      `(${clause()}: ${all([node.key, node.value].filter(Boolean))}${node.groups ? '...' : ''}` +
      `${node.filter ? ` if ${show(node.filter)}` : ''})`,
  }[node.kind]()
}

function failureOf(parse) {
  try {
    parse()
  } catch (error) {
    if (error instanceof HclSyntaxError) return error
    throw error
  }
  return undefined
}

const native = (text) => parseFile({ path: 'main.tf', text })
const json = (text) => parseFile({ path: 'main.tf.json', text })

describe('expressions', () => {
  it.each([
    ['1 + 2 * 3 - 4', '((1 + (2 * 3)) - 4)'],
    ['a || b && c == d <= e', '(a || (b && (c == (d <= e))))'],
    ['(a + b) % c', '((a + b) % c)'],
    ['-a.b + !c', '((-<a.b>) + (!c))'],
    ['a-b - 1.5e2', '(a-b - 150)'],
    ['a ? b : c ? d : e', '(a ? b : (c ? d : e))'],
    ['a[*].b[0].c[*].d', '<a*(.b[0].c*(.d))>'],
    ['a.*.b.0[1].c', '<a*(.b[0])[1].c>'],
    ['a.0.1', '<a[0][1]>'],
    ['(a[*].b)[1]', '<<a*(.b)>[1]>'],
    ['provider::aws::arn_parse(a, [1]...)', 'provider::aws::arn_parse(a, [1]...)'],
    ['max(\n1, # one\n2, /* two */\n)', 'max(1, 2)'],
    ['{ a = 1, null : 2\n (b) = 3, "${c}" = 4 }', '{"a": 1, "null": 2, b: 3, c: 4}'],
    ['{\n a = 1 // one\n -1 = 2\n}', '{"a": 1, (-1): 2}'],
    ['{ for k, v in m :\n k => v.n... if v }', '(for k, v in m: k, <v.n>... if v)'],
    ['[format, for_each]', '[format, for_each]'],
    ['größe.名前', '<größe.名前>'],
    ['"${a}"', 'a'],
    ['" ${~a}"', 'T("", a)'],
    ['"a ${~ b ~} c"', 'T("a", b, "c")'],
    ['"$${a} %%{b} $ \\u00e9\\U0001F600\\n"', '"${a} %{b} $ é😀\\n"'],
    ['"%{ if a }${b}%{ endif }"', 'T((a ? T(b) : ""))'],
    [
      '"%{ for x in l }%{ if x }y%{ else }n%{ endif }%{ endfor }"',
      'T((for _, x in l: T((x ? T("y") : T("n")))))',
    ],
    ['<<E\n"\\n" # ${a}\nEE\nE', 'T("\\"\\\\n\\" # ", a, "\\nEE\\n")'],
    ['<<-E\r\n    a\r\n\r\n      b\r\n  E\r\n', '"a\\r\\n\\r\\n  b\\r\\n"'],
    ['<<-E\n  a\n${b}\nE\n', 'T("  a\\n", b, "\\n")'],
    ['<<E\n${a}E\nE\n', 'T(a, "E\\n")'],
  ])('%j', (text, tree) => expect(show(parseExpression(text))).toBe(tree))

  it('accepts every expression that Terraform was asked about', () => {
    const { cases } = JSON.parse(readFileSync('fixtures/hcl-expressions.json', 'utf8'))
    expect(cases.filter(({ expression }) => failureOf(() => parseExpression(expression)))).toEqual([])
  })

  it('reads a bare template without escapes', () => {
    expect(show(parseTemplate('"a"\\n${b}'))).toBe('T("\\"a\\"\\\\n", b)')
  })
})

describe('files', () => {
  const text = [
    '# note',
    'resource "a_b" c {',
    '  x = (1 +',
    '    var.y) * 2 # why',
    '  one { z = <<E',
    'text',
    'E',
    '  }',
    '  empty {}',
    '}',
  ]

  it.each([
    ['plain', text.join('\n')],
    ['with a byte order mark and CRLF', `\ufeff${text.join('\r\n')}\r\n`],
  ])('gives positions when saved %s', (_, source) => {
    const [block] = native(source).blocks
    const x = block.body.attributes.get('x')
    expect(block).toMatchObject({ type: 'resource', labels: ['a_b', 'c'], line: 2 })
    expect(source.slice(x.start, x.end)).toMatch(/^x = \(1 \+\s+var\.y\) \* 2$/)
    expect(source[x.expression.start]).toBe('(')
    expect(x.expression.left.right.line).toBe(4)
    expect(block.body.blocks.map(({ type, line }) => [type, line])).toEqual([
      ['one', 5],
      ['empty', 9],
    ])
  })

  it.each([
    ['a = 1\nb = "hunter2', 'Line 2: a string is not closed.'],
    ['a = <<hunter2\nx\n', 'Line 1: a heredoc is not closed.'],
    ['hunter2 = 1\nhunter2 = 2', 'Line 2: an argument is set twice.'],
    ['a = 1 hunter2', 'Line 1: a new line is expected.'],
    ['\nb {\n a = 1\n', 'Line 2: a block is not closed.'],
    ['a = "\\hunter2"', 'Line 1: a string has an invalid escape.'],
    ['a = "\\U00110000"', 'Line 1: a string has an invalid escape.'],
    ['a = "%{ if b }"', 'Line 1: a template directive has no endif.'],
    ['a = "%{ endfor }"', 'Line 1: a template has a stray endfor.'],
    ['a = 1 +\n2', 'Line 1: an expression is expected.'],
    ['/* hunter2', 'Line 1: a comment is not closed.'],
  ])('refuses %j without quoting it', (source, message) => {
    expect(failureOf(() => native(source))?.message).toBe(message)
  })

  it.each([
    ['brackets', (n) => `a = ${'[('.repeat(n)}1${')]'.repeat(n)}`],
    ['an operator chain', (n) => `a = 1${' + 1'.repeat(n)}`],
    ['chains inside chains', (n) => `a = ${'('.repeat(n)}1${`${' + 1'.repeat(n < 99 ? 1 : 99)})`.repeat(n)}`],
    ['negations', (n) => `a = ${'!'.repeat(n)}b`],
    ['conditionals', (n) => `a = ${'b ? c : '.repeat(n)}d`],
    ['splats', (n) => `a = b${'[*]'.repeat(n)}`],
    ['strings', (n) => `a = ${'"x${'.repeat(n)}1${'}"'.repeat(n)}`],
    ['directives', (n) => `a = "${'%{if b}'.repeat(n)}${'%{endif}'.repeat(n)}"`],
    ['blocks', (n) => `${'b {\n'.repeat(n)}${'}\n'.repeat(n)}`],
  ])('limits the depth of %s', (_, source) => {
    expect(failureOf(() => native(source(60)))).toBeUndefined()
    expect(failureOf(() => native(source(5000)))?.problem).toBe('the nesting is deeper than 256 levels')
  })

  it('counts the depth that short chains add up to, and not the length of a list', () => {
    const chains = `a = ${'('.repeat(20)}1${`${' + 1'.repeat(20)})`.repeat(20)}`
    expect(failureOf(() => native(chains))?.problem).toMatch(/nesting/)
    expect(failureOf(() => native(`a = [${'1 + 1, '.repeat(5000)}]`))).toBeUndefined()
  })
})

describe('JSON syntax', () => {
  const text = `{
  "//": "generated",
  "variable": { "v": { "type": "list(string)", "default": ["\${as is}"] } },
  "resource": { "a_b": [{
    "c": {
      "//": { "made by": "a tool" },
      "name": "\\"\\u00e9-\${var.v[\\"k\\"]}",
      "tags": { "\${local.k}": -1.5 },
      "depends_on": ["module.m"],
      "lifecycle": { "ignore_changes": ["tags[\\"a\\"]"] },
      "provisioner": [{ "local-exec": { "command": "x" } }],
      "outer": { "dynamic": { "rule": { "for_each": "\${var.v}", "content": { "n": "\${rule.key}" } } } }
    } }] }
}`
  const [variable, resource] = json(text).blocks
  const shown = ({ body }) =>
    Object.fromEntries([...body.attributes].map(([k, v]) => [k, show(v.expression)]))

  it('reads each string as Terraform does', () => {
    expect(shown(variable)).toEqual({ type: 'list(string)', default: '["${as is}"]' })
    expect(shown(resource)).toEqual({
      name: 'T("\\"é-", <var.v["k"]>)',
      tags: '{<local.k>: -1.5}',
      depends_on: '[<module.m>]',
    })
    expect(shown(resource.body.blocks[0])).toEqual({ ignore_changes: '[<tags["a"]>]' })
  })

  it('finds the blocks that need no schema', () => {
    const outline = ({ type, labels, body }) => [type, ...labels, ...body.blocks.map(outline)]
    expect(outline(resource).slice(3)).toEqual([
      ['lifecycle'],
      ['provisioner', 'local-exec'],
      ['outer', ['dynamic', 'rule', ['content']]],
    ])
  })

  it('places a reference in the file, past escapes', () => {
    const { start, end, line } = resource.body.attributes.get('name').expression.parts[1]
    expect([text.slice(start, end), line, resource.line]).toEqual(['var.v[\\"k\\"]', 7, 5])
  })

  it.each([
    ['{\n"locals": 1 }', 'Line 2: a JSON object is expected.'],
    ['{ "locals": {\n\n"a": "${hunter2" } }', 'Line 3: "}" is expected.'],
    ['{ "a": hunter2 }', 'Line 1: a JSON value is expected.'],
    ['['.repeat(5000), 'Line 1: the nesting is deeper than 256 levels.'],
  ])('refuses bad file %#', (source, message) => {
    expect(failureOf(() => json(source))?.message).toBe(message)
  })
})

it('either parses damaged source or names a line of it', () => {
  const paths = ['seed-nested-dynamic-blocks/after/main.tf', 'json-syntax/after/main.tf.json']
  const files = paths.map((path) => ({ path, text: readFileSync(`fixtures/cases/${path}`, 'utf8') }))
  const noise = fc.constantFrom(
    ...'"{}[]()\\\n.,=*:?#~'.split(''),
    '',
    '${',
    '%{',
    '<<E\n',
    '/*',
    ' for ',
    '\ud800',
  )
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(20), noise), { minLength: 1, maxLength: 4 })
  const property = fc.property(fc.constantFrom(...files), damage, ({ path, text }, cuts) => {
    for (const [place, length, inserted] of cuts) {
      const at = place % text.length
      text = text.slice(0, at) + inserted + text.slice(at + length)
    }
    const failure = failureOf(() => referencesInBody(parseFile({ path, text })))
    expect(failure?.line ?? 1).toBeLessThanOrEqual(text.split('\n').length)
  })
  fc.assert(property, { seed: 1, numRuns: 3000 })
})
