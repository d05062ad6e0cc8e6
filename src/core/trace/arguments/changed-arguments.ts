import type { AttributePath } from '../../address/attribute-path'
import type { TerraformGraph } from '../../plan/plan'
import { holdsUnknown, planValueAt } from '../../plan/plan-value'
import { remember } from '../../remember'
import { Inferrer } from '../infer/inferrer'
import { attributeNames, type Instance } from '../model/instance'
import { blocksNamed } from '../../config/place'
import { storesAsWritten } from '../../providers'
import {
  agreesWithPlan,
  differingParts,
  isEmpty,
  isSame,
  type DifferingPart,
  type PlanPart,
} from '../../values'
import type { ShownOldText } from '../old-text/evaluated'
import type { Worlds } from '../worlds/worlds'
import { isIgnored } from '../blame/ignored'
import { ArgumentEvaluator } from './argument-evaluator'
import { IndexShifts } from '../blame/index-shifts'
import type { ChangedArgument, Root, RootsBehind } from '../blame/changed-argument'
import { plainArgumentAt } from '../worlds/argument-at'
import { isFormerDefault, isProviderDefault, repeatsDrift } from '../blame/provider-defaults'
import { Diagnoser } from '../unintended/diagnoser'
import { isAsApplied, isUnfilledDefault, withoutAdditions } from './unwritten'

/** Explains the parts of an instance that differ: by evaluation where it can, else by inference. */
export class ChangedArguments {
  readonly inferrer: Inferrer
  readonly shifts: IndexShifts
  readonly diagnoser: Diagnoser
  private readonly evaluator: ArgumentEvaluator
  private readonly withBase: ArgumentEvaluator | undefined
  private readonly known = new Map<Instance, Map<string, ChangedArgument>>()

  constructor(
    private readonly worlds: Worlds,
    graph: TerraformGraph | undefined,
    rootsBehind: RootsBehind,
    readonly shown?: ShownOldText,
  ) {
    this.evaluator = new ArgumentEvaluator(worlds, rootsBehind)
    this.withBase = shown && new ArgumentEvaluator(shown.worlds, rootsBehind, shown)
    this.inferrer = new Inferrer(worlds.evaluation, graph)
    this.shifts = new IndexShifts(worlds.evaluation.index)
    this.diagnoser = new Diagnoser(worlds, ({ instance, source }) =>
      source ? this.at(instance, source.path, instance.previous) : [],
    )
  }

  /** What differs at or below a path, from `before` to the planned value. */
  at(
    instance: Instance,
    path: AttributePath,
    before: PlanPart,
    { evenIgnored = false } = {},
  ): ChangedArgument[] {
    const parts = differingParts(
      instance.address.type,
      before,
      instance.planned,
      this.widened(instance, path),
    )
    if (parts.length === 0) return []
    const known = remember(this.known, instance, () => new Map())
    return parts
      .filter((part) => evenIgnored || !isIgnored(this.worlds.planned, instance, part.path))
      .filter((part) => before !== undefined || holdsUnknown(part.after))
      .filter((part) => !isUnfilledDefault(instance, part))
      .map((part) =>
        remember(known, part.path.join('\n'), () =>
          this.diagnoser.examine(withoutAdditions(this.settled(this.explain(instance, part)), part)),
        ),
      )
  }

  all(instance: Instance): ChangedArgument[] {
    return attributeNames(instance).flatMap((name) => this.at(instance, [name], instance.refreshed))
  }

  /** The arguments of a removed instance that other changes would have updated. */
  hadItStayed(instance: Instance): ChangedArgument[] {
    if (!this.worlds.evaluation.canEvaluate(instance)) return []
    const removing = this.shown?.editsBringing(instance) ?? []
    return attributeNames(instance)
      .filter((name) => !isIgnored(this.worlds.planned, instance, [name]))
      .map((name) => this.readingOf(instance).evaluator.hadItStayed(instance, name, removing))
      .filter(
        ({ influences, own, hasOtherChangedInputs }) =>
          influences.length + own.length > 0 || hasOtherChangedInputs,
      )
  }

