import { createRequire } from 'node:module'
import { brotliDecompressSync } from 'node:zlib'
import { remember } from '../remember'
import { DERIVED_PROVIDERS, type StoredBlock, type StoredProvider, type StoredTypes } from './stored-schema'

/** Terraform's own types have no plugin to ask. `store` came with 1.16. */
const BUILT_IN: StoredTypes = {
  terraform_data: {
    id: 'ck',
    input: 'oDU',
    output: 'cDx',
    triggers_replace: 'oDF',
    store: [
      'obO',
      // `output` is given the write-only `input`, which may be ephemeral, and the plan does not mark it.
      { input: 'owD', output: 'csD', sensitive_output: 'csD', version: 'oD', sensitive: 'oU', replace: 'oU' },
    ],
  },
  'data.terraform_remote_state': {
    backend: 'r',
    config: 'oD',
    defaults: 'oD',
    outputs: 'cD',
    workspace: 'o',
  },
}

const loaded = new Map<string, StoredTypes>([['terraform', BUILT_IN]])

/** Required, not imported, so that a provider costs nothing until a plan has one of its types. */
export function storedProvider(name: string): StoredProvider {
  return createRequire(import.meta.url)(`#providers/${name}`) as StoredProvider
}

export function typesOfProvider(name: string): StoredTypes {
  return remember(loaded, name, () => {
    if (!DERIVED_PROVIDERS.includes(name)) return {}
    const packed = Buffer.from(storedProvider(name).types, 'base64')
    return JSON.parse(brotliDecompressSync(packed).toString()) as StoredTypes
  })
}

const providerOf = (type: string): string => type.split('_', 1)[0] ?? ''

export function storedType(type: string, isLookup: boolean): StoredBlock | undefined {
  const types = typesOfProvider(providerOf(type))
  const key = isLookup ? `data.${type}` : type
  return Object.hasOwn(types, key) ? types[key] : undefined
}
