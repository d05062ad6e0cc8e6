import { remember } from '../remember'
import { isDistinctive, type SecretStrings } from './secret-strings'

const KEY = /\["((?:[^"\\]|\\.)*)"\]/g

/**
 * Hides the instance keys that hold a secret, wherever an address stands in a JSON value. Each gets a number, so that
 * addresses stay distinct. Terraform refuses a sensitive key, so an ordinary word that is both a key and part of a
 * sensitive map is a coincidence, unless the configuration strips marks.
 */
export function maskKeys<T>(value: T, strings: SecretStrings, stripsMarks: boolean): T {
  const numbers = new Map<string, number>()
  const verdicts = new Map<string, string>()
  const maskKey = (key: string): string =>
    remember(verdicts, key, () => {
      const isSecret = strings.rangesIn(key, (secret) => stripsMarks || isDistinctive(secret)).length > 0
      return isSecret ? `(sensitive ${remember(numbers, key, () => numbers.size + 1)})` : key
    })
  const visit = (part: unknown, name: string): unknown => {
    if (typeof part === 'string') {
      if (name === 'key') return maskKey(part)
      return name !== 'diff' && part.includes('["')
        ? part.replace(KEY, (_, key: string) => `["${maskKey(key)}"]`)
        : part
    }
    if (Array.isArray(part)) return part.map((item) => visit(item, name))
    if (typeof part !== 'object' || part === null) return part
    return Object.fromEntries(Object.entries(part).map(([key, item]) => [key, visit(item, key)]))
  }
  return strings.isEmpty ? value : (visit(value, '') as T)
}
