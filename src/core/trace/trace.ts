import type { ModuleConfig } from '../config/module-config'
import type { Plan, TerraformGraph } from '../plan/plan'
import { Leaves } from './arguments/leaves'
import { FactFinder } from './facts/fact-finder'
import { FactGraph, type SettledFact } from './facts/fact-graph'
import { Forecast } from './forecast/forecast'
import type { Hazards } from './forecast/hazard'
import type { Instance } from './model/instance'
import { PlanIndex } from './model/plan-index'
import { ReferenceGraph } from './waits/reference-graph'
import { WaitSets } from './waits/wait-sets'
import { evaluationOf } from './worlds/working-folder'
import { Worlds } from './worlds/worlds'

export interface TracedReplacement {
  readonly instance: Instance
  readonly why: SettledFact
  /** The hazards whose fixes should save it; absent when none would. */
  readonly fixes: Hazards | undefined
}

/** Why each replacement happens. Nothing in it is masked. */
export interface Trace {
  readonly worlds: Worlds
  readonly references: ReferenceGraph | undefined
  readonly waits: WaitSets | undefined
  readonly facts: FactGraph
  readonly forecast: Forecast
  readonly replacements: readonly TracedReplacement[]
}

export function tracePlan(plan: Plan, config: ModuleConfig | undefined, graph?: TerraformGraph): Trace {
  const evaluation = evaluationOf(new PlanIndex(plan), config)
  const worlds = new Worlds(evaluation)
  const references = config && new ReferenceGraph(config)
  const waits = references && new WaitSets(evaluation, references)
  const leaves = new Leaves(worlds, graph, (influence) => finder.rootsOf(finder.behind(influence)))
  const finder: FactFinder = new FactFinder(worlds, leaves, waits)
  const facts = new FactGraph(finder)
  const replaced = evaluation.index.instances
    .filter((instance) => instance.action === 'replace')
    .map((instance) => ({ instance, why: facts.add(finder.replaced(instance)) }))

  const forecast = new Forecast(worlds, finder, leaves.shifts, facts)
  // Causes first, so that each verdict finds the ones that it rests on ready.
  for (const fact of facts.facts.keys()) forecast.fixesFor(fact)
  // What would replace a renamed object would alone have replaced it under its old name, of which the plan shows nothing.
  const hidingRoots = new Set([...forecast.renames.keys()].filter((to) => forecast.isReplacedEvenIfMoved(to)))
  const replacements = replaced.map(({ instance, why: traced }) => {
    const mayLackRoots =
      traced.certainty === 'exact' &&
      hidingRoots.size > 0 &&
      traced.roots.some((root) => hidingRoots.has(root))
    const why: SettledFact = mayLackRoots ? { ...traced, certainty: 'inferred' } : traced
    return { instance, why, fixes: why.certainty === 'unexplained' ? undefined : forecast.fixesFor(why.fact) }
  })
  return { worlds, references, waits, facts, forecast, replacements }
}
