import type { AttributePath } from '../../address/attribute-path'
import { placeOf } from '../../config/place'
import type { Hop } from '../../evaluate'
import type { Action } from '../../plan/plan'
import { append, remember } from '../../remember'
import { secretsIn } from '../../secrets/masked-value'
import { redactRanges } from '../../secrets/secret-strings'
import type { Secrets } from '../../secrets/secrets'
import {
  hopsOf,
  instancesAt,
  placeOfHop,
  type Base,
  type Edge,
  type Edit,
  type Instance,
  type Root,
  type SettledFact,
  type Trace,
  type TracedChange,
} from '../../trace'
import { certaintyOf } from '../../vocabulary'
import type {
  Change,
  ExplainedChange,
  Explanation,
  Fact,
  Failure,
  Link,
  Replacement,
  RootReason,
  RouteStep,
} from '../analysis'
import { CauseGroups, type CauseGroup } from './cause-groups'
import { causesOf, onlyDiffers, type Numbering, type UntoldCause } from './causes'
import type { ChangeEntries } from './change-entries'
import { editEntries } from './edit-entries'
import type { Excerpts } from './excerpts'

/** The arguments that force a replacement, as finely as the trace tells them. */
export function forcingPaths({ instance, why }: TracedChange): readonly AttributePath[] {
  const paths = [
    ...why.fact.reasons.args.map(({ path }) => path),
    ...why.own.flatMap(({ path }) => (path ? [path] : [])),
  ]
  return paths.length > 0 ? paths : (instance.change?.replacePaths ?? [])
}

const positionsOf = (instances: Iterable<Instance | undefined>): Map<Instance | undefined, number> =>
  new Map([...instances].map((instance, position) => [instance, position]))

/** Writes the trace's facts, links and causes in the terms of an Analysis. */
export class TraceEntries {
  readonly causes: readonly UntoldCause[]
  readonly rootSets: number[][] = []
  readonly causeSets: number[][] = []
  private readonly numbers: Numbering
  private readonly changes: readonly TracedChange[]
  private readonly groups: CauseGroups
  private readonly causeNumbers: Map<CauseGroup, number>
  private readonly paths = new Map<object, string>()
  private readonly sets = new Map<readonly Root[], number>()

  constructor(
    private readonly trace: Trace,
    /** The instances of the analysis's changes, and the names of its outputs, in their order. */
    private readonly shown: {
      readonly instances: readonly Instance[]
      readonly changes: readonly Change[]
      readonly outputs: readonly string[]
    },
    private readonly entries: ChangeEntries,
    private readonly excerpts: Excerpts,
    private readonly findings: ReadonlyMap<Instance, readonly number[]>,
    secrets: Secrets,
  ) {
    const changes = positionsOf(shown.instances)
    // A prediction shows the planned replacements that its chains pass, and does not explain them.
    const replacements = positionsOf(
      shown.instances.filter((one) => one.action === 'replace' && trace.explain(one)),
    )
    const outputs = positionsOf(shown.outputs.map((name) => trace.outputs.get(name)))
    const failures = positionsOf(trace.failures)
    const facts = new Map<Root, number[]>()
    for (const { own, position } of trace.facts.facts.values())
      for (const root of own) append(facts, root, position)
    this.numbers = {
      changes: shown.changes,
      change: (instance) => changes.get(instance),
      replacement: (instance) => replacements.get(instance),
      output: (instance) => outputs.get(instance),
      failure: (instance) => failures.get(instance),
      factsWith: (root) => facts.get(root) ?? [],
      locate: (place) => excerpts.locate(place),
      isInsideSecret: ({ instance, path = [] }) =>
        secrets.visiblePath(instance.address, [...path, '']).length <= path.length,
      mask: (text) => redactRanges(text, secretsIn(text, secrets.known)),
    }
    const subjects = [...shown.instances, ...trace.failures, ...trace.outputs.values()]
    this.changes = subjects.flatMap((instance) => trace.explain(instance) ?? [])
    this.groups = new CauseGroups(trace, this.changes)
    const causes = causesOf(this.groups.all, this.numbers)
    this.causes = causes.map(({ cause }) => cause)
    this.causeNumbers = new Map(causes.map(({ group }, position) => [group, position]))
  }

  /** To be asked last, when every root set is known. */
  edits(base: Base): ReturnType<typeof editEntries> {
    const causesOf = (root: Root, edit: Edit): number[] =>
      this.groups
        .startsOf(root)
        .flatMap(({ group, start }) =>
          'edit' in start && start.edit === edit ? (this.causeNumbers.get(group) ?? []) : [],
        )
    return editEntries(
      this.trace,
      base,
      { changes: this.changes, rootSets: [...this.sets.keys()], causesOf },
      this.numbers,
    )
  }

