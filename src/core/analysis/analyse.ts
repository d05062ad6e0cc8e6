import type { BaseText } from '../config/base-text'
import { configFromJson } from '../config/from-json'
import { configFromSources } from '../config/from-sources'
import type { ModuleConfig } from '../config/module-config'
import { findingsOf } from '../findings'
import type { ModuleSource, Plan, TerraformGraph } from '../plan/plan'
import type { ProjectFiles } from '../project-files'
import { maskKeys } from '../secrets/mask-keys'
import { MaskedSource } from '../secrets/masked-source'
import { modulesOf } from '../secrets/secret-text'
import { Secrets } from '../secrets/secrets'
import { unmarkedSecretsOf } from '../secrets/unmarked-secrets'
import { predictPlan, Trace, type Instance, type Supposition } from '../trace'
import type { Analysis } from './analysis'
import { ChangeEntries } from './build/change-entries'
import { dependenciesOf } from './build/dependencies'
import { describePlan, outputEntries, summarise } from './build/description'
import { Excerpts } from './build/excerpts'
import { fileDiffs } from './build/file-diffs'
import { findingEntries, type PlanFixes } from './build/finding-entries'
import { noticesOf } from './build/notices'
import { storyOf } from './build/story'
import { forcingPaths, TraceEntries } from './build/trace-entries'
import { TraceGraph } from './trace-graph'

export interface AnalyseOptions {
  /** For a plan that does not hold its own. */
  readonly sources?: readonly ModuleSource[]
  /** In place of that of the sources. */
  readonly config?: ModuleConfig
  readonly graph?: TerraformGraph
  /** What `file()` and its like read. */
  readonly files?: ProjectFiles
  /** The text before the edits. */
  readonly base?: BaseText
  /** The same plan read from `show -json`, for the secret marks that only a provider's schema has. */
  readonly marks?: Plan
  /** Shows the values of a plan that does not mark its secrets. What is known to be secret stays hidden. */
  readonly revealValues?: boolean
  /** For a caller that shows no values: they are then neither examined nor formatted. */
  readonly omitValues?: boolean
  /** For a prediction that is told beside its plan: it has no text of its own to fix or to draw. */
  readonly omitAdvice?: boolean
  /** Explains the plan that this would bring, in place of the given one. */
  readonly supposition?: Supposition
  /** For a caller that combines or applies the findings' fixes. */
  readonly onFixes?: (fixes: PlanFixes) => void
  readonly onProgress?: (stage: string) => void
}

export function configOf(plan: Plan, added: readonly ModuleSource[] | undefined): ModuleConfig | undefined {
  const sources = plan.sources ?? added
  if (sources) return configFromSources(sources)
  return plan.configuration ? configFromJson(plan.configuration) : undefined
}

/** Every instance that changes, moves or is imported, and every other one that a chain passes. */
function shownInstances(trace: Trace): Instance[] {
  const traced = new Set([...trace.facts.facts.keys()].map(({ subject }) => subject.instance))
  return trace.instances.filter(
    (one) =>
      traced.has(one) ||
      (trace.isToTell(one) &&
        (one.action !== 'no-op' || one.change?.movedFrom !== undefined || one.change?.importing === true)),
  )
}

/** Explains a plan. This is the one place where secrets are masked: nothing downstream sees any. */
export function analyse(given: Plan, options: AnalyseOptions = {}): Analysis {
  return analyseInFull(given, options).analysis
}

/** Also gives, unmasked, the plan that was explained and what is secret in it. */
export function analyseInFull(
  given: Plan,
  options: AnalyseOptions,
): { analysis: Analysis; plan: Plan; secrets: Secrets } {
  const graph = options.graph ?? given.graph
  options.onProgress?.('Reading the configuration')
  const config = options.config ?? configOf(given, options.sources)
  const plan = options.supposition ? predictPlan(given, config, options.supposition, options.files) : given
  options.onProgress?.('Tracing changes')
  // Before the trace, which needs the states: another thread may still be searching them.
  const unmarked = unmarkedSecretsOf(plan)
  const trace = new Trace(plan, config, {
    onTraced: (count) => options.onProgress?.(`Tracing changes: ${count} done`),
    graph,
    base: options.base,
    files: options.files,
  })

  options.onProgress?.('Masking secrets')
  const secrets = new Secrets([...new Set([plan, given, options.marks ?? given])], trace, unmarked)
  const valuesWithheld = !(
    plan.marksSecrets ||
    options.marks?.marksSecrets === true ||
    options.revealValues === true
  )
  const excerpts = new Excerpts()
  const entries = new ChangeEntries(
    trace,
    secrets,
    excerpts,
    options.omitValues ? 'omitted' : valuesWithheld ? 'withheld' : 'shown',
  )
  const instances = shownInstances(trace)
  const positions = new Map(instances.map((instance, position) => [instance, position]))
  const replaced = instances.flatMap((one) => (one.action === 'replace' ? (trace.explain(one) ?? []) : []))
  const changes = entries.ofInstances(
    instances,
    new Map(replaced.map((one) => [one.instance, forcingPaths(one)])),
  )
  const source = new MaskedSource(config, secrets, valuesWithheld)
  const showsValues = !options.omitValues && !valuesWithheld
  const { findings, byInstance, ...fixes } = findingEntries(
    options.omitAdvice ? [] : findingsOf(trace),
    trace,
    instances,
    excerpts,
    source,
    secrets.known,
    showsValues,
  )
  options.onFixes?.(fixes)
  const outputs = outputEntries(plan, secrets, !showsValues)
  const shown = { instances, changes, outputs: outputs.map(({ name }) => name) }
  const traced = new TraceEntries(trace, shown, entries, excerpts, byInstance, secrets)

  const analysis: Analysis = {
    plan: describePlan(plan, config, secrets, valuesWithheld),
    summary: summarise(plan),
    notices: noticesOf(plan, trace, {
      sources: options.sources,
      graph: options.graph,
      valuesWithheld,
    }),
    changes,
    untouched: trace.instances.filter((one) => !positions.has(one)).map(({ address }) => address.text),
    drift: entries.ofDrift(plan.prediction ? [] : trace.outsideChanges),
    outputs: outputs.map((output) => ({ ...output, why: traced.ofOutput(output.name) })),
    facts: traced.facts(),
    links: traced.links(),
    replacements: traced.replacements(),
    otherChanges: traced.otherChanges(),
    failures: traced.failures(),
    rootSets: traced.rootSets,
    causeSets: traced.causeSets,
    causes: [],
    base: trace.base &&
      config && {
        label: trace.base.label,
        ...traced.edits(trace.base),
        files: fileDiffs(config, trace.base.old, source),
      },
    findings,
    dependencies: options.omitAdvice
      ? { basis: 'none', nodes: [], edges: [] }
      : dependenciesOf(trace, { graph, recordedDependencies: plan.recordedDependencies }, excerpts),
    excerpts: excerpts.quote(source),
  }
  const stripsMarks =
    config !== undefined &&
    modulesOf(config).some(({ files }) => files.some(({ text }) => text.includes('nonsensitive(')))
  const told = new TraceGraph(analysis)
  const causes = traced.causes.map((cause, position) => ({ ...cause, story: storyOf(told, cause, position) }))
  return { analysis: maskKeys({ ...analysis, causes }, secrets.known, stripsMarks), plan, secrets }
}
