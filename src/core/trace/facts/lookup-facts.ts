import { pathsOverlap, type AttributePath } from '../../address/attribute-path'
import { groupBy, remember } from '../../remember'
import {
  hidesChange,
  isConfigured,
  isUnknown,
  unknownPart,
  type Influence,
  type ChangedArgument,
} from '../blame/changed-argument'
import type { ChangedArguments } from '../arguments/changed-arguments'
import type { Instance } from '../model/instance'
import type { PresenceSource } from '../model/sources'
import { fallbackArgument, mirroredArgument } from '../../providers'
import type { WaitSet, WaitSets } from '../waits/wait-sets'
import type { Evaluation } from '../worlds/evaluation'
import { same, TraceFact, type Edge, type Reasons } from './fact'
import type { FactTable } from './fact-table'
import { SharedKeys } from './shared-keys'

const MOST_LINKED_DIRECTLY = 50

/** The facts of other instances, on which a lookup's facts rest. */
interface Upstream {
  changed(instance: Instance): TraceFact
  behind(influence: Influence): TraceFact
  rootsOf(fact: TraceFact): readonly Instance[]
}

/** Whether a lookup waits for, or reads, an instance that passes the test. */
function follows(
  sets: readonly WaitSet[],
  args: readonly ChangedArgument[],
  test: (other: Instance) => boolean,
): boolean {
  return (
    args.some(({ influences }) => influences.some(({ instance }) => test(instance))) ||
    sets.some(({ pending }) => pending.some(test))
  )
}

/** False where the provider facts say that this part of the result does not depend on the argument. */
function mayDecide({ instance, path }: ChangedArgument, [attribute, ...rest]: AttributePath): boolean {
  const { type } = instance.address
  const mirrored = mirroredArgument(type, String(attribute))
  if (mirrored) return pathsOverlap(path, [mirrored, ...rest])
  const fallback = fallbackArgument(type, String(attribute))
  return !fallback || path[0] !== fallback || pathsOverlap(path, [fallback, ...rest])
}

/** Why a lookup is read during apply, and why its result changes. */
export class LookupFacts {
  private readonly hubs = new Map<WaitSet, TraceFact>()
  private readonly byPresence = new Map<WaitSet, ReadonlyMap<PresenceSource | undefined, WaitSet>>()
  private readonly waitsBehind = new Map<Instance, WaitSet | null>()
  private readonly sharedKeys: SharedKeys

  constructor(
    private readonly evaluation: Evaluation,
    private readonly changedArguments: ChangedArguments,
    private readonly waits: WaitSets | undefined,
    private readonly table: FactTable,
    private readonly upstream: Upstream,
  ) {
    this.sharedKeys = new SharedKeys(evaluation)
  }

  deferred(read: Instance): TraceFact {
    return this.table.fact(read, 'deferred', () =>
      this.whyDeferredWithDoubt(read, this.unknownArguments(read)),
    )
  }

  /** Why it is read during apply. A known change that an unknown argument hides matters only to its readers. */
  late(read: Instance): TraceFact {
    return this.table.choose(read, 'late', () => {
      const inside = this.waitsInNewModule(read)
      if (inside.length > 0)
        return new TraceFact({ instance: read }, () => this.whyDeferred(read, [], inside))
      const args = this.unknownArguments(read)
      if (!args.some(hidesChange)) return this.deferred(read)
      return new TraceFact({ instance: read }, () => this.whyDeferredWithDoubt(read, args.map(unknownPart)))
    })
  }

  /** What defers the read, and nothing else: neither that it is new, nor a known change in an unknown argument. */
  onlyDeferred(read: Instance): TraceFact {
    return this.table.fact(read, 'only deferred', () => {
      const reasons = this.whyDeferred(read, this.unknownArguments(read).map(unknownPart))
      return { ...reasons, own: reasons.own?.filter(({ kind }) => kind !== 'created') }
    })
  }

