import type { InstanceKey } from '../../address/address'
import { pathsOverlap, type AttributePath } from '../../address/attribute-path'
import { holdsUnknown, planValueAt } from '../../plan/plan-value'
import { remember } from '../../remember'
import { isIgnored } from '../arguments/ignored'
import type { Influence, Leaf, OwnCause } from '../arguments/leaf'
import type { Leaves } from '../arguments/leaves'
import type { Instance } from '../model/instance'
import { placeOf } from '../model/place'
import { mirroredArgument, survivesUpdate } from '../model/provider-facts'
import type { AttributeSource } from '../model/sources'
import type { WaitSet, WaitSets } from '../waits/wait-sets'
import type { Worlds } from '../worlds/worlds'
import { TraceFact, type Edge, type Reasons } from './fact'
import { ForcingPaths } from './forcing'
import { firedTriggers } from './triggers'

const isConfigured = (leaf: Leaf): boolean => !leaf.byProvider
const isUnknown = ({ instance, path }: Leaf): boolean => holdsUnknown(planValueAt(instance.planned, path))
const same = (from: TraceFact): Edge => ({ from, kind: 'same', certainty: 'exact' })

/** Whether a new lookup waits for something that is new under the same key, and so is part of that change. */
function followsItsKey(read: Instance, sets: readonly WaitSet[], leaves: readonly Leaf[]): boolean {
  const keysOf = ({ address }: Instance): InstanceKey[] => [
    address.key,
    ...address.module.steps.map(({ key }) => key),
  ]
  const keys = keysOf(read).filter((key) => key !== undefined)
  const shares = (other: Instance): boolean =>
    other.isAdded && keysOf(other).some((key) => key !== undefined && keys.includes(key))
  return (
    leaves.some(({ influences }) => influences.some(({ instance }) => shares(instance))) ||
    sets.some(({ pending }) => pending.some(shares))
  )
}

/** Takes one step back from each kind of fact. The walk is elsewhere. */
export class FactFinder {
  private readonly facts = new Map<Instance, Map<string, TraceFact>>()
  private readonly hubs = new Map<WaitSet, TraceFact>()
  private readonly forcing: ForcingPaths

  constructor(
    private readonly worlds: Worlds,
    private readonly leaves: Leaves,
    private readonly waits: WaitSets | undefined,
  ) {
    this.forcing = new ForcingPaths(worlds.evaluation.index)
  }

  /** The instance is replaced. */
  replaced(instance: Instance): TraceFact {
    return this.fact(instance, 'replaced', () => this.whyReplaced(instance))
  }

  /** The instance has a pending change, or is read during apply. */
  changed(instance: Instance): TraceFact {
    if (instance.isDeferred) return this.fact(instance, 'deferred', () => this.whyDeferred(instance))
    if (instance.action !== 'replace') return this.fact(instance, 'changed', () => this.whyChanged(instance))
    const replaced = this.replaced(instance)
    const facts = remember(this.facts, instance, () => new Map())
    return remember(facts, 'changed', () => {
      const forcing = replaced.reasons.leaves
      const leaves = this.leaves.all(instance).filter((leaf) => isConfigured(leaf) && !forcing.includes(leaf))
      return leaves.length > 0
        ? new TraceFact({ instance }, () => ({ leaves, edges: [same(replaced)] }))
        : replaced
    })
  }

  behind({ instance, source }: Pick<Influence, 'instance' | 'source'>): TraceFact {
    if (source) return this.attribute(source)
    return instance.presence ? this.cameOrWent(instance) : this.changed(instance)
  }

  /** That a new lookup exists owes nothing to what it waits for. */
  private cameOrWent(instance: Instance): TraceFact {
    return this.fact(instance, 'changed', () => this.whyChanged(instance))
  }

