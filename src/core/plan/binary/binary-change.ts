import { instanceAddress, type InstanceAddress } from '../../address/address'
import type { AttributePath } from '../../address/attribute-path'
import type { AddressParser } from '../../address/parse-address'
import { invocationOf } from '../invocation'
import { withLazyFields } from '../../lazy'
import type { Invocation, OutputChange, ResourceChange } from '../plan'
import { planChild, type PlanValue } from '../plan-value'
import { distinctPaths, pathFromSteps } from '../recorded-paths'
import { decodeAttribute, decodeValue } from './cty-msgpack'
import { damagedPlan } from './damage'
import { CHANGE, INVOCATION, OUTPUT, PATH, RESOURCE, TRIGGER, DYNAMIC_VALUE } from './field-numbers'
import type { ProtoMessage } from './proto-message'

/** `before` and `after` are positions in the change's list of values. */
interface Act extends Pick<ResourceChange, 'action' | 'order' | 'keepsOld'> {
  readonly before?: number
  readonly after?: number
}

const CREATE_THEN_FORGET = 9
const ACTIONS: Record<number, Act> = {
  0: { action: 'no-op', before: 0, after: 0 },
  1: { action: 'create', after: 0 },
  2: { action: 'read', before: 0, after: 1 },
  3: { action: 'update', before: 0, after: 1 },
  5: { action: 'delete', before: 0 },
  6: { action: 'replace', order: 'destroy-first', before: 0, after: 1 },
  7: { action: 'replace', order: 'create-first', before: 0, after: 1 },
  8: { action: 'forget', before: 0 },
  [CREATE_THEN_FORGET]: { action: 'replace', order: 'create-first', keepsOld: true, before: 0, after: 1 },
  10: { action: 'replace', keepsOld: true, before: 0, after: 1 },
}
const OTHER: Act = { action: 'other' }
const SIDES = ['before', 'after'] as const
const NO_PATHS: readonly AttributePath[] = []

const REASONS: Record<number, string> = {
  1: 'replace_because_tainted',
  2: 'replace_by_request',
  3: 'replace_because_cannot_update',
  4: 'delete_because_no_resource_config',
  5: 'delete_because_wrong_repetition',
  6: 'delete_because_count_index',
  7: 'delete_because_each_key',
  8: 'delete_because_no_module',
  9: 'replace_by_triggers',
  10: 'read_because_config_unknown',
  11: 'read_because_dependency_pending',
  12: 'delete_because_no_move_target',
  13: 'read_because_check_nested',
  14: 'delete_because_enabled_false',
  15: 'forgot_because_lifecycle_destroy_in_state',
  16: 'forgot_because_lifecycle_destroy_in_config',
}

export function readDynamicValue(message: ProtoMessage | undefined): PlanValue {
  return message?.decoded(DYNAMIC_VALUE.msgpack, decodeValue) ?? null
}

function readPaths(messages: readonly ProtoMessage[]): readonly AttributePath[] {
  if (messages.length === 0) return NO_PATHS
  const readStep = (step: ProtoMessage): PlanValue =>
    step.string(PATH.attributeName) ?? readDynamicValue(step.message(PATH.elementKey))
  return distinctPaths(messages.map((path) => pathFromSteps(path.messages(PATH.steps).map(readStep))))
}

/** The two objects of a change, each decoded on first use. */
class Sides {
  readonly act: Act
  private decodedBefore: PlanValue | undefined = undefined
  private decodedAfter: PlanValue | undefined = undefined

  constructor(private readonly change: ProtoMessage) {
    const code = change.integer(CHANGE.action) ?? 0
    // OpenTofu uses the same number for opening an ephemeral resource, which has no values.
    const opens = code === CREATE_THEN_FORGET && change.messages(CHANGE.values).length < 2
    this.act = opens ? OTHER : (ACTIONS[code] ?? OTHER)
  }

  before(): PlanValue {
    return (this.decodedBefore ??= readDynamicValue(this.valueAt(this.act.before)))
  }

  after(): PlanValue {
    const { before, after } = this.act
    return after === before ? this.before() : (this.decodedAfter ??= readDynamicValue(this.valueAt(after)))
  }

  attributeBefore(name: string): PlanValue | undefined {
    if (this.decodedBefore !== undefined) return planChild(this.decodedBefore, name)
    const value = this.valueAt(this.act.before)
    return value?.decoded(DYNAMIC_VALUE.msgpack, (bytes, start, end) =>
      decodeAttribute(name, bytes, start, end),
    )
  }

  private valueAt(position: number | undefined): ProtoMessage | undefined {
    if (position === undefined) return undefined
    return position === 0 ? this.change.message(CHANGE.values) : this.change.messages(CHANGE.values)[position]
  }
}

function changeIn(message: ProtoMessage, field: number): ProtoMessage {
  const change = message.message(field)
  if (!change) throw damagedPlan('a change in it has no content')
  return change
}

/** Up to 1.0 an address is stored in parts. */
function addressFromParts(message: ProtoMessage, addresses: AddressParser): InstanceAddress | undefined {
  const module = addresses.module(message.string(RESOURCE.modulePath) ?? '')
  const type = message.string(RESOURCE.type)
  const name = message.string(RESOURCE.name)
  const key = message.string(RESOURCE.stringKey) ?? message.integer(RESOURCE.integerKey)
  const mode = message.flag(RESOURCE.mode) ? 'data' : 'managed'
  return module && type && name ? instanceAddress(module, mode, type, name, key) : undefined
}

export function readBinaryChange(message: ProtoMessage, addresses: AddressParser): ResourceChange {
  const text = message.string(RESOURCE.address)
  const address = text ? addresses.instance(text) : addressFromParts(message, addresses)
  if (!address) throw damagedPlan('a change in it has no valid address')
  const previous = message.string(RESOURCE.previousAddress)
  const change = changeIn(message, RESOURCE.change)
  const sides = new Sides(change)
  const { act } = sides
  const fields = {
    address,
    action: act.action,
    order: act.order,
    keepsOld: act.keepsOld,
    reason: REASONS[message.integer(RESOURCE.reason) ?? 0],
    deposedKey: message.string(RESOURCE.deposedKey),
    movedFrom: previous && previous !== text ? addresses.instance(previous) : undefined,
    importing: change.message(CHANGE.importing) && true,
    replacePaths: readPaths(message.messages(RESOURCE.requiredReplace)),
    sensitivePaths: readPaths(
      change.messages(CHANGE.beforeSensitive).concat(change.messages(CHANGE.afterSensitive)),
    ),
    attributeBefore: sides.attributeBefore.bind(sides),
  }
  return withLazyFields(fields, sides, SIDES)
}

/** By their number, from 1. */
const EVENTS = [
  'before_create',
  'after_create',
  'before_update',
  'after_update',
  'before_destroy',
  'after_destroy',
]

export function readBinaryInvocation(message: ProtoMessage): Invocation {
  const trigger = message.message(INVOCATION.trigger)
  const event = EVENTS[(trigger?.integer(TRIGGER.event) ?? 0) - 1]
  return invocationOf(message.string(INVOCATION.address) ?? '', trigger?.string(TRIGGER.resource), event)
}

export function readBinaryOutput(message: ProtoMessage): OutputChange {
  const sides = new Sides(changeIn(message, OUTPUT.change))
  return {
    name: message.string(OUTPUT.name) ?? '',
    action: sides.act.action,
    sensitive: message.flag(OUTPUT.sensitive),
    before: sides.before(),
    after: sides.after(),
  }
}
