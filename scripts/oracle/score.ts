import type { Analysis, Certainty } from '../../src/core/analysis/analysis'
import { type Outcome, replacedIn, type Trial } from './record'

export type Verdict =
  | 'right'
  | 'wrong-but-inferred'
  | 'wrong-and-exact'
  /** Only the edits together replace it, so planning each alone says nothing about its roots. */
  | 'joint-only'

export interface Score {
  readonly address: string
  readonly verdict: Verdict
  readonly certainty?: Certainty
  /** At least one root of each list must be named, and none outside them. */
  readonly expected: readonly (readonly string[])[]
  readonly got: readonly string[]
  /** Absent where applying the plan cannot tell whether it was needless, or the plan could not have known. */
  readonly avoidable?: { readonly predicted: boolean; readonly needless: boolean }
}

const MOVING_RULES = ['count-index-shift', 'key-rename']

/** Holds each replacement of the joint plan against the trials that replace it alone. */
export function scoreAnalysis(outcome: Outcome, analysis: Analysis): Score[] {
  const addresses = unmasked(
    analysis.changes.map(({ address }) => address),
    outcome,
  )
  const addressOf = (change: number): string => addresses[change] ?? ''
  const reported = new Map(analysis.replacements.map((it) => [addressOf(it.change), it]))
  const replaced = replacedIn(outcome.joint)
  const trials = outcome.trials.filter((trial) => leavesTrace(trial, outcome))
  const unseen = outcome.trials.filter((trial) => !trials.includes(trial)).flatMap(({ replaces }) => replaces)
  // The recording never spares what replace_triggered_by replaces, nor therefore what reads its id.
  const sparesTriggered = replaced.some(
    ({ address, reason }) => reason === 'replace_triggered_by' && reported.get(address)?.avoidable,
  )

  return replaced.map(({ address, reason }): Score => {
    const expected = trials
      .filter(({ replaces }) => replaces.includes(address))
      .map((trial) => withJointOnlyMembers(trial, outcome))
    const replacement = reported.get(address)
    if (!replacement) return { address, verdict: 'wrong-and-exact', expected, got: [] }
    const { certainty } = replacement
    const got = (analysis.rootSets[replacement.rootSet] ?? []).map(addressOf)
    const isRight =
      expected.every((roots) => roots.some((root) => got.includes(root))) &&
      got.every((root) => expected.some((roots) => roots.includes(root)))
    const wrong = certainty === 'exact' ? 'wrong-and-exact' : 'wrong-but-inferred'
    const verdict = expected.length === 0 ? 'joint-only' : isRight ? 'right' : wrong
    // Nor does the recording try `moved` blocks.
    const needsMoves = replacement.findings.some((finding) =>
      MOVING_RULES.includes(analysis.findings[finding]?.rule ?? ''),
    )
    const avoidable =
      reason === 'cannot_update' && !needsMoves && !sparesTriggered && !unseen.includes(address)
        ? { predicted: replacement.avoidable, needless: outcome.needless.includes(address) }
        : undefined
    return { address, verdict, certainty, expected, got, avoidable }
  })
}

/** A key that passes through `sensitive()` is masked in an address. It stands for the one planned address that fits. */
function unmasked(addresses: readonly string[], { joint }: Outcome): string[] {
  const shape = (address: string): string => address.replaceAll(/\["[^"]*"\]/g, '[]')
  const unnamed = joint.map(({ address }) => address).filter((address) => !addresses.includes(address))
  return addresses.map((address) => {
    const around = address.split(/\(sensitive \d+\)/)
    if (around.length === 1) return address
    const [only, ...others] = unnamed.filter(
      (other) => shape(other) === shape(address) && around.every((part) => other.includes(part)),
    )
    return only && others.length === 0 ? only : address
  })
}

/**
 * Some edits leave the joint plan the same as it is without them: a changed source of a lookup that is deferred, and
 * so never read; `-replace` of what replace_triggered_by replaces anyway; any edit of what another edit removes.
 */
export function leavesTrace({ kind, roots }: Trial, { existing, joint }: Outcome): boolean {
  const change = joint.find(({ address }) => roots.includes(address))
  // A removed lookup is no planned change, but the plan's two states show that it went.
  if (kind === 'keys') return change !== undefined || roots.some((root) => existing.includes(root))
  if (change?.action === 'delete') return false
  if (kind === 'lookup') return change?.action === 'looked-up'
  return kind !== 'replace' || change?.reason !== 'replace_triggered_by'
}

/** A new module instance also holds what only a second edit adds to every instance of its module. */
function withJointOnlyMembers({ kind, roots }: Trial, { trials, joint }: Outcome): readonly string[] {
  if (kind !== 'keys') return roots
  const places = roots.map(placeOf).filter((place) => place !== '')
  const added = joint.filter(
    ({ address, action }) =>
      action === 'create' &&
      places.some((place) => address.startsWith(place)) &&
      !trials.some((trial) => trial.roots.includes(address)),
  )
  return [...roots, ...added.map(({ address }) => address)]
}

function placeOf(address: string): string {
  return address.replace(/(data\.)?terraform_\w+\.[^.]+$/, '')
}

export function isWrong({ verdict }: Score): boolean {
  return verdict === 'wrong-but-inferred' || verdict === 'wrong-and-exact'
}