  /** This part of the instance is unknown, or not as it was. */
  attribute(source: AttributeSource): TraceFact {
    const { instance, path, attribute } = source
    if (instance.presence) return source.isUnknown ? this.changed(instance) : this.cameOrWent(instance)
    const facts = remember(this.facts, instance, () => new Map())
    return remember(facts, `${source.difference} ${path.join('\n')}`, () => {
      // A replacement takes up the new value of an ignored argument, which alone would change nothing.
      // It takes both, so not every root of the replacement need change the value.
      if (instance.action === 'replace' && isIgnored(this.worlds.evaluation.configOf(instance), path)) {
        return new TraceFact({ instance }, () => ({
          edges: [same(this.replaced(instance))],
          certainty: 'inferred',
        }))
      }
      const all = this.leavesOfSource(source)
      const leaves = all.filter(isConfigured)
      if (leaves.length > 0) return new TraceFact({ instance }, () => ({ leaves }))
      if (instance.address.mode === 'data') return this.result(instance, path)
      if (instance.action !== 'replace') return this.changed(instance)
      return survivesUpdate(attribute) ? this.replaced(instance) : this.changed(instance)
    })
  }

  private leavesOfSource({ instance, path, difference, planned, previous }: AttributeSource): Leaf[] {
    if (difference === 'unrecorded') return []
    const leaves = this.leaves.at(instance, path, instance.previous)
    if (difference === 'value') return leaves
    const isNewOrGone = ({ path: inner }: Leaf): boolean => {
      const step = inner.slice(path.length, path.length + 1)
      return (
        step.length === 0 ||
        planValueAt(planned, step) === undefined ||
        planValueAt(previous, step) === undefined
      )
    }
    return leaves.filter(isNewOrGone)
  }

  private fact(instance: Instance, name: string, find: () => Reasons): TraceFact {
    return remember(
      remember(this.facts, instance, () => new Map()),
      name,
      () => new TraceFact({ instance }, find),
    )
  }

  private itself(instance: Instance, kind: OwnCause['kind'], path?: AttributePath): OwnCause[] {
    const config = this.worlds.evaluation.configOf(instance)
    return [{ kind, path, place: config && placeOf(config.block) }]
  }

  private whyReplaced(instance: Instance): Reasons {
    const reason = instance.change?.reason
    const { paths, isGuess } = this.forcing.of(instance)
    const all = [...new Set(paths.flatMap((path) => this.leaves.at(instance, path, instance.refreshed)))]
    const leaves = all.filter(isConfigured)
    const edges = firedTriggers(this.worlds.planned, instance).map(({ place, ...fired }): Edge => {
      const influence: Influence = {
        ...fired,
        kind: 'changed',
        certainty: this.worlds.evaluation.index.listsAll ? 'exact' : 'inferred',
      }
      return { from: this.behind(fired), kind: 'trigger', certainty: influence.certainty, influence, place }
    })
    const hidesTaint =
      reason === 'replace_by_triggers' &&
      this.worlds.evaluation.index.plan.refreshedState?.isTainted(instance.address)
    if (reason === 'replace_because_tainted' || hidesTaint)
      return { leaves, edges, own: this.itself(instance, 'tainted') }
    if (reason === 'replace_by_request') return { leaves, edges, own: this.itself(instance, 'requested') }
    if (reason === 'replace_by_triggers' && edges.length === 0)
      return { leaves, ...this.guessTrigger(instance) }

    const named = instance.change?.replacePaths ?? []
    const decided = all.find(
      (leaf) =>
        leaf.byProvider &&
        !isUnknown(leaf) &&
        named.some((path) => path.length === leaf.path.length && pathsOverlap(path, leaf.path)),
    )
    const certainty = isGuess ? 'inferred' : 'exact'
    if (!decided && leaves.length + edges.length > 0) return { leaves, edges, certainty }
    if (named.length === 0) return { own: this.itself(instance, 'unexplained'), certainty: 'unexplained' }
    const { evaluation } = this.worlds
    const isSeen = evaluation.index.listsAll && evaluation.configOf(instance) !== undefined
    return {
      leaves,
      edges,
      own: this.itself(instance, 'provider', decided?.path ?? named[0]),
      certainty: isSeen ? 'exact' : 'inferred',
    }
  }

  /** Only the source names a trigger, and it is always in the same module. */
  private guessTrigger(instance: Instance): Reasons {
    const edges = this.leaves.inferrer
      .guessTriggers(instance)
      .map((other): Edge => ({ from: this.changed(other), kind: 'trigger', certainty: 'inferred' }))
    return edges.length > 0
      ? { edges }
      : { own: this.itself(instance, 'unexplained'), certainty: 'unexplained' }
  }

