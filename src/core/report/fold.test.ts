import { expect, it } from 'vitest'
import { list } from './document'
import { foldedItems, foldInstances } from './fold'

const entries = (addresses) => addresses.map((address) => ({ address }))
const patterns = (addresses) =>
  foldInstances(entries(addresses)).map(({ pattern, count }) => `${pattern} ${count}`)
const many = (count, address) => Array.from({ length: count }, (_, index) => address(index))

it('names a few keys, whatever they hold, and keeps those that are shared', () => {
  expect(
    patterns(['module.a["x"].b.c[0]', 'b.d', 'module.a["x"].b.c[1]', 'e.f["]"]', 'e.f["\\"."]']),
  ).toEqual(['module.a["x"].b.c[0, 1] 2', 'b.d 1', 'e.f["]", "\\"."] 2'])
})

it('names no keys when they are many, or differ in two places', () => {
  expect(patterns(many(4, (key) => `b.c[${key}]`))).toEqual(['b.c[*] 4'])
  expect(patterns(many(2, (key) => `module.a[${key}].b.c[${key}]`))).toEqual(['module.a[*].b.c[*] 2'])
})

it('folds across modules only when the list would be long', () => {
  expect(patterns(many(2, (name) => `module.m${name}.module.db.b.c`))).toHaveLength(2)
  expect(patterns(many(30, (name) => `module.m${name}.module.db.b.c`))).toEqual(['module.*.module.db.b.c 30'])
})

it('counts the instances, not the lines, that a list leaves out', () => {
  const items = foldedItems(
    entries(['a.a', 'a.b', ...many(5, (key) => `b.c[${key}]`)]),
    () => '+',
    () => '',
  )
  expect(list(items, 1).items.at(-1)).toEqual({ text: 'and 6 more' })
  expect(list(items, 2).items).toEqual(items)
})
