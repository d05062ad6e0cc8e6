/** `undefined` for a block with neither count nor for_each. */
export type InstanceKey = string | number | undefined

export type ResourceMode = 'managed' | 'data' | 'ephemeral'

export interface ModuleStep {
  readonly name: string
  readonly key: InstanceKey
}

export interface ModuleAddress {
  readonly steps: readonly ModuleStep[]
  /** `module.a["x"].module.b`; empty for the root module. */
  readonly text: string
  /** The same without keys, `module.a.module.b`: it names the module's configuration. */
  readonly path: string
}

export interface InstanceAddress {
  readonly module: ModuleAddress
  readonly mode: ResourceMode
  readonly type: string
  readonly name: string
  readonly key: InstanceKey
  /** As Terraform prints it. */
  readonly text: string
  /** The block's name within its module: `data.local_file.identity`. */
  readonly resource: string
  /** The block in the whole configuration, without any key: `module.a.data.local_file.identity`. */
  readonly block: string
}

export const ROOT_MODULE: ModuleAddress = { steps: [], text: '', path: '' }

/** Prefixes a name with a module's text or path. */
export function within(module: string, name: string): string {
  return module ? `${module}.${name}` : name
}

const ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t', '"': '\\"', '\\': '\\\\' }

function escapeCharacter(match: string): string {
  if (match === '${' || match === '%{') return match.charAt(0) + match
  if (match === ' ') return match
  const code = match.codePointAt(0) ?? 0
  const hex = code.toString(16)
  return ESCAPES[match] ?? (code > 0xffff ? `\\U${hex.padStart(8, '0')}` : `\\u${hex.padStart(4, '0')}`)
}

/** A string as an HCL literal, the way Terraform quotes instance keys. */
export function quote(text: string): string {
  return `"${text.replace(/["\\\p{C}\p{Z}]|[$%]\{/gu, escapeCharacter)}"`
}

export function formatKey(key: InstanceKey): string {
  if (key === undefined) return ''
  return `[${typeof key === 'number' ? key : quote(key)}]`
}

export function childModule(parent: ModuleAddress, name: string, key: InstanceKey): ModuleAddress {
  return {
    steps: [...parent.steps, { name, key }],
    text: within(parent.text, `module.${name}${formatKey(key)}`),
    path: within(parent.path, `module.${name}`),
  }
}

export function resourceName(mode: ResourceMode, type: string, name: string): string {
  return mode === 'managed' ? `${type}.${name}` : `${mode}.${type}.${name}`
}

export function instanceAddress(
  module: ModuleAddress,
  mode: ResourceMode,
  type: string,
  name: string,
  key: InstanceKey,
): InstanceAddress {
  const resource = resourceName(mode, type, name)
  const text = within(module.text, resource + formatKey(key))
  return { module, mode, type, name, key, text, resource, block: within(module.path, resource) }
}
