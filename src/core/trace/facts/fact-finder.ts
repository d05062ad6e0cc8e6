import { pathsOverlap, type AttributePath } from '../../address/attribute-path'
import { planValueAt } from '../../plan/plan-value'
import { SENSITIVE_PLACEHOLDER } from '../../plan/text/value-diff'
import { isIgnored } from '../blame/ignored'
import {
  isConfigured,
  isUnknown,
  unknownPart,
  type ChangedArgument,
  type Influence,
  type Root,
} from '../blame/changed-argument'
import type { ChangedArguments } from '../arguments/changed-arguments'
import { attributeNames, type Instance } from '../model/instance'
import { followsUpdates, forcesReplacement, mirroredArgument, staysInUpdate } from '../../providers'
import { compareExactly, isRedrawn } from '../../values'
import type { RootKind } from '../../vocabulary'
import type { AttributeSource } from '../model/sources'
import type { WaitSets } from '../waits/wait-sets'
import { DeepMemo } from '../../deep-memo'
import type { Worlds } from '../worlds/worlds'
import { same, TraceFact, type Edge, type Reasons } from './fact'
import { FactGraph, instancesAt } from './fact-graph'
import { FactTable } from './fact-table'
import { ForcingPaths } from './forcing'
import { LookupFacts } from './lookup-facts'
import { firedTriggers } from './triggers'

/** Takes one step back from each kind of fact. The walk is elsewhere. */
export class FactFinder {
  private readonly table: FactTable
  private readonly lookups: LookupFacts
  private readonly forcing: ForcingPaths
  private readonly roots: DeepMemo<TraceFact, readonly Root[]>

  constructor(
    private readonly worlds: Worlds,
    private readonly changedArguments: ChangedArguments,
    waits: WaitSets | undefined,
  ) {
    const { evaluation } = worlds
    this.table = new FactTable(worlds.planned)
    this.lookups = new LookupFacts(evaluation, changedArguments, waits, this.table, this)
    this.forcing = new ForcingPaths(evaluation.index)
    // A graph of its own, so that facts which are weighed and then dropped stay out of the answer.
    const graph = new FactGraph(this)
    this.roots = new DeepMemo(evaluation.recursion, (fact) => graph.add(fact).roots, [])
  }

  rootsBehind(fact: TraceFact): readonly Root[] {
    return this.roots.get(fact)
  }

  /** The instances that a fact's roots are at, for the few steps that depend on what lies further back. */
  rootsOf(fact: TraceFact): readonly Instance[] {
    return instancesAt(this.rootsBehind(fact))
  }

  /** What the plan does to the instance. */
  planned(instance: Instance): TraceFact {
    if (instance.isDeferred) return this.lookups.late(instance)
    return instance.action === 'replace' ? this.replaced(instance) : this.changed(instance)
  }

  /** The instance is replaced, or is made again after it vanished. */
  replaced(instance: Instance): TraceFact {
    return this.table.fact(
      instance,
      'replaced',
      () =>
        this.asSupposed(instance) ??
        (instance.hasVanished ? this.whyMadeAgain(instance) : this.whyReplaced(instance)),
    )
  }

  /** The instance has a pending change, or is read during apply. */
  changed(instance: Instance): TraceFact {
    if (instance.isDeferred) return this.lookups.deferred(instance)
    if (instance.action !== 'replace' && !instance.hasVanished) return this.itsOwnChange(instance)
    const replaced = this.replaced(instance)
    return this.table.choose(instance, 'changed', () => {
      const forcing = replaced.reasons.args
      const args = this.configuredChanges(instance).filter((arg) => !forcing.includes(arg))
      return args.length > 0
        ? new TraceFact({ instance }, () => ({ args, edges: [same(replaced)] }))
        : replaced
    })
  }

  behind({
    instance,
    source,
    onlyUnknown,
  }: Pick<Influence, 'instance' | 'source' | 'onlyUnknown'>): TraceFact {
    if (source) return onlyUnknown ? this.unknown(source) : this.attribute(source)
    return instance.presence ? this.itsOwnChange(instance) : this.changed(instance)
  }

