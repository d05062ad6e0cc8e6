import type { AttributePath } from '../../address/attribute-path'
import { placeOfArgument } from '../../config/place'
import { holdsUnknown, planChild } from '../../plan/plan-value'
import { forcesReplacement, mayForceOnceKnown } from '../../providers'
import { groupBy } from '../../remember'
import { differingParts, keysOfBoth } from '../../values'
import { subjectOf } from '../diagnosed'
import type { Rule } from '../rule'

export const unknownHidesReplacement: Rule = {
  id: 'unknown-hides-replacement',
  find(trace) {
    const hidden = trace.told.flatMap((instance) => {
      if (instance.action !== 'update' || instance.change?.predicted) return []
      const { planned, refreshed, address } = instance
      const body = trace.configOf(instance)?.body
      // Where the narrowest text is a block, the unknown is one that the provider computes.
      const isWritten = (path: AttributePath): boolean => {
        const span = body && placeOfArgument(body, path)?.span
        return span !== undefined && !('body' in span)
      }
      return keysOfBoth(planned, undefined)
        .filter((name) => holdsUnknown(planChild(planned, name)))
        .flatMap((name) => differingParts(address.type, refreshed, planned, [name]))
        .filter(({ path, after }) => holdsUnknown(after) && isWritten(path))
        .filter(
          ({ path }) =>
            mayForceOnceKnown(address.type, String(path[0]), planned) ||
            forcesReplacement(address.type, path),
        )
        .map(({ path }) => ({ instance, path }))
    })
    return [
      ...groupBy(hidden, ({ instance, path }) => `${instance.address.block} ${path[0]}`).values(),
    ].flatMap((some) => {
      const [first] = some
      const body = first && trace.configOf(first.instance)?.body
      if (!first || !body) return []
      return {
        title: 'An unknown may hide a replacement',
        message: `${subjectOf(some)} is unknown, and is planned as an update. The provider can only tell from its value whether it forces a replacement. If it does, the apply stops there with "Provider produced inconsistent final plan", and the next plan shows the replacement.`,
        fix: 'Make the value known at plan time, or first apply what it waits for with `-target`, and plan again.',
        place: placeOfArgument(body, first.path),
        warnsOf: some.map(({ instance }) => instance),
      }
    })
  },
}
