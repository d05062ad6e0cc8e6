import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { membersOf, zipOf } from '../../testing/made-up-plans'
import { shapePath, versionPath } from '../../testing/recorded-plans'
import { InputError } from '../input-error'
import { readPlans } from './read-plans'

const RUNS = { seed: 1, numRuns: 150 }
const SYNTAX = [
  '{',
  '}',
  '[',
  ']',
  '"',
  '\\',
  '\n',
  ',',
  ':',
  '(',
  ')',
  ' -> ',
  '<<-EOT\n',
  'jsonencode(',
  '# ',
  'null',
  '\0',
]

/** Overwrites, cuts or inserts at a few places, and sometimes drops the end. */
const damage = fc
  .tuple(
    fc.array(
      fc.record({
        at: fc.noBias(fc.nat()),
        cut: fc.oneof(fc.nat(2), fc.nat(300)),
        put: fc.oneof(fc.uint8Array({ maxLength: 3 }), fc.constantFrom(...SYNTAX)),
        inPlace: fc.boolean(),
      }),
      { minLength: 1, maxLength: 4 },
    ),
    fc.option(fc.noBias(fc.nat()), { freq: 2 }),
  )
  .map(([edits, end]) => (original) => {
    let bytes = original
    for (const { at, cut, put, inPlace } of edits) {
      const start = at % (bytes.length + 1)
      bytes = Buffer.concat([
        bytes.subarray(0, start),
        Buffer.from(put),
        bytes.subarray(start + (inPlace ? put.length : cut)),
      ])
    }
    return end === null ? bytes : bytes.subarray(0, end % (bytes.length + 1))
  })

/** Reads all that is lazy too. Any error but InputError is thrown on. */
function outcomeOf(bytes) {
  try {
    for (const plan of readPlans(bytes)) {
      const states = [plan.refreshedState, plan.previousState].flatMap((state) =>
        state ? [...state.dataInstances(), ...state.sensitiveInstances()] : [],
      )
      JSON.stringify([plan.changes, plan.drift, states])
    }
    return 'read'
  } catch (error) {
    if (error instanceof InputError) return 'refused'
    throw error
  }
}

const survives = (input) =>
  fc.assert(
    fc.property(input, (bytes) => ['read', 'refused'].includes(outcomeOf(bytes))),
    RUNS,
  )

describe('damaged input is read or refused, and never crashes', () => {
  it.each([
    ...['tfplan', 'json', 'jsonl', 'txt'].map((extension) => [
      extension,
      shapePath(`terraform/plan.${extension}`),
    ]),
    ['0.11 text', versionPath('terraform-0.11.14', 'plan.txt')],
    ['errored text', versionPath('terraform-1.15.5-errored', 'plan.txt')],
    ['graph', versionPath('terraform-1.15.5', 'graph-plan.dot')],
    ['encrypted', versionPath('tofu-1.11.5-encrypted')],
  ])('%s', (_, path) => {
    const original = readFileSync(path)
    expect(() => survives(damage.map((apply) => apply(original)))).not.toThrow()
  })

  // Damage to the zip itself stops at its checksum, and never reaches what is inside.
  it.each(['tfplan', 'tfstate-prev', 'tfconfig/modules.json'])('%s inside a sound zip', (name) => {
    const { tfplan, [name]: member } = membersOf(readFileSync(shapePath('terraform/plan.tfplan')))
    expect(() => survives(damage.map((apply) => zipOf({ tfplan, [name]: apply(member) })))).not.toThrow()
  })

  it.each(['plan.json', 'plan.jsonl'])('%s with parts of the wrong type', (file) => {
    const lines = readFileSync(versionPath('terraform-1.15.5', file), 'utf8').trim().split('\n')
    const retyped = fc
      .tuple(fc.integer({ min: 5, max: 200 }), fc.jsonValue({ maxDepth: 2 }))
      .map(([every, other]) => {
        let seen = 0
        const retype = (_, value) => (++seen % every === 0 ? other : value)
        return Buffer.from(lines.map((line) => JSON.stringify(JSON.parse(line, retype))).join('\n'))
      })
    expect(() => survives(retyped)).not.toThrow()
  })
})