  /** That a new lookup exists owes nothing to what it waits for. */
  private itsOwnChange(instance: Instance): TraceFact {
    return this.table.fact(instance, 'changed', () => this.asSupposed(instance) ?? this.whyChanged(instance))
  }

  /** This part of the instance is unknown, or not as it was. */
  attribute(source: AttributeSource): TraceFact {
    const { instance, path, attribute } = source
    if (instance.isRemoved) return this.lost(source)
    if (instance.presence) return source.isUnknown ? this.changed(instance) : this.itsOwnChange(instance)
    return this.table.choose(instance, `${source.difference} ${path.join('\n')}`, () => {
      if (instance.action === 'replace' && isIgnored(this.worlds.planned, instance, path))
        return new TraceFact({ instance }, () => this.whyNoLongerIgnored(source))
      const args = this.argumentsOfSource(source).filter(isConfigured)
      if (args.length > 0) return new TraceFact({ instance }, () => ({ args }))
      if (instance.address.mode === 'data') return this.lookups.result(instance, path)
      const isRemade = instance.action === 'replace' || instance.hasVanished
      return isRemade ? this.computed(instance, attribute) : this.changed(instance)
    })
  }

  /** A change that would have reached a removed instance would also, alone, have changed what was read of it. */
  private lost({ instance, attribute }: AttributeSource): TraceFact {
    const { type } = instance.address
    const removed = this.itsOwnChange(instance)
    return this.table.choose(instance, `lost ${attribute}`, () => {
      const mirrored = mirroredArgument(type, attribute)
      const isNewOnReplacement = attribute === 'id' || mirrored !== undefined
      const follows = ({ path: [name] }: ChangedArgument): boolean =>
        name === (mirrored ?? attribute) ||
        (isNewOnReplacement && forcesReplacement(type, String(name)) === true)
      const args = this.changedArguments.hadItStayed(instance).filter(follows)
      return args.length > 0 ? new TraceFact({ instance }, () => ({ args, edges: [same(removed)] })) : removed
    })
  }

  /** A new object's computed attribute also has the roots of its other changes, if an update would make it unknown. */
  private computed(instance: Instance, attribute: string): TraceFact {
    const { type } = instance.address
    const replaced = this.replaced(instance)
    if (this.worlds.evaluation.index.isRecomputedInUpdates(type, attribute)) return this.changed(instance)
    if (staysInUpdate(type, attribute)) return replaced
    const changed = this.changed(instance)
    if (changed === replaced || mirroredArgument(type, attribute)) return changed
    const likeliest = followsUpdates(type, attribute) ? changed : replaced
    return this.table.choose(instance, `recomputed ${likeliest === changed}`, () => {
      if (this.rootsOf(changed).length > this.rootsOf(replaced).length)
        return new TraceFact({ instance }, () => ({ edges: [{ ...same(likeliest), doubt: 'recomputed' }] }))
      // An edit that only may have made it unknown is no cause beside one of the same instance that surely has.
      const isEditedToo = changed.reasons.args.every(({ influences }) => influences.length === 0)
      const isForcedByEdit = replaced.reasons.args.some(({ own }) =>
        own.some(({ kind }) => kind === 'edited'),
      )
      return isEditedToo && isForcedByEdit ? replaced : likeliest
    })
  }

  /** This part is unknown. What else is true of it is left out. */
  private unknown(source: AttributeSource): TraceFact {
    const { instance, path } = source
    return this.table.choose(instance, `unknown ${path.join('\n')}`, () => {
      const args = this.argumentsOfSource(source).filter(isConfigured)
      if (args.length > 0) return new TraceFact({ instance }, () => ({ args: args.map(unknownPart) }))
      return instance.isDeferred ? this.lookups.onlyDeferred(instance) : this.attribute(source)
    })
  }

