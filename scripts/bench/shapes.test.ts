import { expect, test } from 'vitest'
import { analyse } from '../../src/core/analysis/analyse'
import { readOnePlan } from '../../src/testing/recorded-plans'
import { chain, diamonds, largeAttribute, manyWaits, wideForEach } from './shapes'

test.each([chain(2000), diamonds(30), largeAttribute(1), wideForEach(500), manyWaits(100)])(
  '$name is traced exactly, in a graph no larger than the plan',
  ({ plan, replacements, roots }) => {
    const saved = readOnePlan(plan())
    const analysis = analyse(saved)
    expect(analysis.replacements.filter(({ certainty }) => certainty === 'exact')).toHaveLength(replacements)
    expect(
      analysis.replacements.reduce((sum, { rootSet }) => sum + analysis.rootSets[rootSet].length, 0),
    ).toBe(roots)
    expect(analysis.links.length).toBeLessThan(2 * saved.changes.length)
  },
)
