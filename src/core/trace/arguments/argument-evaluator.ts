import type { AttributePath } from '../../address/attribute-path'
import { deepOrigin, toPlanValue, type Value } from '../../evaluate'
import { referencesIn } from '../../hcl/references'
import { holdsUnknown, UNKNOWN } from '../../plan/plan-value'
import type { Doubt } from '../../vocabulary'
import type { EditRoute } from '../model/edit'
import type { Instance } from '../model/instance'
import { routesOf, type SourceRoute } from '../model/source-routes'
import { placeOfArgument } from '../../config/place'
import { storesAsWritten } from '../../providers'
import { agreesWithPlan, isEmpty, type DifferingPart, type PlanPart } from '../../values'
import type { Evaluated, OldText } from '../old-text/evaluated'
import type { World } from '../worlds/world'
import type { Worlds } from '../worlds/worlds'
import { withoutAbsentParts } from '../blame/absent-parts'
import { withoutIgnored } from '../blame/ignored'
import { EachAlone, isOpaque, bringsUnknown, type Suspect } from '../blame/each-alone'
import { OldTextGuesses } from '../old-text/guesses'
import { hasOtherChangedInputs, influencesOf } from '../blame/influences'
import type { ChangedArgument, Root, RootsBehind } from '../blame/changed-argument'
import { OldBranches } from '../old-text/old-branch'
import { OldValueSigns } from '../old-text/old-value-signs'
import { argumentAt, holdsSet } from '../worlds/argument-at'
import { repetitionsAround } from '../worlds/repetition'

/** Explains a differing part of an argument by evaluating its expression. */
export class ArgumentEvaluator {
  private readonly eachAlone: EachAlone
  private readonly oldText: OldText

  constructor(
    private readonly worlds: Worlds,
    rootsBehind: RootsBehind,
    shown?: OldText,
  ) {
    const eachAloneIn = (some: Worlds): EachAlone =>
      new EachAlone(some, (one) => [...new Set(influencesOf(one).flatMap(rootsBehind))])
    this.eachAlone = eachAloneIn(worlds)
    this.oldText =
      shown ??
      new OldTextGuesses(
        new OldValueSigns(worlds.evaluation.index),
        new OldBranches(worlds.evaluation, eachAloneIn),
      )
  }

  /** `undefined` when evaluation cannot account for what the plan shows. */
  explain(instance: Instance, { path, after }: DifferingPart): ChangedArgument | undefined {
    const { evaluation } = this.worlds
    const config = evaluation.configOf(instance)
    const read = (world: World): Value => argumentAt(world, instance, path)
    const plain = (value: PlanPart): PlanPart => withoutIgnored(value, config, path)
    const [value, oldValue] = [read(this.worlds.planned), read(this.worlds.previous)]
    const [now, before] = [routesOf(deepOrigin(value)), routesOf(deepOrigin(oldValue))]
    const planned: PlanPart = plain(toPlanValue(value))
    const previous: PlanPart = plain(toPlanValue(oldValue))
    const place = config && placeOfArgument(config.body, path)
    const asWritten = storesAsWritten(instance.address.type) && !holdsSet(value)

    const suspects =
      now.length + before.length > 0
        ? this.eachAlone.decide(read, now, before, this.resizing(instance, path))
        : []
    const hasOthers = hasOtherChangedInputs(now, suspects)
    // What nothing sets is the provider's, unless it is left empty: then an argument was taken away.
    const isUnset = planned === null || (after === UNKNOWN && typeof planned === 'object' && isEmpty(planned))
    if (isUnset && suspects.length === 0 && !isEmpty(after) && !(asWritten && path.length > 1)) {
      return {
        instance,
        path,
        place,
        hasOtherChangedInputs: hasOthers,
        influences: [],
        own: [],
        byProvider: true,
      }
    }
    const agrees = agreesWithPlan(planned, plain(after), asWritten)
    const opaque = now.filter(isOpaque)
    const isPartial = evaluation.moduleOf(instance)?.config.detail === 'partial'
    const hasFailed = opaque.some(({ source }) => source.role === 'opaque' && source.why === 'failed')
    const unknownIsExplained = suspects.some((one) => one.routes.some(bringsUnknown))
    if (holdsUnknown(planned) && holdsUnknown(after) && opaque.length > 0 && !unknownIsExplained)
      return undefined
    if (holdsUnknown(after) && !agrees && !unknownIsExplained && path.length === 1) return undefined

    const hasGaps = hasFailed || isPartial || (opaque.length > 0 && suspects.length > 0)
    const doubt: Doubt | undefined = hasGaps
      ? 'not-evaluated'
      : agrees || opaque.length > 0
        ? undefined
        : 'disagrees'
    // A known result owes nothing to an unknown that Terraform saw past, or that went into a function not run here.
    const isSeenPast = ({ routes, doubt: untried }: Suspect): boolean =>
      routes.every(bringsUnknown) &&
      (untried !== undefined || (holdsUnknown(planned) && routes.every((one) => now.includes(one))))
    const relevant = holdsUnknown(after) ? suspects : suspects.filter((one) => !isSeenPast(one))
    const influences = withoutAbsentParts(this.worlds.planned, relevant).flatMap((one) =>
      influencesOf(one, doubt),
    )
    const own = relevant.flatMap(({ change }): Root[] =>
      change.role === 'volatile' && now.some(({ source }) => source === change)
        ? [{ instance, kind: 'volatile', path, place: change.call, detail: change.call.name }]
        : [],
    )
    const evaluated: Evaluated = { read, plain, asWritten, now, before, suspects: relevant, previous, after }
    return this.oldText.weigh(
      { instance, path, place, hasOtherChangedInputs: hasOthers, influences, own, doubt },
      evaluated,
    )
  }

