import { deepOrigin, toPlanValue, type Value } from '../../evaluate'
import {
  holdsUnknown,
  isPlanArray,
  isPlanObject,
  planChild,
  UNKNOWN,
  type PlanValue,
} from '../../plan/plan-value'
import { append, groupBy, remember } from '../../remember'
import type { Doubt } from '../../vocabulary'
import { attributeNames, type Instance } from '../model/instance'
import { routesOf, type SourceRoute } from '../model/source-routes'
import { forcesReplacement, survivesUpdate } from '../../providers'
import { compareExactly, isSame, keysOfBoth, type Likeness, type PlanPart } from '../../values'
import {
  changeBehind,
  type AttributeSource,
  type MembershipSource,
  type PlannedChange,
} from '../model/sources'
import type { World } from '../worlds/world'
import type { Worlds } from '../worlds/worlds'
import { plainArgumentAt } from '../worlds/argument-at'

/** A change that may reach a value. */
export interface Suspect {
  readonly change: PlannedChange
  /** The sources that arrive because of it. */
  readonly routes: SourceRoute[]
  /** It makes the value unknown whatever else happens. */
  sure: boolean
  /** Set when it could not be tried alone. */
  readonly doubt?: Doubt
  /** A new key that only takes the place of a removed one. What counts is whatever makes its value unknown. */
  readonly isSuccessor?: boolean
  /** It changes the value only along with others. These are the roots that bring enough of them. */
  readonly onlyRoots?: ReadonlySet<Instance>
}

/** Changes of one block can only be told apart in a world each. Past this much work they are kept, in doubt. */
const WORK_ON_SINGLE_CHANGES = 1_500_000
const LEAST_WORK_OF_A_TRIAL = 20

type TrialResult = Likeness | 'skipped'

function doubtAbout(result: TrialResult): Doubt | undefined {
  return result === 'skipped' ? 'work-limit' : result === 'undecided' ? 'not-tried-alone' : undefined
}

function unknownInTheSamePlaces(a: PlanPart, b: PlanPart): boolean {
  if (isPlanArray(a) && isPlanArray(b))
    return a.every((item, index) => unknownInTheSamePlaces(item, b[index]))
  if (isPlanObject(a) && isPlanObject(b)) {
    return keysOfBoth(a, b).every((key) => unknownInTheSamePlaces(planChild(a, key), planChild(b, key)))
  }
  return (a === UNKNOWN) === (b === UNKNOWN)
}

/** Compares a value that some change has reached with what it is without any. Becoming unknown is a difference. */
export function compareTried(value: Value, untouched: PlanValue): Likeness {
  const tried = toPlanValue(value)
  const likeness = compareExactly(tried, untouched)
  if (likeness !== 'undecided' || unknownInTheSamePlaces(tried, untouched)) return likeness
  return holdsUnknown(untouched) || !routesOf(deepOrigin(value)).some(isOpaque) ? 'different' : 'undecided'
}

export function isOpaque(route: SourceRoute): boolean {
  return route.source.role === 'opaque' && route.source.why !== 'reshaped'
}

export function bringsUnknown({ source }: SourceRoute): boolean {
  return source.role === 'volatile' || (source.role === 'attribute' && source.isUnknown)
}

/**
 * Origins say what may have changed a value. This keeps the changes that do so on their own, as Terraform would show
 * if each were planned alone: it evaluates the value again with one change made and the rest as they were.
 */
export class EachAlone {
  private spent = 0

  constructor(
    private readonly worlds: Worlds,
    private readonly rootsOf: (suspect: Suspect) => readonly Instance[],
  ) {}

  /** `resizes` tells whether a world changes the length of the list that the value is in, though the plan does not. */
  decide(
    read: (world: World) => Value,
    now: readonly SourceRoute[],
    before: readonly SourceRoute[],
    resizes?: (world: World) => boolean,
  ): Suspect[] {
    const { suspects, memberships } = gather(now, before)
    const previous = toPlanValue(read(this.worlds.previous))
    const trial = (world: World): Likeness =>
      resizes?.(world) ? 'different' : compareTried(read(world), previous)
    const overall = trial(this.worlds.planned)
    if (overall === 'same') return []

    for (const [{ members }, route] of memberships) {
      const [first] = members
      if (!first || trial(this.worlds.withOnlyGroup(first.group)) === 'same') continue
      for (const member of members) suspect(suspects, member, { ...route, source: member })
    }
    const all = [...suspects.values()]
    if (all.every((one) => one.sure)) return all
    if (all.length === 1) return all.map((one) => ({ ...one, doubt: doubtAbout(overall) }))

    const onlyAsGroup: Suspect[] = []
    const kept = [...groupBy(all, (one) => one.change.group)].flatMap(([group, members]) => {
      const asGroup = trial(this.worlds.withOnlyGroup(group))
      if (asGroup === 'same') return successorsAmong(members)
      const judge = (one: Suspect, result: TrialResult): Suspect[] =>
        result === 'same' ? [] : [{ ...one, doubt: one.sure ? undefined : doubtAbout(result) }]
      if (members.length === 1 || asGroup === 'undecided')
        return members.flatMap((one) => judge(one, asGroup))
      const each = members.flatMap((one) =>
        judge(
          one,
          this.withinBudget(() => trial(this.worlds.withOnly(one.change))),
        ),
      )
      if (each.length === 0) onlyAsGroup.push(...members)
      return each
    })
    const doItAlone = new Set(kept.map(({ change }) => change))
    const joint = this.byCommonRoot(
      all.filter(({ change }) => !doItAlone.has(change)),
      trial,
    )
    // What comes or goes with one edit has a root each, so that no common root is found for it.
    const needed = onlyAsGroup.filter(({ change }) => kept.length === 0 || change.role === 'presence')
    kept.push(...(joint.length > 0 ? joint : needed.map(together)))
    kept.push(...this.takingOver(read, all, kept))
    // The plan does not show what the other changes would have done to an instance that it removes.
    const dropped = all.filter((one) => one.sure && !kept.some(({ change }) => change === one.change))
    if (
      dropped.length > 0 &&
      before.some(({ source }) => source.role === 'attribute' && this.mightHaveChanged(source))
    ) {
      kept.push(...dropped.map((one) => ({ ...one, doubt: 'removed-instance' as const })))
    }
    // When none does it alone, they do it together.
    return kept.length > 0
      ? kept
      : all.filter((one) => now.some(({ source }) => one.routes[0]?.source === source)).map(together)
  }