  /** A lookup's result also follows those of its arguments that change to another known value. */
  result(lookup: Instance, path: AttributePath): TraceFact {
    const [attribute, ...rest] = path
    const mirrored = mirroredArgument(lookup.address.type, String(attribute))
    const all = mirrored
      ? this.changedArguments.at(lookup, [mirrored, ...rest], lookup.previous)
      : this.changedArguments.all(lookup)
    const args = all.filter((arg) => isConfigured(arg) && !isUnknown(arg) && mayDecide(arg, path))
    if (!lookup.isDeferred) {
      if (args.length > 0) return new TraceFact({ instance: lookup }, () => ({ args }))
      // What is supposed of another stack is supposed output by output, and each has causes of its own there.
      const output = this.evaluation.index.plan.prediction && path.length > 1 ? path.slice(0, 2) : undefined
      return this.table.fact(lookup, `result ${output?.join('\n')}`, () => ({
        own: this.table.itself(lookup, 'lookup-changed', output),
      }))
    }
    const deferred = this.deferredFor(lookup, path)
    if (args.length === 0) return deferred
    // Whether other arguments give another result cannot be known before the read.
    const doubt = mirrored ? null : 'hidden-change'
    return new TraceFact({ instance: lookup }, () => ({ args, edges: [same(deferred)], doubt }))
  }

  /** An argument that does not decide this part of the result counts only for being unknown. */
  private deferredFor(read: Instance, path: AttributePath): TraceFact {
    const all = this.unknownArguments(read)
    const decides = all.map((arg) => mayDecide(arg, path))
    if (decides.every(Boolean)) return this.deferred(read)
    return this.table.fact(read, `deferred ${decides.join()}`, () =>
      this.whyDeferred(
        read,
        all.map((arg, index) => (decides[index] ? arg : unknownPart(arg))),
      ),
    )
  }

  /** What a new lookup waits for may not have reached its readers alone, since it was not there. */
  private whyDeferredWithDoubt(read: Instance, args: readonly ChangedArgument[]): Reasons {
    const reasons = this.whyDeferred(read, args)
    const isOfAnotherEdit = (other: Instance): boolean =>
      !other.isAdded || this.sharedKeys.areApart(read, other)
    return read.isAdded && follows(this.waits?.of(read) ?? [], args, isOfAnotherEdit)
      ? { ...reasons, doubt: 'new-lookup' }
      : reasons
  }

  private unknownArguments(read: Instance): ChangedArgument[] {
    if (read.change?.reason === 'read_because_dependency_pending') return []
    return this.changedArguments.all(read).filter((arg) => isConfigured(arg) && isUnknown(arg))
  }

  /** No other edit could bring the read alone, since its module instance would not be there. */
  private waitsInNewModule(read: Instance): WaitSet[] {
    const { presence } = read
    if (!presence?.added || presence.module === undefined) return []
    return (this.waits?.of(read) ?? []).flatMap((set) => {
      const parts = remember(this.byPresence, set, () => {
        const created = set.pending.filter(({ address }) => address.mode === 'managed')
        const groups = [...groupBy(created, (instance) => instance.presence)]
        return new Map(groups.map(([shared, pending]) => [shared, { ...set, pending }]))
      })
      return parts.get(presence) ?? []
    })
  }

  private whyDeferred(
    read: Instance,
    args: readonly ChangedArgument[],
    sets = this.waits?.of(read) ?? [],
  ): Reasons {
    const { evaluation } = this
    if (sets.length + args.length === 0) {
      const clause = this.waits?.clausesOf(read).find(({ rule }) => rule !== 'direct-reference')
      if (clause && evaluation.dialect.alwaysDefers)
        return { own: [{ instance: read, kind: 'provider', place: clause.place }] }
      if (read.change?.reason === 'read_because_config_unknown') return this.guessArguments(read)
      const guess = this.changedArguments.inferrer.guessWait(read, clause)
      if (!guess) return this.table.unexplained(read)
      sets.push(guess)
    }
    // Without the source there may be more to wait for: a condition, or what lies behind a local.
    const isWhole = evaluation.canEvaluate(read) && evaluation.moduleOf(read)?.config.detail === 'source'
    const edges = sets.map((set): Edge => ({
      from: this.hub(set),
      kind: 'wait',
      doubt: set.isGuess ? 'guessed-wait' : isWhole ? undefined : 'no-source',
    }))
    // A new lookup of something that is new under the same key is a part of that change.
    const isOwn = read.isAdded && !follows(sets, args, (other) => this.sharedKeys.areNewTogether(read, other))
    return {
      args,
      edges,
      doubt: args.some(hidesChange) ? 'hidden-change' : null,
      own: isOwn ? this.table.itself(read, 'created') : [],
    }
  }

