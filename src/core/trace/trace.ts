import type { ModuleAddress } from '../address/address'
import type { AttributePath } from '../address/attribute-path'
import type { BaseText } from '../config/base-text'
import type { ModuleConfig, ResourceConfig } from '../config/module-config'
import type { Recursion } from '../deep-memo'
import { attempt, evaluate, EvaluationError, toPlanValue } from '../evaluate'
import type { Expression } from '../hcl/syntax'
import type { Action, Plan, ResourceChange, SourceFile, TerraformGraph } from '../plan/plan'
import type { PlanValue } from '../plan/plan-value'
import type { ProjectFiles } from '../project-files'
import type { Outlook, WorkLimit } from '../vocabulary'
import { agreementFor, type Agreement } from './agreement'
import { ChangedArguments } from './arguments/changed-arguments'
import { changedOutputs, unknownRepetitions } from './arguments/other-subjects'
import { Base } from './base/base'
import type { Root } from './blame/changed-argument'
import { isIgnored } from './blame/ignored'
import { evaluationWithFiles, type StaleFile } from './checked-files'
import type { Start } from './edits/start'
import { Starts } from './edits/starts'
import { FactFinder } from './facts/fact-finder'
import { FactGraph, type SettledFact } from './facts/fact-graph'
import { Forecast } from './forecast/forecast'
import { outlooksOf } from './forecast/outlook'
import { Verdicts } from './forecast/verdicts'
import type { Hazard, HazardKind, Hazards } from './hazards/hazard'
import { HazardFinder } from './hazards/hazard-finder'
import { referencedBy, type Referenced } from './infer/referenced'
import type { Instance } from './model/instance'
import { PlanIndex } from './model/plan-index'
import type { FindingQueries, MarkedValues, SecretQueries } from './queries'
import { referenceGraphOf, type ReferenceGraph } from '../config/reference-graph'
import type { Diagnoser } from './unintended/diagnoser'
import { isChangedOutside } from './unintended/outside-changes'
import type { WaitClause, WaitTarget } from './waits/wait-clause'
import { WaitSets } from './waits/wait-sets'
import { argumentAt } from './worlds/argument-at'
import { rootOutput } from './worlds/cells'
import { Evaluation } from './worlds/evaluation'
import { markingLens, type Marker } from './worlds/lens'
import { isMarked } from './worlds/marked-values'
import { World } from './worlds/world'
import { Worlds } from './worlds/worlds'

/** Why one change happens. */
export interface TracedChange {
  readonly instance: Instance
  readonly why: SettledFact
  /** The hazards whose fixes should save it; absent when none would. */
  readonly fixes: Hazards | undefined
  readonly outlook: Outlook
}

/** What a trace can use besides the plan and its configuration. */
export interface TraceInputs {
  readonly graph?: TerraformGraph
  readonly files?: ProjectFiles
  readonly base?: BaseText
  /** Is told now and then how many changes are traced. */
  readonly onTraced?: (count: number) => void
}

const PROGRESS_STEP = 250
const EXPLAINED: ReadonlySet<Action> = new Set(['update', 'create', 'delete', 'forget', 'read'])

/** Why each change of a plan happens. Nothing in it is masked. */
export class Trace implements FindingQueries, SecretQueries {
  readonly instances: readonly Instance[]
  readonly told: readonly Instance[]
  readonly recursion: Recursion
  readonly references: ReferenceGraph | undefined
  readonly facts: FactGraph
  /** The changed root outputs by name, and the blocks that planning failed on. They are not among `instances`. */
  readonly outputs: ReadonlyMap<string, Instance>
  readonly failures: readonly Instance[]
  readonly staleFiles: readonly StaleFile[]
  readonly base: Base | undefined
  private readonly evaluation: Evaluation
  private readonly worlds: Worlds
  private readonly waits: WaitSets | undefined
  private readonly hazards: HazardFinder
  private readonly diagnoser: Diagnoser
  private readonly starts: Starts
  private readonly explained = new Map<Instance, TracedChange>()

