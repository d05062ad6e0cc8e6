import { planChild, planValueAt } from '../../plan/plan-value'
import { textsIn, type PlanPart } from '../../values'
import type { Instance } from '../model/instance'
import type { SourceRoute } from '../model/source-routes'
import type { PlanIndex } from '../model/plan-index'
import { newWords } from '../model/words'
import { aroundStandIns } from '../worlds/stand-in'
import type { Influence } from '../blame/changed-argument'

/** A shorter id turns up in unrelated text by chance. */
const SHORTEST_ID = 8
const LONGEST_COMPARED = 10_000

/** Whether an old value holds some of what each of these changes had before. */
export function showsAll(old: PlanPart, influences: readonly Influence[]): boolean {
  const texts = textsIn(old)
  return influences.every(({ source }) =>
    textsIn(source?.previous).some((part) => texts.some((text) => text.includes(part))),
  )
}

/** A plan holds the new text and the old values, but not the old text. The old value is the only sign of what that read. */
export class OldValueSigns {
  private byOldId: Map<string, Instance> | undefined

  constructor(private readonly index: PlanIndex) {}

  /** Whether an edited argument shows every sign of having read just the changes that it reads now. */
  readTheSame(instance: Instance, old: PlanPart, influences: readonly Influence[]): boolean {
    const texts = textsIn(old)
    const isDropped = (other: Instance | undefined): boolean =>
      other !== undefined && other !== instance && !influences.some((one) => one.instance === other)
    // Where it is the instance's own id too, the other may as well have copied it from here.
    const ownId = planChild(instance.previous, 'id')
    const pieces = texts
      .flatMap((text) => [text, ...text.split(/[^\w-]+/)])
      .filter((piece) => piece !== ownId)
    return showsAll(old, influences) && !pieces.some((piece) => isDropped(this.replacedWithId(piece)))
  }

  /**
   * Where one new instance has taken another's place in a value, whether more than that has changed. It has if the
   * text around the new instance has a word that the old value lacks, or the reverse. A new key may sort elsewhere.
   */
  differsBeyondTheSwitch(unedited: PlanPart, old: PlanPart, added: readonly SourceRoute[]): boolean {
    const [source, ...more] = added.flatMap((route) =>
      route.source.role === 'attribute' ? route.source : [],
    )
    if (!source?.isUnknown || more.length > 0) return false
    const [around, oldText] = [aroundStandIns(textsIn(unedited).join()), textsIn(old).join()]
    if (around.length !== 2 || oldText.length > LONGEST_COMPARED) return false
    const displaced = this.index
      .ofType(source.instance.address.type)
      .map((other) => planValueAt(other.previous, source.path))
      .filter((was) => typeof was === 'string')
      .filter(
        (was) =>
          was.length >= SHORTEST_ID && oldText.includes(was) && !around.some((text) => text.includes(was)),
      )
    const withDisplaced = around.join(displaced[0])
    return (
      displaced.length === 1 &&
      newWords(withDisplaced, oldText).size + newWords(oldText, withDisplaced).size > 0
    )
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
