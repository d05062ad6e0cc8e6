import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { childModule, instanceAddress, ROOT_MODULE } from './address'
import { AddressParser, parseInstanceAddress, parseModuleAddress } from './parse-address'

describe('parseInstanceAddress', () => {
  it('takes an address apart without splitting on the dots in its keys', () => {
    expect(parseInstanceAddress('module.a["x.y]"].module.b[2].data.local_file.c["d\\"e"]')).toMatchObject({
      module: {
        steps: [
          { name: 'a', key: 'x.y]' },
          { name: 'b', key: 2 },
        ],
        path: 'module.a.module.b',
      },
      mode: 'data',
      type: 'local_file',
      name: 'c',
      key: 'd"e',
      block: 'module.a.module.b.data.local_file.c',
    })
  })

  it.each([
    '',
    'a',
    'module.a',
    'module.a.b',
    'a.b.c',
    'a.b[',
    'a.b[x]',
    'a.b["x]',
    'a.b[0][1]',
    'a b.c',
    'a.b ',
  ])('refuses %j', (text) => expect(parseInstanceAddress(text)).toBeUndefined())

  it('reads back any key that is printed', () => {
    const piece = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('${', '$', '%{', '\\', '"', '\n'))
    const key = fc.oneof(
      fc.nat(),
      fc.array(piece).map((pieces) => pieces.join('')),
    )
    const property = fc.property(key, key, (moduleKey, ownKey) => {
      const address = instanceAddress(
        childModule(ROOT_MODULE, 'módulo', moduleKey),
        'managed',
        'a_b',
        'c-d',
        ownKey,
      )
      expect(parseInstanceAddress(address.text)).toEqual(address)
    })
    fc.assert(property, { seed: 1, numRuns: 300 })
  })
})

describe('module addresses', () => {
  it('are parsed alone', () => {
    expect(parseModuleAddress('module.a[0].module.b')?.path).toBe('module.a.module.b')
    expect(parseModuleAddress('module.a.b.c')).toBeUndefined()
  })

  it('are shared by the instances of one parser', () => {
    const addresses = new AddressParser()
    expect(addresses.instance('module.a["x"].b.c')!.module).toBe(
      addresses.instance('module.a["x"].d.e')!.module,
    )
  })
})
