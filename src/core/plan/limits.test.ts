import { describe, expect, it } from 'vitest'
import { resourceChange, savedPlan, zipOf } from '../../testing/made-up-plans'
import { readOnePlan } from '../../testing/recorded-plans'
import { checkFileSize, MAX_COUNTS, MAX_FILE_BYTES, MAX_NESTING } from './limits'

/** A zip whose directory claims these sizes, whatever its members hold. */
function zipClaiming(sizes, content = 'x') {
  const zip = zipOf(Object.fromEntries(sizes.map((_, index) => [index ? `m${index}` : 'tfplan', content])))
  const UNPACKED_SIZE_OFFSET = 24
  let entry = -1
  for (const size of sizes)
    zip.writeUInt32LE(size, (entry = zip.indexOf('PK\x01\x02', entry + 1)) + UNPACKED_SIZE_OFFSET)
  return zip
}

const inChange = (bytes) => savedPlan([resourceChange('a.b', 1, [bytes])])
const inText = (body) => `# a.b will be created\n+ resource "a" "b" {\n+ c = ${body}`

const NESTED = {
  'a saved plan': (depth) => inChange(Buffer.concat([Buffer.alloc(depth, 0x91), Buffer.of(0)])),
  JSON: (depth) =>
    `{"resource_changes":[{"address":"a.b","change":{"after":${'['.repeat(depth)}${']'.repeat(depth)}}}]}`,
  text: (depth) => inText('[\n'.repeat(depth)),
  'text on one line': (depth) => inText(`${'jsonencode('.repeat(depth)}1`),
}

describe('limits', () => {
  it('refuse a file by its size alone', () => {
    expect(() => checkFileSize(MAX_FILE_BYTES)).not.toThrow()
    expect(() => checkFileSize(2e9)).toThrow('This file is 2000 MB, and the limit is 500 MB.')
  })

  it('refuse a zip by the sizes that it claims', () => {
    expect(() => readOnePlan(zipClaiming([4e9]))).toThrow('A part of this saved plan unpacks to 4000 MB')
    expect(() => readOnePlan(zipClaiming([4e8, 4e8, 4e8, 4e8]))).toThrow('This saved plan unpacks to 1600 MB')
  })

  it('stop a member that unpacks to more than it claims', () => {
    expect(() => readOnePlan(zipClaiming([100], 'x'.repeat(1e6)))).toThrow('does not unpack')
  })

  it.each(Object.entries(NESTED))('refuse deep nesting in %s', (_, nested) => {
    expect(readOnePlan(nested(MAX_NESTING - 10)).changes[0].after).not.toBeNull()
    expect(() => readOnePlan(nested(100_000)).changes[0].after).toThrow('more than 256 levels deep')
  })

  it('refuse deep nesting in a state', () => {
    const { refreshedState } = readOnePlan(savedPlan([], { tfstate: `{"resources":${'['.repeat(100_000)}` }))
    expect(() => refreshedState.dataInstances()).toThrow('more than 256 levels deep')
  })

  it.each([
    ['lines', () => 'x\n'.repeat(MAX_COUNTS.lines + 1)],
    ['values', () => inChange(Buffer.from('ddffffffff', 'hex'))],
    ['entries', () => zipOf({ tfplan: Buffer.alloc(2 * MAX_COUNTS.entries + 4, 8) })],
  ])('refuse too many %s', (things, content) => {
    expect(() => readOnePlan(content()).changes[0].after).toThrow(`${things}, which is the limit`)
  })
})