  /**
   * A replacement takes up the new value of an ignored argument, so a root must both change the value and bring the
   * replacement. If the text was edited, that may have been long ago, and then any replacement changes the value.
   */
  private whyNoLongerIgnored({ instance, path }: AttributeSource): Reasons {
    const restsOn = this.replaced(instance)
    const replacing = new Set(this.rootsOf(restsOn))
    const narrowed = (influence: Influence): Influence[] => {
      const roots = this.rootsOf(this.behind(influence)).filter(
        (root) => replacing.has(root) && (influence.onlyRoots?.has(root) ?? true),
      )
      return roots.length > 0 ? [{ ...influence, onlyRoots: new Set(roots) }] : []
    }
    const all = this.changedArguments
      .at(instance, path, instance.previous, { evenIgnored: true })
      .filter(isConfigured)
    const args = all
      .map((arg) => ({ ...arg, influences: arg.influences.flatMap(narrowed) }))
      .filter(({ influences }) => influences.length > 0)
    if (args.length === 0 || all.some(({ own }) => own.length > 0))
      return { edges: [same(restsOn)], doubt: 'ignored-edit' }
    return { args, restsOn }
  }

  private argumentsOfSource({
    instance,
    path,
    difference,
    planned,
    previous,
  }: AttributeSource): ChangedArgument[] {
    if (difference === 'unrecorded') return []
    const args = this.changedArguments.at(instance, path, instance.previous)
    if (difference === 'value') return args
    const isNewOrGone = ({ path: inner }: ChangedArgument): boolean => {
      const step = inner.slice(path.length, path.length + 1)
      return (
        step.length === 0 ||
        planValueAt(planned, step) === undefined ||
        planValueAt(previous, step) === undefined
      )
    }
    return args.filter(isNewOrGone)
  }

  private configuredChanges(instance: Instance): ChangedArgument[] {
    if (!instance.hasVanished) return this.changedArguments.all(instance).filter(isConfigured)
    // A creation lists every argument, and only the source tells which of them have changed.
    if (this.worlds.evaluation.moduleOf(instance)?.config.detail !== 'source') return []
    return attributeNames(instance)
      .flatMap((name) => this.changedArguments.at(instance, [name], instance.previous))
      .filter(isConfigured)
  }

  /** What a what-if supposes needs no other reason, and the saved plan's edits to that instance are none. */
  private asSupposed(instance: Instance): Reasons | undefined {
    return instance.change?.predicted?.isSupposed
      ? { own: this.table.itself(instance, 'supposed') }
      : undefined
  }

  /** What would have replaced the object, had it still been there, is a reason too. */
  private whyMadeAgain(instance: Instance): Reasons {
    const { paths, isGuess } = this.forcing.of(instance)
    const forces = ({ path }: ChangedArgument): boolean =>
      !isGuess && paths.some((forcing) => pathsOverlap(forcing, path))
    const args = this.configuredChanges(instance).filter(forces)
    const { diagnosis, influences = [] } = this.changedArguments.diagnoser.ofVanished(instance) ?? {}
    const edges = influences.map((influence): Edge => {
      return {
        from: this.behind(influence),
        kind: 'unknown',
        doubt: influence.doubt,
        influence,
        place: diagnosis?.place,
      }
    })
    if (edges.length > 0) return { args, edges }
    const owner = diagnosis?.kind === 'contested' ? diagnosis.owner.address.text : undefined
    return {
      args,
      own: this.table
        .itself(instance, owner ? 'contested' : 'vanished')
        .map((root) => ({ ...root, detail: owner })),
    }
  }