  /** A position in a set means nothing to the configuration, so there the whole collection is explained. */
  private widened(instance: Instance, path: AttributePath): AttributePath {
    const position = path.findIndex((step) => typeof step === 'number')
    if (position < 0 || !this.worlds.evaluation.canEvaluate(instance)) return path
    const element = path.slice(0, position + 1)
    const evaluated = plainArgumentAt(this.worlds.planned, instance, element)
    const asWritten = storesAsWritten(instance.address.type)
    return agreesWithPlan(evaluated, planValueAt(instance.planned, element), asWritten)
      ? path
      : path.slice(0, position)
  }

  private explain(instance: Instance, part: DifferingPart): ChangedArgument {
    const { path, after } = part
    const { type } = instance.address
    if ((isFormerDefault(type, path, instance) && isEmpty(after)) || repeatsDrift(type, path, instance))
      return { instance, path, influences: [], own: [], byProvider: true }
    if (isProviderDefault(type, path, instance)) return this.fromProvider(instance, part)
    const previous = planValueAt(instance.previous, path)
    const hasDrifted =
      instance.drift?.action === 'update' && !isSame(previous, planValueAt(instance.refreshed, path))
    const drifted: Root[] = hasDrifted ? [{ instance, kind: 'drifted', path }] : []
    if (hasDrifted && (isSame(previous, after) || isSame(planValueAt(instance.refreshed, path), after))) {
      return { instance, path, influences: [], own: drifted }
    }
    const arg = this.evaluated(instance, part) ?? this.inferrer.explain(instance, part)
    if (arg.byProvider) return arg
    if (hasDrifted && arg.influences.length === 0 && isAsApplied(instance, previous, after))
      return { ...arg, own: drifted }
    if (drifted.length + arg.own.length === 0) return arg
    return { ...arg, own: [...drifted, ...arg.own.map((cause) => this.classified(cause))] }
  }

  private settled(arg: ChangedArgument): ChangedArgument {
    const { shown } = this
    if (!shown) return arg
    const own = arg.own.map((root) => shown.settle(root))
    const isUntried = own.some(({ edits }) => edits?.some((edit) => edit.isUntried))
    return { ...arg, own, doubt: arg.doubt ?? (isUntried ? 'untried-edit' : undefined) }
  }

  /** A new instance has no old text. */
  private readingOf({ isAdded }: Instance): { worlds: Worlds; evaluator: ArgumentEvaluator } {
    const { shown, withBase, worlds, evaluator } = this
    return shown && withBase && !isAdded
      ? { worlds: shown.worlds, evaluator: withBase }
      : { worlds, evaluator }
  }

  /** A default such as a tag is followed through the provider's setting, where that is at hand. */
  private fromProvider(instance: Instance, part: DifferingPart): ChangedArgument {
    const { worlds, evaluator } = this.readingOf(instance)
    const { evaluation, planned } = worlds
    const { path } = part
    const isWritten =
      evaluation.canEvaluate(instance) && planned.argument(instance, String(path[0])) !== undefined
    const evaluated = isWritten ? evaluator.explain(instance, part) : undefined
    if (evaluated && !evaluated.byProvider) return evaluated
    return { instance, path, influences: [], own: [{ instance, kind: 'edited', path }], doubt: 'no-source' }
  }

  private evaluated(instance: Instance, part: DifferingPart): ChangedArgument | undefined {
    const { worlds, evaluator } = this.readingOf(instance)
    const { evaluation } = worlds
    const body = evaluation.canEvaluate(instance) ? evaluation.configOf(instance)?.body : undefined
    if (!body) return undefined
    const { path, after } = part
    const name = String(path[0])
    if (body.attributes.has(name) || blocksNamed(body, name).length > 0)
      return (
        evaluator.explain(instance, part) ??
        (evaluator === this.evaluator ? undefined : this.evaluator.explain(instance, part))
      )
    const arg = { instance, path, influences: [] } as const
    // With a base, the body also has what was taken away.
    const wasTakenAway =
      evaluator === this.evaluator && isEmpty(planValueAt(instance.planned, [name])) && isEmpty(after)
    return wasTakenAway
      ? { ...arg, own: [{ instance, kind: 'edited', path }] }
      : { ...arg, own: [], byProvider: true }
  }

  private classified(cause: Root): Root {
    const { instance } = cause
    if (cause.kind !== 'edited') return cause
    if (instance.change?.importing) return { ...cause, kind: 'imported' }
    return cause.path && this.shifts.behind(instance, cause.path) ? { ...cause, kind: 'shifted' } : cause
  }
}