  constructor(
    readonly plan: Plan,
    readonly config: ModuleConfig | undefined,
    { graph, files, base, onTraced }: TraceInputs = {},
  ) {
    const { evaluation, staleFiles } = evaluationWithFiles(new PlanIndex(plan), config, files)
    this.evaluation = evaluation
    this.staleFiles = staleFiles
    const worlds = (this.worlds = new Worlds(evaluation))
    this.instances = evaluation.index.instances
    this.recursion = evaluation.recursion
    this.references = config && referenceGraphOf(config)
    this.waits = this.references && new WaitSets(evaluation, this.references)
    this.outputs = changedOutputs(evaluation)
    this.failures = unknownRepetitions(worlds)
    this.base =
      base && config && config.detail !== 'references' ? new Base(evaluation, config, base) : undefined
    const args = new ChangedArguments(
      worlds,
      graph,
      (influence) => finder.rootsOf(finder.behind(influence)),
      this.base?.oldText,
    )
    const finder: FactFinder = new FactFinder(worlds, args, this.waits)
    const facts = (this.facts = new FactGraph(finder))
    const goals = new Map<Instance, SettledFact>()
    const trace = (instance: Instance): void => {
      if (goals.has(instance)) return
      goals.set(instance, facts.add(finder.planned(instance)))
      if (goals.size % PROGRESS_STEP === 0) onTraced?.(goals.size)
    }
    const told = (this.told = this.instances.filter((one) => this.isToTell(one)))
    // Only what harms an existing object, or stops the plan, is worth a finding.
    for (const action of ['replace', 'update']) told.filter((one) => one.action === action).forEach(trace)
    this.failures.forEach(trace)
    this.hazards = new HazardFinder(evaluation, args.shifts, args.diagnoser, facts)
    const verdicts = new Verdicts(new Forecast(worlds, finder, this.hazards), finder, this.hazards, facts)
    told.filter(({ action }) => EXPLAINED.has(action)).forEach(trace)
    this.hazards.noteDiagnoses(facts)
    this.diagnoser = args.diagnoser
    this.outputs.forEach(trace)

    const outlookOf = outlooksOf(facts)
    for (const [instance, settled] of goals) {
      const verdict = verdicts.on(instance, settled)
      this.explained.set(instance, { instance, ...verdict, outlook: outlookOf(verdict) })
    }
    const roots = new Set([...facts.facts.values()].flatMap(({ own }) => own))
    this.starts = new Starts(evaluation, finder, this.hazards, [...roots], this.base)
  }

  /** A prediction leaves the saved plan's own changes to that plan's trace, unless a chain passes them. */
  isToTell({ change }: Instance): boolean {
    return !this.plan.prediction || change?.predicted !== undefined
  }

  /** For a replacement, update, destroy, creation or deferred read, and for one of `outputs` or `failures`. */
  explain(instance: Instance): TracedChange | undefined {
    return this.explained.get(instance)
  }

  /** What the refresh found, less what is only spelled otherwise and what the configuration's own blocks did. */
  get outsideChanges(): ResourceChange[] {
    const isOwn = (one: Instance): boolean =>
      one.drift !== undefined && !isChangedOutside(this.diagnoser, one)
    const own = new Set(this.instances.filter(isOwn).map(({ drift }) => drift))
    return this.plan.drift.filter((drift) => drift.action !== 'no-op' && !own.has(drift))
  }

  /** The edits or events that a root goes back to. */
  startsOf(root: Root): readonly Start[] {
    return this.starts.of(root)
  }

  get limitsReached(): ReadonlySet<WorkLimit> {
    return this.evaluation.limitsReached
  }

  instancesOf(block: string): readonly Instance[] {
    return this.evaluation.index.instancesOf(block)
  }

  configOf(instance: Instance): ResourceConfig | undefined {
    return this.evaluation.configOf(instance)
  }

  moduleAt(address: ModuleAddress): ModuleConfig | undefined {
    return this.evaluation.moduleAt(address)?.config
  }

  /** Whether ignore_changes keeps this part from changing the instance. */
  isIgnored(instance: Instance, path: AttributePath): boolean {
    return isIgnored(this.worlds.planned, instance, path)
  }

  /** Holds the evaluator against each configured argument of one instance. */
  agreementFor(instance: Instance): Agreement[] {
    return agreementFor(this.worlds.planned, instance)
  }

  hazardsOf<Kind extends HazardKind>(kind: Kind): Hazard<Kind>[] {
    return this.hazards.register.ofKind(kind)
  }

  twinOf(read: Instance): Instance | undefined {
    return this.hazards.twins.of(read)
  }

  waitClausesOf(read: Instance): readonly WaitClause[] {
    return this.waits?.clausesOf(read) ?? []
  }

  pendingIn(target: WaitTarget): readonly Instance[] {
    return this.waits?.pendingIn(target) ?? []
  }

  plannedValue(
    address: ModuleAddress,
    file: SourceFile | undefined,
    expression: Expression,
  ): PlanValue | undefined {
    const module = this.evaluation.moduleAt(address)
    const value = module && attempt(() => evaluate(expression, this.worlds.planned.scopeAt({ module, file })))
    return !value || value instanceof EvaluationError ? undefined : toPlanValue(value)
  }

  hasExpressions(instance: Instance): boolean {
    return this.evaluation.hasExpressions(instance)
  }

  referencedBy(instance: Instance, argument: string): Referenced | undefined {
    const module = this.evaluation.moduleOf(instance)
    return module && referencedBy(module, instance, argument)
  }

  follow(marker: Marker): MarkedValues {
    const world = new World(this.evaluation, markingLens(marker), true)
    return {
      reachesArgument: (instance, path) => isMarked(argumentAt(world, instance, path)),
      reachesOutput: (name) => isMarked(rootOutput(world, name)),
    }
  }
}