  private guessArguments(read: Instance): Reasons {
    const edges = this.changedArguments.inferrer.guess(read).map((influence): Edge => {
      return { from: this.upstream.behind(influence), kind: 'unknown', doubt: influence.doubt, influence }
    })
    return edges.length > 0 ? { edges } : this.table.unexplained(read)
  }

  private hub(wait: WaitSet): TraceFact {
    const doubt = wait.isGuess ? 'guessed-wait' : undefined
    const find = (): Reasons => {
      const facts = this.withoutImplied(wait).map((pending) => this.upstream.changed(pending))
      const unmade = wait.pending.flatMap((one) =>
        one.isRemoved ? this.changedArguments.hadItStayed(one) : [],
      )
      const all = [...facts, ...this.updatesOfRemoved(unmade, facts)]
      return {
        edges: all.map((from) => ({ from, kind: 'wait', doubt })),
        doubt: unmade.some(({ hasOtherChangedInputs }) => hasOtherChangedInputs) ? 'removed-instance' : null,
      }
    }
    return remember(this.hubs, wait, () => new TraceFact({ wait }, find))
  }

  /**
   * Modules that each wait for the one before wait for all before that too. Those changes are reached through the
   * nearest, so that the links do not grow with the square of the modules.
   */
  private withoutImplied({ pending }: WaitSet): readonly Instance[] {
    if (pending.length <= MOST_LINKED_DIRECTLY) return pending
    let widest: { through: Instance; set: WaitSet } | undefined
    for (const through of pending) {
      const set = this.waitBehind(through)
      if (set && set.pending.length > (widest?.set.pending.length ?? 0)) widest = { through, set }
    }
    const implied = new Set(widest?.set.pending)
    return pending.filter((instance) => instance === widest?.through || !implied.has(instance))
  }

  /** A wait set all of whose roots surely are roots of this change. */
  private waitBehind(instance: Instance): WaitSet | null {
    return remember(this.waitsBehind, instance, () => {
      const read = this.upstream
        .changed(instance)
        .reasons.args.flatMap(({ influences }) => influences)
        .find(
          (one) =>
            one.instance.isDeferred &&
            one.kind === 'unknown' &&
            !one.instance.presence &&
            !one.onlyRoots &&
            !one.doubt,
        )
      return (read && this.waits?.of(read.instance)[0]) ?? null
    })
  }

  /** A change that would have updated a removed instance would also, alone, have made the read wait for that. */
  private updatesOfRemoved(unmade: readonly ChangedArgument[], known: readonly TraceFact[]): TraceFact[] {
    const { upstream } = this
    let blamed: Set<Instance> | undefined
    const isNews = (influence: Influence): boolean => {
      const roots = (blamed ??= new Set(known.flatMap((fact) => upstream.rootsOf(fact))))
      return upstream.rootsOf(upstream.behind(influence)).some((root) => !roots.has(root))
    }
    const news = unmade
      .map((arg) => ({ ...arg, influences: arg.influences.filter(isNews) }))
      .filter(({ influences, own }) => influences.length + own.length > 0)
    return [...groupBy(news, ({ instance }) => instance)].map(
      ([instance, args]) => new TraceFact({ instance }, () => ({ args })),
    )
  }
}
