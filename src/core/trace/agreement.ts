import { argumentNames, deepOrigin, toPlanValue } from '../evaluate'
import { planChild } from '../plan/plan-value'
import { agreesWithPlan } from '../values'
import { isIgnored, withoutIgnored } from './blame/ignored'
import { holdsSet } from './worlds/argument-at'
import { routesOf } from './model/source-routes'
import { storesAsWritten } from '../providers'
import type { World } from './worlds/world'
import type { Instance } from './model/instance'

export interface Agreement {
  readonly address: string
  readonly attribute: string
  readonly verdict: 'agrees' | 'disagrees' | 'undecided'
  readonly reason: string
}

/** Holds the evaluator against each configured argument of one instance. */
export function agreementFor(world: World, instance: Instance): Agreement[] {
  const config = instance.planned === null ? undefined : world.evaluation.configOf(instance)
  const names = config ? argumentNames(config.body).filter((name) => !isIgnored(world, instance, [name])) : []
  return names.flatMap((attribute): Agreement[] => {
    const value = world.argument(instance, attribute)
    if (!value) return []
    const entry = { address: instance.address.text, attribute }
    const gaps = routesOf(deepOrigin(value)).flatMap(({ source }) =>
      source.role === 'opaque' ? [source.what] : [],
    )
    const agrees = agreesWithPlan(
      withoutIgnored(toPlanValue(value), config, [attribute]),
      withoutIgnored(planChild(instance.planned, attribute), config, [attribute]),
      storesAsWritten(instance.address.type) && !holdsSet(value),
    )
    if (agrees) return [{ ...entry, verdict: 'agrees', reason: '' }]
    if (gaps.length > 0)
      return [{ ...entry, verdict: 'undecided', reason: `cannot evaluate ${gaps.join(', ')}` }]
    return [{ ...entry, verdict: 'disagrees', reason: 'the evaluated value is not the planned one' }]
  })
}
