import { planChild } from '../../plan/plan-value'
import { textsIn } from '../infer/old-values'
import type { Instance } from '../model/instance'
import type { PlanIndex } from '../model/plan-index'
import type { Part } from '../model/same-value'
import type { Influence } from './leaf'

/** A shorter id turns up in unrelated text by chance. */
const SHORTEST_ID = 8

/** A plan holds the new text and the old values, but not the old text. The old value is the only sign of what that read. */
export class OldText {
  private byOldId: Map<string, Instance> | undefined

  constructor(private readonly index: PlanIndex) {}

  /** Whether an edited argument shows every sign of having read just the changes that it reads now. */
  readTheSame(instance: Instance, old: Part, influences: readonly Influence[]): boolean {
    const texts = textsIn(old)
    const wasRead = ({ source }: Influence): boolean =>
      textsIn(source?.previous).some((part) => texts.some((text) => text.includes(part)))
    const isDropped = (other: Instance | undefined): boolean =>
      other !== undefined && other !== instance && !influences.some((one) => one.instance === other)
    // Where it is the instance's own id too, the other may as well have copied it from here.
    const ownId = planChild(instance.previous, 'id')
    const pieces = texts
      .flatMap((text) => [text, ...text.split(/[^\w-]+/)])
      .filter((piece) => piece !== ownId)
    return influences.every(wasRead) && !pieces.some((piece) => isDropped(this.replacedWithId(piece)))
  }

  private replacedWithId(id: string): Instance | undefined {
    if (id.length < SHORTEST_ID) return undefined
    this.byOldId ??= new Map(
      this.index.instances
        .filter(({ action }) => action === 'replace')
        .flatMap((instance) =>
          textsIn(planChild(instance.previous, 'id')).map((text) => [text, instance] as const),
        ),
    )
    return this.byOldId.get(id)
  }
}
