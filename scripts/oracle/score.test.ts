import { expect, it } from 'vitest'
import { scoreAnalysis } from './score'

function verdictOf(trials, got, certainty = 'exact', others = []) {
  const joint = [{ address: 'victim', action: 'replace', reason: 'cannot_update' }, ...others]
  const analysis = {
    changes: ['victim', ...got].map((address) => ({ address })),
    rootSets: [got.map((_, index) => index + 1)],
    replacements: [{ change: 0, rootSet: 0, certainty }],
  }
  return scoreAnalysis({ trials, joint, needless: [] }, analysis)[0].verdict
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
