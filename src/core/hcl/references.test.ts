import { expect, it } from 'vitest'
import { parseExpression, parseFile } from './parse'
import { referencesIn, referencesInBody } from './references'

const written = (text, references) => references.map(({ span }) => text.slice(span.start, span.end))

it.each([
  ['a.b[local.i].c', ['a.b[local.i].c', 'local.i']],
  ['a.b[*].c[var.k]', ['a.b[*].c[var.k]', 'var.k']],
  ['true ? f(a.b).c : -d', ['a.b', 'd']],
  ['{ a = var.x, (b) = 1 }', ['var.x', 'b']],
  ['[for k, x in x.all : x[var.i] if k != y]', ['x.all', 'var.i', 'y']],
  ['"%{ for x in var.l }${x}${var.s}%{ endfor }${x}"', ['var.l', 'var.s', 'x']],
])('finds what %s refers to', (text, expected) => {
  expect(written(text, referencesIn(parseExpression(text)))).toEqual(expected)
})

it('leaves out the iterators of dynamic blocks, but only inside them', () => {
  const text = `
    dynamic "rule" {
      for_each = rule.outside
      content {
        a = rule.value[var.k]
        dynamic "port" {
          for_each = rule.value.ports
          iterator = p
          content { n = [p.value, port.other] }
        }
      }
    }
    last { b = p.free }`
  const file = { path: 'main.tf', text }
  const references = referencesInBody(parseFile(file))
  expect(written(text, references)).toEqual(['rule.outside', 'var.k', 'port.other', 'p.free'])
  expect(references[1]).toMatchObject({ root: 'var', steps: [{ name: 'k' }], span: { line: 5 }, file })
})
