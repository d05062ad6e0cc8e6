import { Excerpts } from '../analysis/build/excerpts'
import { configFromSources } from '../config/from-sources'
import { placeOf } from '../config/place'
import type { ReferenceGraph } from '../config/reference-graph'
import { trapsOf, type Trap } from '../findings'
import { installedFiles } from '../fixes'
import { InputError } from '../input-error'
import { assemblePlan } from '../plan/assemble-plan'
import type { ModuleSource, Plan, Tool } from '../plan/plan'
import { code } from '../prose'
import { holdsData } from '../providers'
import { MaskedSource } from '../secrets/masked-source'
import { modulesOf } from '../secrets/secret-text'
import { Secrets } from '../secrets/secrets'
import { unmarkedSecretsOf } from '../secrets/unmarked-secrets'
import { shownPatch } from '../secrets/shown-patch'
import { DormantHazards, Trace } from '../trace'
import type { CheckedModule, CheckFinding, CheckNotice } from './checked-module'
import { SilencingComments } from './silencing'

/** Not a rule, but silenced like one. */
const NOT_READ = 'module-not-read'

/** The traps of a root module, whatever its variables are. */
export function checkSources(sources: readonly ModuleSource[], tool: Tool): CheckedModule {
  return checkPlan(assemblePlan('binary', { tool, sources, marksSecrets: true }))
}

/** The traps of a plan's configuration, with its variables and instances. `added` is for a plan that holds no sources. */
export function checkPlan(plan: Plan, added?: readonly ModuleSource[]): CheckedModule {
  const sources = plan.sources ?? added
  if (!sources)
    throw new InputError(
      'Traps are in the sources: give the saved plan or the directory, or add --source DIR.',
    )
  const config = configFromSources(sources)
  const [problem] = modulesOf(config).flatMap(({ files, problems }) => (files.length > 0 ? problems : []))
  if (problem) throw new InputError(problem)

  const trace = new Trace(plan, config)
  const dormant = new DormantHazards(trace)
  const secrets = new Secrets([plan], trace, unmarkedSecretsOf(plan))
  const source = new MaskedSource(config, secrets, !plan.marksSecrets)
  const excerpts = new Excerpts()
  const installed = installedFiles(config)
  const files = new Set(modulesOf(config).flatMap((module) => module.files))
  const comments = new SilencingComments(files, source)

  const entryOf = (rule: string, trap: Trap): CheckFinding => {
    const { title, message, fix, place, setOffBy, consequences } = trap
    const { replaced = [], undecided = [], updated = [] } = consequences ?? {}
    const call = installed.get(place?.file?.path ?? '')?.call
    return {
      rule,
      title,
      message,
      fix,
      location: excerpts.locate(place) ?? null,
      setOffBy,
      replacements: replaced.map(({ block }) => block.id),
      replaces: replaced.map(({ block, path, place: at }) => ({
        address: block.id,
        argument: secrets.known.redact(path.join('.')),
        location: excerpts.locate(at) ?? null,
        instances: dormant.instancesOf(block),
      })),
      updates: [...undecided, ...updated].map(({ block }) => block.id),
      patch: shownPatch(trap.patch, source, secrets.known),
      silencedBecause: comments.reasonFor(rule, [place, call && placeOf(call.block)]),
    }
  }
  const found = trapsOf(dormant, trace)
    .map(({ rule, trap }) => ({ danger: dangerOf(trap, dormant), entry: entryOf(rule, trap) }))
    .sort((a, b) => b.danger - a.danger)
  const heard = found.filter(({ entry }) => entry.silencedBecause === undefined)

  const unread = unreadModules(dormant.references, comments, excerpts)
  const idle = comments
    .idle()
    .filter(({ place }) => !installed.has(place.file?.path ?? ''))
    .map(({ place, reason }): CheckNotice => ({
      text: reason
        ? 'This `knockon:ignore` silences nothing here: it must name the rule, on or right above the line of a finding.'
        : 'This `knockon:ignore` silences nothing: it needs a rule and a reason.',
      location: excerpts.locate(place) ?? null,
      isIncomplete: false,
    }))
  return {
    findings: heard.filter(({ danger }) => danger > 0).map(({ entry }) => entry),
    noise: heard.filter(({ danger }) => danger === 0).map(({ entry }) => entry),
    silenced: found.map(({ entry }) => entry).filter(({ silencedBecause }) => silencedBecause !== undefined),
    notices: [...unread, ...idle],
    excerpts: excerpts.quote(source),
  }
}

/** Data that is lost outweighs any number of replacements. It is 0 for noise. */
function dangerOf({ consequences }: Trap, dormant: DormantHazards): number {
  if (!consequences) return 1
  return consequences.replaced.reduce(
    (sum, { block, config }) => sum + (dormant.instancesOf(block) ?? 1) * (holdsData(config.type) ? 1e6 : 1),
    0,
  )
}

function unreadModules(
  graph: ReferenceGraph,
  comments: SilencingComments,
  excerpts: Excerpts,
): CheckNotice[] {
  const calls = [...graph.modules.values()].flatMap(({ config, caller }) =>
    caller && config.detail === 'partial' ? caller.call : [],
  )
  return [...new Map(calls.map(({ block, name }) => [block, name]))]
    .filter(([block]) => comments.reasonFor(NOT_READ, [placeOf(block)]) === undefined)
    .map(([block, name]) => ({
      text: `${code(`module.${name}`)} is not at hand, so traps in it or through it are not seen. \`terraform get\` installs modules, and needs no state.`,
      location: excerpts.locate(placeOf(block)) ?? null,
      isIncomplete: true,
    }))
}
