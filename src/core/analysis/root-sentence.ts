import { code, formatLocation } from '../prose'
import { isRespelling, RESPELLINGS } from '../respellings'
import type { Cause, Change, RootReason } from './analysis'
import { editPhrase, liesUpstream } from './cause-heading'

/** An instance, or an output or a failed block, which has no action. */
export type RootSubject = Pick<Change, 'address'> & Partial<Change>

function edited({ action }: RootSubject, { kind, attribute, detail = '', onlyDiffers }: RootReason): string {
  const name = attribute ? code(attribute) : 'value'
  if (action === 'delete' || action === 'forget') return `would have had a new ${name}, had it stayed`
  const how = isRespelling(detail) ? ` only ${RESPELLINGS[detail]}` : ''
  const isUpdate = action === 'update' && attribute
  if (how || onlyDiffers || kind === 'unedited') {
    const differs = attribute
      ? `differs from the state in ${name}${how && `,${how}`}`
      : 'differs from the state'
    return isUpdate ? `is updated in place, as it ${differs}` : differs
  }
  return isUpdate ? `is updated in place, with a new ${name}` : `has a new ${name}`
}

/** Which of a plan's own reasons for a destroy names which part of the text. */
const LOST_BY: Readonly<Record<string, string>> = {
  delete_because_count_index: 'count',
  delete_because_each_key: 'for_each',
  delete_because_enabled_false: 'enabled',
  delete_because_no_resource_config: 'block',
  delete_because_no_move_target: 'block',
}

function repetition(argument: string, { call, location }: RootReason): string {
  return `${call ? `the ${code(argument)} of ${code(call)}` : `its ${code(argument)}`}${location ? ` at ${formatLocation(location)}` : ''}`
}

function created(reason: RootReason): string {
  return reason.detail && reason.detail !== 'block'
    ? `is new in ${repetition(reason.detail, reason)}`
    : 'is new'
}

function removed(
  { action, deposedKey, mode, reason: planned = '' }: RootSubject,
  reason: RootReason,
): string {
  if (deposedKey) return 'has a deposed object to destroy'
  if (action === 'forget') return 'leaves the state, and its object is kept'
  const done = mode === 'data' ? 'is no longer read' : 'is destroyed'
  const by = reason.detail ?? (Object.hasOwn(LOST_BY, planned) ? LOST_BY[planned] : undefined)
  if (planned === 'delete_because_wrong_repetition')
    return `${done}: its block gained or lost \`count\` or \`for_each\`, so this address is no longer one of its own`
  if (by === 'block' && !reason.location)
    return `${done}: ${reason.call ? code(reason.call) : 'its block'} is no longer in the configuration`
  if (by && by !== 'block') return `${done}: ${repetition(by, reason)} no longer has it`
  return planned === 'delete_because_no_module'
    ? `${done}: its module instance is no longer in the configuration`
    : done
}

/** The plan cannot tell an argument that was removed from a default or a decision of the provider's own. */
function byProvider({ action }: RootSubject, attribute: string | undefined): string {
  const done = action === 'replace' ? 'is replaced' : 'is updated in place'
  if (!attribute) return `${done} by its provider, though none of its arguments changes`
  return `${done} over ${attribute}, which its block does not set: it comes from the provider, its settings or a default`
}

/** What starts a chain, as the rest of a sentence that begins with the instance. */
export function rootPhrase(change: RootSubject, reason: RootReason): string {
  const attribute = reason.attribute ? code(reason.attribute) : undefined
  switch (reason.kind) {
    case 'edited':
    case 'unedited':
    case 'upstream':
    case 'mock':
      return edited(change, reason)
    case 'created':
      return created(reason)
    case 'removed':
      return removed(change, reason)
    case 'tainted':
      return 'is tainted'
    case 'requested':
      return 'is named in `-replace`'
    case 'supposed':
      return `is taken to be ${change.action === 'replace' ? 'replaced' : 'updated in place'}`
    case 'drifted':
      return attribute ? `had its ${attribute} changed outside Terraform` : 'was changed outside Terraform'
    case 'vanished':
      return 'was deleted outside Terraform, or has expired, and is created again'
    case 'contested':
      return attribute
        ? `shares its ${attribute} with ${code(reason.detail ?? '')}, and each apply undoes the one or the other`
        : `is created again, since ${code(reason.detail ?? '')} manages the same thing and has removed it`
    case 'read-back':
      return attribute
        ? `has its ${attribute} stored by the cloud in another form than is written`
        : 'is read back with empty values where the state had none'
    case 'machine':
      return `holds this machine's own path in its ${attribute}`
    case 'marked':
      return 'is updated only to record that a value is now sensitive, or no longer is'
    case 'imported':
      return attribute ? `is imported, and its ${attribute} is not as configured` : 'is imported'
    case 'shifted':
      return `takes its neighbour's ${attribute}, because a list slid along ${typeof change.key === 'string' ? 'the keys of `for_each`' : '`count`'}`
    case 'volatile':
      return `takes its ${attribute} from ${code(`${reason.detail}()`)}, which is unknown in every plan`
    case 'lookup-changed':
      return attribute ? `returns another ${attribute}` : 'returns something other than it did last time'
    case 'provider':
      if (change.mode === 'ephemeral')
        return 'is opened in every plan, which this version counts as a pending change'
      if (change.action === 'read') return 'has `depends_on`, which always defers a read in this version'
      return byProvider(change, attribute)
    case 'concealed':
      return `has a change to its sensitive ${attribute}, and the text hides how`
    case 'unexplained':
      return attribute
        ? `has an unknown ${attribute} that nothing in this input explains`
        : 'changes for a reason that this input does not show'
  }
}

/** The same as a whole sentence, with the edit that it goes back to if that lies elsewhere. */
export function rootSentence(
  subject: RootSubject,
  reason: RootReason,
  cause: Pick<Cause, 'edit' | 'location' | 'since'>,
): string {
  const { edit, location, since } = cause
  if (edit?.kind === 'plan')
    return `${code(subject.address)} ${reason.kind === 'removed' ? 'is destroyed, as this is a destroy plan' : 'is new, as the state is empty'}`
  const phrase = `${code(subject.address)} ${rootPhrase(subject, reason)}`
  if (since) return `${phrase}, since ${code(since)} has changed`
  if (!edit || !liesUpstream(edit, reason, location)) return phrase
  const from = editPhrase(edit, location)
  if (edit.basis === 'base') return `${phrase}, through the edit to ${from}`
  return `${phrase}, ${edit.basis === 'guess' ? 'probably ' : ''}${reason.kind === 'edited' && !reason.onlyDiffers ? 'from' : 'through'} ${from}`
}