  private whyChanged(instance: Instance): Reasons {
    if (instance.hasVanished) return { own: this.itself(instance, 'vanished') }
    if (instance.isAdded) return { own: this.itself(instance, 'created') }
    if (instance.isRemoved) return { own: this.itself(instance, 'removed') }
    const all = instance.action === 'update' ? this.leaves.all(instance) : []
    const leaves = all.filter(isConfigured)
    if (leaves.length > 0) return { leaves }
    const kind = instance.change?.importing
      ? 'imported'
      : instance.action === 'no-op'
        ? 'drifted'
        : 'provider'
    if (instance.planned === null)
      return { own: this.itself(instance, 'unexplained'), certainty: 'unexplained' }
    return { own: this.itself(instance, kind, all.find((leaf) => !isUnknown(leaf))?.path) }
  }

  private whyDeferred(read: Instance): Reasons {
    const reason = read.change?.reason
    const arguments_ = reason === 'read_because_dependency_pending' ? [] : this.leaves.all(read)
    const leaves = arguments_.filter((leaf) => isConfigured(leaf) && isUnknown(leaf))
    const sets = this.waits?.of(read) ?? []
    if (sets.length + leaves.length === 0) {
      const clause = this.waits?.clausesOf(read).find(({ rule }) => rule !== 'direct-reference')
      if (clause && this.worlds.evaluation.dialect.alwaysDefers)
        return { own: [{ kind: 'provider', place: clause.place }] }
      if (reason === 'read_because_config_unknown') return this.guessArguments(read)
      const guess = this.leaves.inferrer.guessWait(read, clause)
      if (!guess) return { own: this.itself(read, 'unexplained'), certainty: 'unexplained' }
      sets.push(guess)
    }
    // Without the source there may be more to wait for: a condition, or what lies behind a local.
    const isWhole =
      this.worlds.evaluation.canEvaluate(read) &&
      this.worlds.evaluation.moduleOf(read)?.config.detail === 'source'
    const edges = sets.map((set): Edge => ({
      from: this.hub(set),
      kind: 'wait',
      certainty: isWhole && !set.isGuess ? 'exact' : 'inferred',
    }))
    // A known change hidden in an unknown argument defers nothing, and may or may not change the result.
    const hidesChange = ({ influences, own }: Leaf): boolean =>
      influences.some(({ kind }) => kind === 'changed') || own.some(({ kind }) => kind === 'edited')
    return {
      leaves,
      edges,
      certainty: leaves.some(hidesChange) ? 'inferred' : 'exact',
      own: read.isAdded && !followsItsKey(read, sets, leaves) ? this.itself(read, 'created') : [],
    }
  }

  private guessArguments(read: Instance): Reasons {
    const edges = this.leaves.inferrer.guess(read).map((influence): Edge => {
      return { from: this.behind(influence), kind: 'unknown', certainty: 'inferred', influence }
    })
    return edges.length > 0 ? { edges } : { own: this.itself(read, 'unexplained'), certainty: 'unexplained' }
  }

  private hub(wait: WaitSet): TraceFact {
    const certainty = wait.isGuess ? 'inferred' : 'exact'
    const edges = (): Edge[] =>
      wait.pending.map((pending) => ({ from: this.changed(pending), kind: 'wait', certainty }))
    return remember(this.hubs, wait, () => new TraceFact({ wait }, () => ({ edges: edges() })))
  }

  /** A lookup's result also follows those of its arguments that change to another known value. */
  private result(lookup: Instance, [attribute, ...rest]: AttributePath): TraceFact {
    const mirrored = mirroredArgument(lookup.address.type, String(attribute))
    const all = mirrored
      ? this.leaves.at(lookup, [mirrored, ...rest], lookup.previous)
      : this.leaves.all(lookup)
    const leaves = all.filter((leaf) => isConfigured(leaf) && !isUnknown(leaf))
    if (!lookup.isDeferred) {
      if (leaves.length > 0) return new TraceFact({ instance: lookup }, () => ({ leaves }))
      return this.fact(lookup, 'result', () => ({ own: this.itself(lookup, 'lookup-changed') }))
    }
    const deferred = this.changed(lookup)
    if (leaves.length === 0) return deferred
    // Whether other arguments give another result cannot be known before the read.
    const certainty = mirrored ? 'exact' : 'inferred'
    return new TraceFact({ instance: lookup }, () => ({ leaves, edges: [same(deferred)], certainty }))
  }
}
