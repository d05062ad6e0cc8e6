import { createHash } from 'node:crypto'
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { type Edit, type EditKind, filesAfter, filesNarrowedTo, FORMER, type Scenario } from './edits'
import { generateScenario } from './generate'
import { type Attributes, type PlannedChange, State, TerraformFailure, Workspace } from './workspace'

/** Raise it when a change in this file makes older recordings wrong. The generator needs none: its text is hashed. */
const RECORDING_VERSION = 2
const SETTLING_ROUNDS = 20

/** One edit at one address, planned alone. */
export interface Trial {
  readonly kind: EditKind
  /** One instance, unless a new or removed key brings several with it. */
  readonly roots: readonly string[]
  readonly replaces: readonly string[]
}

export interface Outcome {
  /** Every instance that there was before the edits. */
  readonly existing: readonly string[]
  readonly trials: readonly Trial[]
  /** The plan of all edits together. */
  readonly joint: readonly PlannedChange[]
  /** Its replacements whose forcing value ends up as it was. */
  readonly needless: readonly string[]
}

export interface Recording {
  readonly seed: number
  /** Holds before/, after/, joint.tfplan and outcome.json. */
  readonly directory: string
  readonly outcome: Outcome | { readonly refused: string }
}

/** Runs Terraform on a seed's scenario, unless the cache already holds the result. */
export function recordingOf(seed: number, cache: string): Recording {
  const scenario = generateScenario(seed)
  const hash = createHash('sha256').update(JSON.stringify([RECORDING_VERSION, scenario]))
  const directory = join(cache, `${seed}-${hash.digest('hex').slice(0, 8)}`)
  const path = join(directory, 'outcome.json')
  if (!existsSync(path)) {
    rmSync(directory, { recursive: true, force: true })
    let outcome: Recording['outcome']
    try {
      outcome = record(scenario, directory)
    } catch (error) {
      if (!(error instanceof TerraformFailure)) throw error
      outcome = { refused: error.message }
    }
    writeFileSync(path, JSON.stringify(outcome, null, 1))
  }
  return { seed, directory, outcome: JSON.parse(readFileSync(path, 'utf8')) as Recording['outcome'] }
}

function record(scenario: Scenario, directory: string): Outcome {
  const original = filesAfter(scenario, [])
  const workspace = new Workspace(join(directory, 'after'))
  workspace.write(original)
  workspace.init()
  const applied = workspace.apply()
  const before = new Workspace(join(directory, 'before'))
  before.write(original)
  before.restore(applied)
  if (workspace.plan().some(({ action }) => action !== 'looked-up')) {
    throw new TerraformFailure('the configuration has changes straight after it is applied')
  }

  /** Taints and former names go into the state and `-replace` onto the command line. */
  function plan(files: Record<string, string>, edits: readonly Edit[], ...args: string[]): PlannedChange[] {
    const state = new State(applied.text())
    for (const edit of edits) {
      if (edit.target && edit.kind === 'move') state.rename(edit.target.block, edit.target.block + FORMER)
      const target = state.instances.find(({ address }) => address === addressesOf(edit, applied)[0])
      if (target && edit.kind === 'taint') target.entry.status = 'tainted'
      if (target && edit.kind === 'replace') args.push(`-replace=${target.address}`)
    }
    workspace.write(files)
    workspace.restore(state)
    return workspace.plan(...args)
  }

  const trials = scenario.edits
    .filter(({ kind }) => kind !== 'move')
    .flatMap((edit) =>
      addressesOf(edit, applied).map((address): Trial => {
        const changes = plan(filesNarrowedTo(scenario, edit, address), [edit])
        const roots = edit.kind === 'keys' ? addedOrRemoved(changes, applied) : [address]
        return { kind: edit.kind, roots, replaces: replacedIn(changes).map((change) => change.address) }
      }),
    )
  const joint = plan(filesAfter(scenario, scenario.edits), scenario.edits, '-out=../joint.tfplan')
  const existing = applied.instances.map(({ address }) => address)
  return { existing, trials, joint, needless: findNeedless(scenario, workspace, applied, joint) }
}

export function replacedIn(changes: readonly PlannedChange[]): PlannedChange[] {
  return changes.filter(({ action }) => action === 'replace')
}

/** The instances that an edit reaches; for `keys`, the module instances. */
function addressesOf({ kind, slots, target }: Edit, state: State): string[] {
  const blocks = target ? [target.block] : slots.map((slot) => slot.reach?.block)
  const instances = state.instances.filter(({ block }) => blocks.includes(block))
  const addresses = [...new Set(instances.map(({ address, place }) => (kind === 'keys' ? place : address)))]
  return target ? addresses.filter((_, index) => index === target.draw % addresses.length) : addresses
}

function addedOrRemoved(changes: readonly PlannedChange[], state: State): string[] {
  const existing = new Set(state.instances.map(({ address }) => address))
  const mentioned = new Set(changes.map(({ address }) => address))
  return [
    ...changes
      .filter(({ address, action }) => action === 'delete' || !existing.has(address))
      .map(({ address }) => address),
    ...[...existing].filter(
      (address) => address.includes('terraform_remote_state') && !mentioned.has(address),
    ),
  ]
}

/**
 * Applies the joint plan. An instance whose forcing value came back as it was gets its old attributes again, as if it had
 * been spared, and Terraform applies that to whatever reads them, until nothing moves.
 */
function findNeedless(
  { ignoringFirstKey }: Scenario,
  workspace: Workspace,
  applied: State,
  joint: readonly PlannedChange[],
): string[] {
  const old = new Map(applied.instances.map(({ address, entry }) => [address, entry.attributes]))
  const forced = replacedIn(joint).filter(({ reason }) => reason === 'cannot_update')
  if (forced.length === 0) return []
  const demanded = new Set(replacedIn(joint).map(({ address }) => address))
  for (const { address } of forced) demanded.delete(address)

  const forcing = (block: string, attributes: Attributes | undefined): unknown => {
    const triggers = attributes?.triggers_replace
    return ignoringFirstKey.includes(block) ? (triggers as { value: { b: unknown } }).value.b : triggers
  }

  let state = workspace.apply('../joint.tfplan')
  for (let round = 0; round < SETTLING_ROUNDS; round++) {
    const spared = state.instances.filter(
      ({ address, block, entry }) =>
        old.has(address) &&
        !demanded.has(address) &&
        isDeepStrictEqual(forcing(block, entry.attributes), forcing(block, old.get(address))),
    )
    const renewed = spared.filter(({ address, entry }) => entry.attributes.id !== old.get(address)?.id)
    if (renewed.length === 0) {
      return forced
        .map(({ address }) => address)
        .filter((address) => spared.some((it) => it.address === address))
    }
    for (const { address, entry } of renewed) Object.assign(entry.attributes, old.get(address))
    workspace.restore(state)
    state = workspace.apply()
  }
  throw new TerraformFailure('the state does not settle')
}
