import { byText } from '../remember'
import { attributeSchema } from './schemas'

/** What a schema cannot say about the types that Terraform and its utility providers bring. */
interface TypeFacts {
  /** Computed attributes that repeat an argument. */
  readonly mirrors?: Readonly<Record<string, string>>
  /** Arguments that only supply a missing key of one computed attribute, and leave its other keys alone. */
  readonly fallbacks?: Readonly<Record<string, string>>
  /** Computed attributes that are a function of one argument, with the call that computes each. */
  readonly digests?: Readonly<Record<string, { readonly of: string; readonly call: string }>>
  /** An update in place leaves every computed attribute as it was, but for these. */
  readonly updates?: readonly string[]
  /** Another type whose lookups can read this one's objects. */
  readonly readAs?: string
  /** Arguments that name a file, however the path is spelled. */
  readonly paths?: readonly string[]
  /** Arguments that may hold anything, so that a secret in one instance says nothing of another. */
  readonly freeForm?: boolean
  /** Its arguments have no type of their own, so an object stays an object and does not become a map. */
  readonly untyped?: boolean
  /** Attributes that Terraform knows not to be null, even while they are unknown. */
  readonly neverNull?: readonly string[]
}

const CONTENT_DIGESTS: TypeFacts['digests'] = {
  id: { of: 'content', call: 'sha1' },
  content_md5: { of: 'content', call: 'md5' },
  content_sha1: { of: 'content', call: 'sha1' },
  content_sha256: { of: 'content', call: 'sha256' },
  content_sha512: { of: 'content', call: 'sha512' },
  content_base64sha256: { of: 'content', call: 'base64sha256' },
  content_base64sha512: { of: 'content', call: 'base64sha512' },
}

const FILE: TypeFacts = { digests: CONTENT_DIGESTS, paths: ['filename'] }

const TYPES: ReadonlyMap<string, TypeFacts> = new Map<string, TypeFacts>([
  ['terraform_data', { mirrors: { output: 'input' }, freeForm: true, untyped: true, neverNull: ['id'] }],
  ['terraform_remote_state', { fallbacks: { outputs: 'defaults' } }],
  ['null_resource', { freeForm: true }],
  ['null_data_source', { mirrors: { outputs: 'inputs' }, freeForm: true }],
  ['local_file', FILE],
  ['local_sensitive_file', { ...FILE, readAs: 'local_file' }],
  ['tls_self_signed_cert', { updates: ['ready_for_renewal'] }],
  ['tls_locally_signed_cert', { updates: ['ready_for_renewal'] }],
])

/** These providers store arguments as written. Others add defaults, and reformat or hash strings. */
const STORES_AS_WRITTEN = /^(terraform|null|local|random|time)_/

/** What identifies a cloud object: an update in place leaves it as it was. */
const IDENTITY = new Set(['id', 'arn', 'name', 'self_link', 'unique_id'])

const COUNTS_UPDATES = /version|revision|etag|modified|updated|hash|sha\d|fingerprint/

function own<T>(table: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return table && Object.hasOwn(table, key) ? table[key] : undefined
}

/** True only where the argument is known to be no computed attribute. */
export function isForcingArgument(type: string, name: string): boolean {
  const schema = attributeSchema({ type, mode: 'managed' }, [name])
  return schema?.forces === true && !schema.isComputed
}

export function mirroredArgument(type: string, attribute: string): string | undefined {
  return own(TYPES.get(type)?.mirrors, attribute)
}

export function fallbackArgument(type: string, attribute: string): string | undefined {
  return own(TYPES.get(type)?.fallbacks, attribute)
}

export function isMirrored(type: string, argument: string): boolean {
  return Object.values(TYPES.get(type)?.mirrors ?? {}).includes(argument)
}

export function digestOf(type: string, attribute: string): { of: string; call: string } | undefined {
  return own(TYPES.get(type)?.digests, attribute)
}

/** Whether an update in place is known to leave a computed attribute known and as it was. */
export function staysInUpdate(type: string, attribute: string): boolean {
  if (IDENTITY.has(attribute) || TYPES.get(type)?.updates?.includes(attribute) === false) return true
  return attributeSchema({ type, mode: 'managed' }, [attribute])?.staysInUpdate === true
}

/** Whether an update is likely to make a computed attribute unknown. Cloud providers do so for few, and mostly for these. */
export function followsUpdates(type: string, attribute: string): boolean {
  const stays = attributeSchema({ type, mode: 'managed' }, [attribute])?.staysInUpdate
  return stays === undefined ? storesAsWritten(type) || COUNTS_UPDATES.test(attribute) : !stays
}

/** The same for all the types that manage or read one kind of object. */
export const kindOfObject = (type: string): string => TYPES.get(type)?.readAs ?? type
export const isNeverNull = (type: string, name: string): boolean =>
  TYPES.get(type)?.neverNull?.includes(name) === true
export const isPath = (type: string, name: string): boolean => TYPES.get(type)?.paths?.includes(name) === true
export const storesAsWritten = byText((type) => STORES_AS_WRITTEN.test(type))
export const survivesUpdate = (attribute: string): boolean => IDENTITY.has(attribute)
export const keepsTypeAsWritten = (type: string): boolean => TYPES.get(type)?.untyped === true
/** An argument whose one purpose is to replace its resource. */
export const isTrigger = (name: string): boolean => ['triggers', 'triggers_replace', 'keepers'].includes(name)
export const isFreeForm = (type: string): boolean => TYPES.get(type)?.freeForm === true
