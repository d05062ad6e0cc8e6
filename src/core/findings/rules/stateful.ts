import { placeOf } from '../../config/place'
import { code } from '../../prose'
import { holdsData } from '../../providers'
import { groupBy } from '../../remember'
import type { FindingQueries, Instance } from '../../trace'
import { nameSome } from '../phrases'
import type { Draft, Rule } from '../rule'

const BACK_UP = 'Before you apply, make sure that the data is backed up or can be lost.'

/** One warning for each block among `lost` whose type holds data. */
function warnings(
  trace: FindingQueries,
  lost: readonly Instance[],
  wording: (names: string, type: string) => Pick<Draft, 'title' | 'message' | 'fix'>,
): Draft[] {
  const stateful = lost.filter(({ address }) => address.mode === 'managed' && holdsData(address.type))
  return [...groupBy(stateful, ({ address }) => address.block).values()].flatMap((instances) => {
    const [first] = instances
    if (!first) return []
    const config = trace.configOf(first)
    return {
      ...wording(nameSome(instances), code(first.address.type)),
      place: config && placeOf(config.block),
      warnsOf: instances,
    }
  })
}

export const replacesStateful: Rule = {
  id: 'replaces-stateful',
  find: (trace) =>
    warnings(
      trace,
      trace.told.filter(({ action, change }) => action === 'replace' && !change?.keepsOld),
      (names, type) => ({
        title: 'A replaced resource may hold data',
        message: `${trace.plan.prediction ? 'That would replace' : 'The plan replaces'} ${names}. The type ${type} suggests that it holds data, which a replacement does not carry over.`,
        fix: `${BACK_UP} \`prevent_destroy\` in its \`lifecycle\` block would stop a plan like this one.`,
      }),
    ),
}

export const destroysStateful: Rule = {
  id: 'destroys-stateful',
  find: (trace) =>
    warnings(
      trace,
      trace.told.filter(({ action }) => action === 'delete'),
      (names, type) => ({
        title: 'A destroyed resource may hold data',
        message: `${trace.plan.prediction ? 'That would destroy' : 'The plan destroys'} ${names}. The type ${type} suggests that it holds data, which goes with it.`,
        fix: `${BACK_UP} If only its address is meant to change, a \`moved\` block keeps it; to stop managing it, use a \`removed\` block with \`destroy = false\`.`,
      }),
    ),
}
