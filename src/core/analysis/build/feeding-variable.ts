import type { AttributePath } from '../../address/attribute-path'
import { decidedBy, deepOrigin, mapping, sequence, type Value } from '../../evaluate/value'
import { planValueAt } from '../../plan/plan-value'
import { argumentAt } from '../../trace/arguments/value-at'
import { textsIn } from '../../trace/infer/old-values'
import type { Instance } from '../../trace/model/instance'
import { arrivalsOf } from '../../trace/model/origin-walk'
import type { Part } from '../../trace/model/same-value'
import type { Evaluation } from '../../trace/worlds/evaluation'
import { markingLens } from '../../trace/worlds/lens'
import { World } from '../../trace/worlds/world'

function marked(name: string, value: Value): Value {
  if (value.kind === 'sequence') return sequence(value.type, value.items.map((item) => marked(name, item)))
  if (value.kind === 'mapping') {
    return mapping(value.type, new Map([...value.entries].map(([key, item]) => [key, marked(name, item)])))
  }
  const source = { kind: 'source', role: 'input', name, value: value.kind === 'primitive' ? value.value : null } as const
  return decidedBy(value, source)
}

/** Names the root variable behind an edit, so that all that one variable feeds is told as one cause. */
export class FeedingVariables {
  private readonly world: World

  constructor(private readonly evaluation: Evaluation) {
    const lens = markingLens({
      attribute: (_instance, _name, value) => value,
      variable: (name, _config, isRoot, value) => (isRoot ? marked(`var.${name}`, value) : value),
      sensitive: (value) => value,
    })
    this.world = new World(evaluation, lens, true)
  }

  /** A plan does not record a variable's last value. It is named if its text is in the new value and not in the old. */
  of(instance: Instance, path: AttributePath): string | undefined {
    if (!this.evaluation.canEvaluate(instance) || this.evaluation.root?.config.variables.size === 0) return undefined
    const shows = (side: Part, value: Part): boolean =>
      textsIn(value).some((text) => textsIn(planValueAt(side, path)).some((whole) => whole.includes(text)))
    const inputs = arrivalsOf(deepOrigin(argumentAt(this.world, instance, path))).flatMap(({ source }) =>
      source.role === 'input' && !shows(instance.previous, source.value) && shows(instance.planned, source.value) ? [source.name] : [],
    )
    return new Set(inputs).size === 1 ? inputs[0] : undefined
  }
}
