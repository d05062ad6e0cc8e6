import { expect, it } from 'vitest'
import { scoreAnalysis } from './score'

function verdictOf(trials, got, certainty = 'exact', others = []) {
  const joint = [{ address: 'victim', action: 'replace', reason: 'cannot_update' }, ...others]
  const analysis = {
    changes: ['victim', ...got].map((address) => ({ address })),
    rootSets: [got.map((_, index) => index + 1)],
    replacements: [{ change: 0, rootSet: 0, certainty, findings: [] }],
  }
  return scoreAnalysis({ existing: ['gone'], trials, joint, needless: [] }, analysis)[0].verdict
}

const guilty = (...roots) => ({ kind: 'literal', roots, replaces: ['victim'] })
const innocent = { kind: 'literal', roots: ['decoy'], replaces: [] }

it.each([
  [['a', 'b'], 'right'],
  [['a', 'b', 'c'], 'right'],
  [['a'], 'wrong-and-exact'],
  [['b', 'c'], 'wrong-and-exact'],
  [['a', 'b', 'decoy'], 'wrong-and-exact'],
])('calls %j %s', (got, verdict) => {
  expect(verdictOf([guilty('a'), guilty('b', 'c'), innocent], got)).toBe(verdict)
})

it('counts hedged errors, and replacements that no single edit causes, apart', () => {
  expect(verdictOf([guilty('a')], ['b'], 'inferred')).toBe('wrong-but-inferred')
  expect(verdictOf([innocent], ['decoy'])).toBe('joint-only')
})

it('expects a changed lookup only if the joint plan reads it', () => {
  const trials = [guilty('a'), { ...guilty('d'), kind: 'lookup' }]
  expect(verdictOf(trials, ['a'], 'exact', [{ address: 'd', action: 'read' }])).toBe('right')
  expect(verdictOf(trials, ['a'], 'exact', [{ address: 'd', action: 'looked-up' }])).toBe('wrong-and-exact')
})

it('accepts what a second edit adds to a new module instance, and nothing that it adds elsewhere', () => {
  const [first, second, elsewhere] = [
    'm["c"].terraform_data.r[0]',
    'm["c"].terraform_data.r[1]',
    'm["a"].terraform_data.r[1]',
  ]
  const trials = [{ ...guilty(first), kind: 'keys' }]
  const created = [first, second, elsewhere].map((address) => ({ address, action: 'create' }))
  expect(verdictOf(trials, [first, second], 'exact', created)).toBe('right')
  expect(verdictOf(trials, [first, elsewhere], 'exact', created)).toBe('wrong-and-exact')
})

it('expects a removed lookup, but not what would have been added to a removed module instance', () => {
  const keys = (root) => [guilty('a'), { ...guilty(root), kind: 'keys' }]
  expect(verdictOf(keys('gone'), ['a'])).toBe('wrong-and-exact')
  expect(verdictOf(keys('gone'), ['a', 'gone'])).toBe('right')
  expect(verdictOf(keys('never-made'), ['a'])).toBe('right')
})

it('takes a masked key for the one planned address that it can be', () => {
  const planned = (...keys) => keys.map((key) => ({ address: `r["${key}"]`, action: 'update' }))
  const verdictAmong = (others) => verdictOf([guilty('r["x"]')], ['r["(sensitive 1)"]'], 'exact', others)
  expect(verdictAmong(planned('x'))).toBe('right')
  expect(verdictAmong(planned('x', 'y'))).toBe('wrong-and-exact')
})