  /** New instances that the value falls back on once a removed one is gone. Neither change can be made without the other. */
  private takingOver(
    read: (world: World) => Value,
    all: readonly Suspect[],
    kept: readonly Suspect[],
  ): Suspect[] {
    const blamed = new Set(kept.map(({ change }) => change))
    const added = all.filter(
      ({ change }) => change.role === 'presence' && change.added && !blamed.has(change),
    )
    if (added.length === 0) return []
    const removals = [...blamed].flatMap((change) =>
      change.role === 'presence' && !change.added ? change.group : [],
    )
    const needed = new Set(
      [...new Set(removals)]
        .flatMap((group) => routesOf(deepOrigin(read(this.worlds.withOnlyGroup(group)))))
        .flatMap(({ source, sure }) => (sure && source.role === 'attribute' ? changeBehind(source) : [])),
    )
    return added.filter(({ change }) => needed.has(change) && !removals.includes(change.group))
  }

  /** True of a removed instance's attribute, unless the arguments that it follows would have stayed as they were. */
  private mightHaveChanged({ instance, attribute }: AttributeSource): boolean {
    if (!instance.isRemoved) return false
    const { planned, previous, evaluation } = this.worlds
    if (instance.address.mode === 'data' || !evaluation.canEvaluate(instance)) return true
    return attributeNames(instance)
      .filter(
        (name) => !survivesUpdate(attribute) || forcesReplacement(instance.address.type, name) !== false,
      )
      .some(
        (name) =>
          !isSame(plainArgumentAt(planned, instance, [name]), plainArgumentAt(previous, instance, [name])),
      )
  }

  /** One edit can bring several changes, none of which would change the value alone. */
  private byCommonRoot(rest: readonly Suspect[], trial: (world: World) => Likeness): Suspect[] {
    const differsWith = (some: readonly Suspect[]): boolean =>
      some.length > 1 &&
      this.withinBudget(() => trial(this.worlds.withOnlyThese(some.map(({ change }) => change)))) ===
        'different'
    if (!differsWith(rest)) return []
    const brought = new Map<Instance, Suspect[]>()
    for (const one of rest) for (const root of this.rootsOf(one)) append(brought, root, one)
    const enough = [...brought].filter(([, some]) => some.length === rest.length || differsWith(some))
    const onlyRoots = new Set(enough.map(([root]) => root))
    return [...new Set(enough.flatMap(([, some]) => some))].map((one) => ({ ...one, onlyRoots }))
  }

  private withinBudget(trial: () => Likeness): TrialResult {
    const { evaluation } = this.worlds
    if (this.spent > WORK_ON_SINGLE_CHANGES) {
      evaluation.limitsReached.add('single-changes')
      return 'skipped'
    }
    const { work, touches } = evaluation
    const result = trial()
    this.spent += LEAST_WORK_OF_A_TRIAL + evaluation.work - work + evaluation.touches - touches
    return result
  }
}

function together(one: Suspect): Suspect {
  return one.change.role === 'attribute' ? { ...one, doubt: 'only-together' } : one
}

function successorsAmong(members: readonly Suspect[]): Suspect[] {
  if (!members.some(({ change }) => change.role === 'presence' && !change.added)) return []
  return members.flatMap((one) => {
    const routes = one.routes.filter((route) => route.sure && bringsUnknown(route))
    return routes.length > 0 ? [{ ...one, routes, isSuccessor: true }] : []
  })
}

function suspect(suspects: Map<PlannedChange, Suspect>, change: PlannedChange, route: SourceRoute): Suspect {
  const one = remember(suspects, change, () => ({ change, routes: [], sure: false }))
  if (!one.routes.some(({ source }) => source === route.source)) one.routes.push(route)
  return one
}

function gather(
  now: readonly SourceRoute[],
  before: readonly SourceRoute[],
): { suspects: Map<PlannedChange, Suspect>; memberships: Map<MembershipSource, SourceRoute> } {
  const suspects = new Map<PlannedChange, Suspect>()
  const memberships = new Map<MembershipSource, SourceRoute>()
  for (const routes of [now, before]) {
    const reached = new Set(suspects.keys())
    for (const route of routes) {
      const { source } = route
      if (source.role === 'opaque' || source.role === 'input' || source.role === 'written') continue
      if (source.role === 'membership') {
        if (!memberships.has(source)) memberships.set(source, route)
        continue
      }
      if (source.role === 'attribute' && source.difference === 'unrecorded') continue
      // The planned route is the one to tell; the previous world only adds changes that the plan routes around.
      const change = changeBehind(source)
      if (reached.has(change)) continue
      const one = suspect(suspects, change, route)
      // A new instance's argument may be unknown only because of another change.
      const mayBeBorrowed =
        change.role === 'presence' && source.role === 'attribute' && source.attribute !== 'id'
      one.sure ||= routes === now && route.sure && bringsUnknown(route) && !mayBeBorrowed
    }
  }
  return { suspects, memberships }
}