  /** Two changes can turn one element of `distinct(…)` into another, where each alone would add a second. */
  private resizing(instance: Instance, path: AttributePath): ((world: World) => boolean) | undefined {
    if (typeof path.at(-1) !== 'number') return undefined
    const lengthIn = (world: World): number | undefined => {
      const list = argumentAt(world, instance, path.slice(0, -1))
      return list.kind === 'sequence' ? list.items.length : undefined
    }
    const kept = lengthIn(this.worlds.previous)
    if (kept === undefined || kept !== lengthIn(this.worlds.planned)) return undefined
    return (world) => (lengthIn(world) ?? kept) !== kept
  }

  /** The changes, and with a base the edits, that would have reached an argument of a removed instance, had it stayed. */
  hadItStayed(instance: Instance, name: string, removing: readonly EditRoute[]): ChangedArgument {
    const read = (world: World): Value => argumentAt(world, instance, [name])
    const arrivalsIn = (world: World): SourceRoute[] => routesOf(deepOrigin(read(world)))
    const suspects = this.eachAlone
      .decide(read, arrivalsIn(this.worlds.planned), arrivalsIn(this.worlds.previous))
      .filter(({ doubt }) => !doubt)
    const influences = suspects.flatMap((one) => influencesOf(one, 'removed-instance'))
    const edits = suspects.flatMap(({ change }) =>
      change.role === 'edit' && !removing.some(({ edit }) => edit === change) ? { edit: change } : [],
    )
    const config = this.worlds.evaluation.configOf(instance)
    const place = config && placeOfArgument(config.body, [name])
    const hasOtherChangedInputs =
      arrivalsIn(this.worlds.planned).some(isOpaque) && this.isRepeatedOverChanges(instance)
    return {
      instance,
      path: [name],
      place,
      influences,
      own: edits.length > 0 ? [{ instance, kind: 'edited', path: [name], place, edits }] : [],
      hasOtherChangedInputs,
      doubt: 'removed-instance',
    }
  }

  /** A removed instance's `each.value` cannot be evaluated, and may have been any change that a for_each reads. */
  private isRepeatedOverChanges(instance: Instance): boolean {
    const { evaluation, planned } = this.worlds
    return repetitionsAround(evaluation, instance).some(({ within: module, config }) => {
      const forEach = config?.forEach
      if (!module || !forEach) return false
      const read = planned
        .scopeAt({ module, file: forEach.file })
        .salvage(referencesIn(forEach.expression), 'for_each')
      return routesOf(read?.origin).some(
        ({ source }) => source.role === 'attribute' && !source.instance.presence,
      )
    })
  }
}
