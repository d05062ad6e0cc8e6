import { placeOf } from '../../config/place'
import { groupBy } from '../../remember'
import { nameSome } from '../phrases'
import type { Rule } from '../rule'

export const preventDestroy: Rule = {
  id: 'prevent-destroy',
  find: (trace) => {
    const destroyed = trace.told.filter(
      ({ action, change }) =>
        (action === 'replace' || action === 'delete') && !change?.deposedKey && !change?.keepsOld,
    )
    const guarded = groupBy(destroyed, (instance) => {
      const guard = trace.configOf(instance)?.preventDestroy
      // OpenTofu takes an expression, which may differ between module instances.
      const value = guard && trace.plannedValue(instance.address.module, guard.file, guard.expression)
      return value === true || value === 'true' ? guard : undefined
    })
    return [...guarded].flatMap(([guard, instances]) => {
      if (!guard) return []
      return [
        {
          title: 'prevent_destroy blocks this plan',
          message: `The plan would destroy ${nameSome(instances)}, and \`prevent_destroy\` forbids that, so it cannot be applied.`,
          fix: 'Remove the cause of the replacement. Lift `prevent_destroy` only if the object really may go.',
          place: placeOf(guard),
          warnsOf: instances,
        },
      ]
    })
  },
}