  private whyReplaced(instance: Instance): Reasons {
    const reason = instance.change?.reason
    const { paths, isGuess } = this.forcing.of(instance)
    const all = [
      ...new Set(paths.flatMap((path) => this.changedArguments.at(instance, path, instance.refreshed))),
    ]
    const args = all.filter(isConfigured)
    const edges = firedTriggers(this.worlds.planned, instance).map(
      ({ place, instance: watched, source }): Edge => {
        const fired = { instance: watched, source }
        const influence: Influence = {
          ...fired,
          kind: 'changed',
          doubt: this.worlds.evaluation.index.listsAll ? undefined : 'no-source',
        }
        return { from: this.behind(fired), kind: 'trigger', doubt: influence.doubt, influence, place }
      },
    )
    const hidesTaint =
      reason === 'replace_by_triggers' &&
      this.worlds.evaluation.index.plan.refreshedState?.isTainted(instance.address)
    if (reason === 'replace_because_tainted' || hidesTaint)
      return { args, edges, own: this.table.itself(instance, 'tainted') }
    if (reason === 'replace_by_request') return { args, edges, own: this.table.itself(instance, 'requested') }
    if (reason === 'replace_by_triggers' && edges.length === 0)
      return { args, ...this.guessTrigger(instance) }

    const named = instance.change?.replacePaths ?? []
    const decided = all.find(
      (arg) =>
        arg.byProvider &&
        !isUnknown(arg) &&
        named.some((path) => path.length === arg.path.length && pathsOverlap(path, arg.path)),
    )
    if (!decided && args.length + edges.length > 0)
      return { args, edges, doubt: isGuess ? 'forcing-unknown' : null }
    if (named.length === 0) return this.table.unexplained(instance)
    const hidden = this.hiddenChange(instance, named)
    if (hidden && !decided) return hidden
    const { evaluation } = this.worlds
    const isSeen = evaluation.index.listsAll && evaluation.configOf(instance) !== undefined
    return {
      args,
      edges,
      own: this.table.itself(instance, 'provider', decided?.path ?? named[0]),
      doubt: isSeen ? null : 'no-source',
    }
  }

  /** Text prints a sensitive value alike whether it is edited, unknown or as it was. */
  private hiddenChange(instance: Instance, paths: readonly AttributePath[]): Reasons | undefined {
    const path = paths.find((one) => planValueAt(instance.planned, one) === SENSITIVE_PLACEHOLDER)
    return path && { own: this.table.itself(instance, 'concealed', path), doubt: 'unexplained' }
  }

  /** Whether the provider changes a known value by itself, which no fix upstream would undo. */
  isChangedByProvider(instance: Instance): boolean {
    return this.changedArguments.all(instance).some((arg) => arg.byProvider && !isUnknown(arg))
  }

  /** Only the source names a trigger, and it is always in the same module. */
  private guessTrigger(instance: Instance): Reasons {
    const edges = this.changedArguments.inferrer
      .guessTriggers(instance)
      .map((other): Edge => ({ from: this.changed(other), kind: 'trigger', doubt: 'nearness' }))
    return edges.length > 0 ? { edges } : this.table.unexplained(instance)
  }

  private whyChanged(instance: Instance): Reasons {
    if (instance.isAdded || instance.isRemoved) {
      const own = this.table.itself(instance, instance.isAdded ? 'created' : 'removed')
      return { own, doubt: this.changedArguments.shown?.doubtAboutPresence(instance) }
    }
    if (instance.address.mode === 'ephemeral') return { own: this.table.itself(instance, 'provider') }
    const all = instance.action === 'update' ? this.changedArguments.all(instance) : []
    const args = all.filter(isConfigured)
    if (args.length > 0) return { args }
    const hidden = this.hiddenChange(
      instance,
      attributeNames(instance).map((name) => [name]),
    )
    if (hidden) return hidden
    if (instance.planned === null) return this.table.unexplained(instance)
    const path = all.find((arg) => !isUnknown(arg))?.path
    return { own: this.table.itself(instance, kindWithoutArguments(instance, path), path) }
  }
}

/** Why an instance changes while none of its arguments does. `path` is a known value that changes all the same. */
function kindWithoutArguments(
  { action, change, previous, refreshed, planned }: Instance,
  path: AttributePath | undefined,
): RootKind {
  if (change?.importing) return 'imported'
  if (action === 'no-op') return isRedrawn(previous, refreshed) ? 'read-back' : 'drifted'
  const isAsItWas = !path && compareExactly(refreshed, planned) !== 'different'
  return isAsItWas && change?.sensitivePaths.length ? 'marked' : 'provider'
}
