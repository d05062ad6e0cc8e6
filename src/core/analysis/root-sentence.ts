import { code } from '../prose'
import type { Change, RootReason } from './analysis'

function edited({ action }: Change, { attribute, detail }: RootReason): string {
  const what = attribute ? code(attribute) : 'its configuration'
  const through = detail ? `, which ${code(detail)} feeds` : ''
  return action === 'update'
    ? `is updated in place, with a new ${what}${through}`
    : `has a new ${what}${through}`
}

/** The plan cannot tell an argument that was removed from a default or a decision of the provider's own. */
function byProvider({ action }: Change, attribute: string | undefined): string {
  const done = action === 'replace' ? 'is replaced' : 'is updated in place'
  if (!attribute) return `${done} by its provider, though none of its arguments changes`
  return `${done} over ${attribute}, which its block does not set: it comes from the provider, its settings or a default`
}

/** What starts a chain, as the rest of a sentence that begins with the instance. */
export function rootPhrase(change: Change, reason: RootReason): string {
  const attribute = reason.attribute ? code(reason.attribute) : undefined
  switch (reason.kind) {
    case 'edited':
      return edited(change, reason)
    case 'created':
      return 'is new'
    case 'removed':
      return change.deposedKey ? 'has a deposed object to destroy' : 'is removed'
    case 'tainted':
      return 'is tainted'
    case 'requested':
      return 'is named in `-replace`'
    case 'drifted':
      return attribute ? `had its ${attribute} changed outside Terraform` : 'was changed outside Terraform'
    case 'vanished':
      return 'was deleted outside Terraform, or has expired, and is created again'
    case 'imported':
      return attribute ? `is imported, and its ${attribute} is not as configured` : 'is imported'
    case 'shifted':
      return `takes its neighbour's ${attribute}, because a list slid along \`count\``
    case 'volatile':
      return `takes its ${attribute} from ${code(`${reason.detail}()`)}, which is unknown in every plan`
    case 'lookup-changed':
      return 'returns something other than it did last time'
    case 'provider':
      if (change.action === 'read') return 'has `depends_on`, which always defers a read in this version'
      return byProvider(change, attribute)
    case 'unexplained':
      return attribute
        ? `has an unknown ${attribute} that nothing in this input explains`
        : 'changes for a reason that this input does not show'
  }
}
