import { encode, ExtData } from '@msgpack/msgpack'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { UNKNOWN } from '../plan-value'
import { decodeAttribute, decodeValue } from './cty-msgpack'

const roundTrip = (value) => decodeValue(Buffer.from(encode(value, { useBigInt64: true })))

describe('decodeValue', () => {
  it('reads what a general encoder writes', () => {
    const property = fc.property(fc.jsonValue(), (value) => {
      expect(JSON.stringify(roundTrip(value))).toBe(JSON.stringify(value))
    })
    fc.assert(property, { seed: 1, numRuns: 300 })
  })

  it('reads every width of length and of integer', () => {
    const keys = (count) =>
      Object.fromEntries(Array.from({ length: count }, (_, index) => [`k${index}`, index]))
    const values = [
      ...[31, 255, 65_535, 65_536].flatMap((size) => ['x'.repeat(size), Array(size).fill(null), keys(size)]),
      ...[7, 8, 15, 16, 31, 32, 52].flatMap((bits) => [2 ** bits, -(2 ** bits), -(2 ** bits) - 1]),
    ]
    expect(JSON.stringify(roundTrip(values))).toBe(JSON.stringify(values))
  })

  it('tells a member from that of the object before, however alike they start', () => {
    const alike = fc.oneof(
      fc.constantFrom('a', 'ab', 1, null),
      fc.array(fc.constantFrom('a', 'b'), { maxLength: 2 }),
    )
    const objects = fc.array(fc.record({ tags: fc.oneof(alike, fc.record({ tags: alike })), name: alike }))
    fc.assert(
      fc.property(objects, (value) => {
        expect(JSON.stringify(roundTrip(value))).toBe(JSON.stringify(value))
      }),
      { seed: 1, numRuns: 200 },
    )
    const [first, second] = roundTrip([{ tags: { a: 1 } }, { tags: { a: 1 } }])
    expect(second.tags).toBe(first.tags)
  })

  it('keeps every digit of an integer that a double cannot hold', () => {
    expect(roundTrip([2n ** 63n + 1n, -(2n ** 62n) - 1n, 5n])).toEqual([
      '9223372036854775809',
      '-4611686018427387905',
      5,
    ])
  })

  it('takes any extension for an unknown, refined or not', () => {
    const unknowns = [1, 3, 16, 300].map((size) => new ExtData(12, new Uint8Array(size)))
    expect(roundTrip([...unknowns, 'next'])).toEqual([UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, 'next'])
  })

  it('unwraps a dynamically typed value, and no other pair', () => {
    expect(roundTrip({ a: [Buffer.from('"string"'), 'x'], b: ['string', 'x'] })).toEqual({
      a: 'x',
      b: ['string', 'x'],
    })
  })

  it('keeps a key named __proto__', () => {
    expect(Object.entries(roundTrip(JSON.parse('{"__proto__":{"a":1}}')))).toEqual([['__proto__', { a: 1 }]])
  })
})

describe('decodeAttribute', () => {
  const attribute = (name, value) => decodeAttribute(name, Buffer.from(encode(value, { useBigInt64: true })))

  it('gives what decoding the whole object gives, whatever stands before it', () => {
    const unknown = fc.constantFrom(1, 3, 300).map((size) => new ExtData(12, new Uint8Array(size)))
    const typed = fc.jsonValue().map((value) => [Buffer.from('"string"'), value])
    const part = fc.oneof(fc.jsonValue(), unknown, typed, fc.bigInt({ min: 0n, max: 2n ** 63n }))
    const property = fc.property(
      fc.dictionary(fc.string({ maxLength: 40 }), part, { maxKeys: 20, size: 'max' }),
      (object) => {
        for (const [name, value] of Object.entries(roundTrip(object)))
          expect(attribute(name, object)).toEqual(value)
        expect(attribute('x'.repeat(41), object)).toBeUndefined()
      },
    )
    fc.assert(property, { seed: 1, numRuns: 60 })
  })

  it('passes over long strings, lists and maps', () => {
    const size = 65_536
    const map = Object.fromEntries(Array.from({ length: size }, (_, index) => [`k${index}`, index]))
    expect(attribute('last', { text: 'x'.repeat(size), list: Array(size).fill(1.5), map, last: 7 })).toBe(7)
  })

  it('looks inside a dynamically typed object, and finds nothing in null', () => {
    expect(attribute('a', [Buffer.from('"object"'), { a: 1 }])).toBe(1)
    expect(attribute('a', null)).toBeUndefined()
  })
})