  facts(): Fact[] {
    const { numbers } = this
    return [...this.trace.facts.facts.values()].map(({ fact: { subject }, own }) => {
      if (subject.wait) {
        const { rule, place } = subject.wait.clause
        return { wait: { rule, location: this.excerpts.locate(place) } }
      }
      const { instance } = subject
      const roots = own.length > 0 ? own.map((root) => this.reason(root)) : undefined
      if (!instance.declared) return { change: numbers.change(instance), roots }
      return { output: numbers.output(instance), failure: numbers.failure(instance), roots }
    })
  }

  links(): Link[] {
    return [...this.trace.facts.facts.values()].flatMap((to) => to.edges.map((edge) => this.link(edge, to)))
  }

  replacements(): Replacement[] {
    return this.traced((action) => action === 'replace').map(([traced, change]) => ({
      change,
      forcedBy: [
        ...new Set(forcingPaths(traced).map((path) => this.entries.pathText(traced.instance.address, path))),
      ],
      ...this.explanation(traced),
    }))
  }

  otherChanges(): ExplainedChange[] {
    return this.traced((action) => action !== 'replace').map(([traced, change]) => ({
      change,
      ...this.explanation(traced),
    }))
  }

  ofOutput(name: string): Explanation | undefined {
    const instance = this.trace.outputs.get(name)
    const traced = instance && this.trace.explain(instance)
    return traced && this.explanation(traced)
  }

  failures(): Failure[] {
    return this.trace.failures.flatMap((instance) => {
      const traced = this.trace.explain(instance)
      const [attribute] = instance.declared?.body.attributes.values() ?? []
      if (!traced || !attribute) return []
      const { text: address, block } = instance.address
      return {
        address,
        block,
        argument: attribute.name,
        location: this.excerpts.locate(placeOf(attribute)),
        ...this.explanation(traced),
      }
    })
  }

  private traced(accepts: (action: Action) => boolean): [TracedChange, number][] {
    return this.shown.instances.flatMap((instance, change): [TracedChange, number][] => {
      const traced = accepts(instance.action) ? this.trace.explain(instance) : undefined
      return traced ? [[traced, change]] : []
    })
  }

  private explanation({ instance, why, fixes, outlook }: TracedChange): Explanation {
    return {
      fact: why.position,
      rootSet: remember(this.sets, why.roots, () => this.addSet(why.roots)),
      certainty: certaintyOf(why.doubts),
      doubts: why.doubts,
      avoidable: fixes !== undefined,
      outlook,
      findings: this.findings.get(instance) ?? [],
    }
  }

  private addSet(roots: readonly Root[]): number {
    const ascending = (a: number, b: number): number => a - b
    this.causeSets.push(
      this.groups
        .of(roots)
        .flatMap((group) => this.causeNumbers.get(group) ?? [])
        .sort(ascending),
    )
    return (
      this.rootSets.push(
        instancesAt(roots)
          .flatMap((instance) => this.numbers.change(instance) ?? [])
          .sort(ascending),
      ) - 1
    )
  }

  private reason(root: Root): RootReason {
    const { instance, kind, path, place, detail, level } = root
    return {
      kind,
      attribute: path && !instance.declared ? this.entries.pathText(instance.address, path) : undefined,
      location: this.excerpts.locate(place),
      detail,
      onlyDiffers: onlyDiffers(root) || undefined,
      call: level && level.name !== instance.address.block ? level.name : undefined,
      starts: this.groups.startsOf(root).map(({ group, start }) => ({
        cause: this.causeNumbers.get(group) ?? -1,
        ...('event' in start
          ? {}
          : { location: this.excerpts.locate(start.place), route: this.route(start.hops) }),
      })),
    }
  }

  private link({ from, kind, doubt, influence, arg, place }: Edge, to: SettledFact): Link {
    const source = influence?.source
    return {
      from: this.trace.facts.settled(from).position,
      to: to.position,
      kind,
      certainty: certaintyOf([doubt]),
      fromAttribute: source && this.pathOf(source),
      toAttribute: arg && this.pathOf(arg),
      location: this.excerpts.locate(place),
      route: this.route(hopsOf(influence?.trail)),
    }
  }

  /** Of a source or an argument, each of which can be at the end of thousands of links. */
  private pathOf(part: { readonly instance: Instance; readonly path: AttributePath }): string {
    const { instance, path } = part
    return remember(this.paths, part, () =>
      this.entries.pathText(instance.address, instance.declared ? path.slice(0, 1) : path),
    )
  }

  private route(hops: readonly Hop[]): RouteStep[] | undefined {
    const steps: RouteStep[] = []
    hops.forEach((hop, index) => {
      const { kind, name, module } = hop
      if (kind !== 'reference')
        steps.push({ kind, name, module, location: this.excerpts.locate(placeOfHop(hop, hops[index - 1])) })
    })
    return steps.length > 0 ? steps : undefined
  }
}
