import type { InstanceKey } from '../../address/address'
import { referenceGraphOf, type GraphNode } from '../../config/reference-graph'
import { referencesIn } from '../../hcl/references'
import { remember } from '../../remember'
import type { Instance } from '../model/instance'
import type { Evaluation } from '../worlds/evaluation'
import { repetitionsAround, type RepetitionLevel } from '../worlds/repetition'

function keysOf({ address }: Instance): InstanceKey[] {
  return [address.key, ...address.module.steps.map(({ key }) => key)].filter((key) => key !== undefined)
}

/** Tells which new instances are new together, as a user and the lookup of that user are. */
export class SharedKeys {
  private readonly suppliers = new Map<string, ReadonlySet<string> | null>()

  constructor(private readonly evaluation: Evaluation) {}

  /** Both are new under the same key, and nothing shows that to be chance. */
  areNewTogether(one: Instance, other: Instance): boolean {
    return (
      other.isAdded && keysOf(other).some((key) => keysOf(one).includes(key)) && !this.areApart(one, other)
    )
  }

  /** Their counts or for_eaches read nothing in common, so that no one edit adds both. */
  areApart(one: Instance, other: Instance): boolean {
    const [ours, theirs] = [this.suppliersOf(one), this.suppliersOf(other)]
    return ours !== null && theirs !== null && ![...ours].some((name) => theirs.has(name))
  }

  /** The block that gains the instance, and all that its count or for_each reads; `null` if that cannot be told. */
  private suppliersOf(instance: Instance): ReadonlySet<string> | null {
    const depth = instance.presence?.depth ?? -1
    return remember(this.suppliers, `${depth} ${instance.address.block}`, () => {
      const level = repetitionsAround(this.evaluation, instance)[depth]
      return level ? this.find(level) : null
    })
  }

  private find({ name, within, attribute }: RepetitionLevel): ReadonlySet<string> | null {
    const { root } = this.evaluation
    const graph = root && referenceGraphOf(root.config)
    const module = within?.config.detail === 'source' && graph?.modules.get(within.config.path)
    if (!graph || !module || !attribute) return null
    const read = new Set<GraphNode>(
      referencesIn(attribute.expression).flatMap((reference) => graph.resolve(module, reference) ?? []),
    )
    for (const node of read) {
      if (node.isOpen) return null
      // An input may be the `each.value` of its call.
      if (node.module.entry && node.kind === 'variable') read.add(node.module.entry)
      for (const used of node.uses) if (used.kind !== 'provider') read.add(used)
    }
    return new Set([name, ...[...read].map(({ id }) => id)])
  }
}
