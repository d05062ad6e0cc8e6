import type { Certainty } from '../../vocabulary'
import { isNewResult } from '../infer/old-values'
import type { Arrival } from '../model/origin-walk'
import type { Part } from '../model/same-value'
import { switchOf, type PresenceSource } from '../model/sources'
import type { Suspect } from './each-alone'
import type { Influence } from './leaf'

export function hasBystanders(now: readonly Arrival[], suspects: readonly Suspect[]): boolean {
  const blamed = new Set(suspects.map(({ change }) => change))
  return now.some(({ source }) =>
    source.role === 'membership'
      ? source.members.slice(0, 1).some((member) => !blamed.has(member))
      : (source.role === 'attribute' || source.role === 'presence') && !blamed.has(switchOf(source)),
  )
}

export function haveSameInstances(a: readonly Influence[], b: readonly Influence[]): boolean {
  const [ours, theirs] = [
    new Set(a.map(({ instance }) => instance)),
    new Set(b.map(({ instance }) => instance)),
  ]
  return ours.size === theirs.size && [...ours].every((instance) => theirs.has(instance))
}

export function isAddedArrival({ source }: Arrival): boolean {
  return (
    (source.role === 'attribute' && source.instance.isAdded) || (source.role === 'presence' && source.added)
  )
}

function presenceInfluences(
  presence: PresenceSource,
  trail: Arrival['trail'],
  certainty: Certainty,
): Influence[] {
  return presence.instances.map((instance) => ({ instance, trail, kind: 'changed', certainty }))
}

export function influencesOf(
  { change, arrivals, proven, isSuccessor, onlyRoots }: Suspect,
  best: Certainty,
): Influence[] {
  const certainty = proven ? best : 'inferred'
  const attributes = arrivals.flatMap(({ source, trail }): Influence[] => {
    if (source.role !== 'attribute') return []
    const kind = source.isUnknown ? 'unknown' : 'changed'
    return [
      { instance: source.instance, source, trail, kind, certainty, onlyUnknown: isSuccessor, onlyRoots },
    ]
  })
  if (attributes.length > 0 || change.role !== 'presence') return attributes
  return presenceInfluences(change, arrivals[0]?.trail, certainty)
}

/** Why today's text may fail to give the old value although nobody edited it. */
export function otherThanEdits(
  before: readonly Arrival[],
  now: readonly Arrival[],
  after: Part,
  old: Part,
): Influence[] {
  const isReshaped = before.some(({ source }) => source.role === 'opaque' && source.why === 'reshaped')
  return [...before, ...(isReshaped ? now : [])].flatMap(({ source, trail }): Influence[] => {
    if (source.role === 'membership' && isReshaped) {
      return source.members.flatMap((member) => presenceInfluences(member, trail, 'inferred'))
    }
    // Today's text can read into a new module instance, but the old text found nothing there.
    if (source.role === 'presence' && source.added) return presenceInfluences(source, trail, 'exact')
    if (source.role !== 'attribute') return []
    const { instance } = source
    if (instance.isAdded && !source.isUnknown)
      return [{ instance, source, trail, kind: 'changed', certainty: 'exact' }]
    return isNewResult(source, old, after)
      ? [{ instance, source, trail, kind: 'changed', certainty: 'inferred' }]
      : []
  })
}
