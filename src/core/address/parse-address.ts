import {
  childModule,
  instanceAddress,
  ROOT_MODULE,
  type InstanceAddress,
  type InstanceKey,
  type ModuleAddress,
  type ResourceMode,
} from './address'
import { remember } from '../remember'

const NAME = String.raw`[\p{L}\p{M}\p{N}\p{Pc}-]+`
const KEY = String.raw`(?:\[(\d+|"[^"\\]*(?:\\.[^"\\]*)*")\])?`
const MODULE_STEP = new RegExp(String.raw`module\.(${NAME})${KEY}(?:\.(?!$)|$)`, 'uys')
const RESOURCE = new RegExp(String.raw`(?:(data|ephemeral)\.)?(${NAME})\.(${NAME})${KEY}$`, 'uys')

/** A module's address holds those of all its ancestors, so cost grows with the square of the depth. */
const MAX_MODULE_DEPTH = 256
const MAX_LENGTH = 65_536

const ESCAPE = /\\(?:x\p{AHex}{2}|u\p{AHex}{4}|U00(?:0\p{AHex}|10)\p{AHex}{4}|.)/gsu
const CONTROLS: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' }

/** The content of a string as Go quotes it, which is how plan text shows values. */
export function unquote(literal: string): string {
  return literal.slice(1, -1).replace(ESCAPE, (escape) => {
    const body = escape.slice(1)
    return body.length > 2 ? String.fromCodePoint(parseInt(body.slice(1), 16)) : (CONTROLS[body] ?? body)
  })
}

function parseKey(literal: string | undefined): InstanceKey {
  if (literal === undefined) return undefined
  return literal.startsWith('"') ? unquote(literal).replace(/([$%])\1\{/g, '$1{') : Number(literal)
}

/** Parses the addresses of one plan, so that the instances of a module share one ModuleAddress. */
export class AddressParser {
  private readonly children = new Map<ModuleAddress, Map<string, ModuleAddress>>()

  instance(text: string): InstanceAddress | undefined {
    const { module, end } = this.leadingModule(text)
    RESOURCE.lastIndex = end
    const match = text.length <= MAX_LENGTH && RESOURCE.exec(text)
    if (!match) return undefined
    const [, mode = 'managed', type = '', name = '', key] = match
    return instanceAddress(module, mode as ResourceMode, type, name, parseKey(key))
  }

  module(text: string): ModuleAddress | undefined {
    const { module, end } = this.leadingModule(text)
    return end === text.length ? module : undefined
  }

  /** The module steps that `text` starts with, and where the rest of it begins. */
  leadingModule(text: string): { module: ModuleAddress; end: number } {
    let module = ROOT_MODULE
    let end = 0
    while (text.length <= MAX_LENGTH && module.steps.length < MAX_MODULE_DEPTH) {
      MODULE_STEP.lastIndex = end
      const match = MODULE_STEP.exec(text)
      if (!match) break
      end = MODULE_STEP.lastIndex
      module = this.child(module, match[1] ?? '', match[2])
    }
    return { module, end }
  }

  private child(parent: ModuleAddress, name: string, key: string | undefined): ModuleAddress {
    const siblings = remember(this.children, parent, () => new Map())
    return remember(siblings, key === undefined ? name : `${name}[${key}`, () =>
      childModule(parent, name, parseKey(key)),
    )
  }
}

/** `module.a["x"].data.local_file.b[0]`; `undefined` for anything that is not a resource instance. */
export function parseInstanceAddress(text: string): InstanceAddress | undefined {
  return new AddressParser().instance(text)
}

export function parseModuleAddress(text: string): ModuleAddress | undefined {
  return new AddressParser().module(text)
}
