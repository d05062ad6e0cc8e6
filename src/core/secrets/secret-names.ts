import { isPlanArray, isPlanObject, planChild, type PlanValue } from '../plan/plan-value'
import type { AttributePath } from '../address/attribute-path'
import { byText } from '../remember'

const SECRET_WORD =
  /passw(or)?d|passphrase|secret(?!s?_?manager)|token(?!i[sz])|credential|(private|api|access|account|auth|client|primary|secondary|shared|master|encryption|license|signing|session|subscription|app)_?key|connection_?string|kube_?config|(^|_)(pwd|psk|pass|authorization|cookie|client_key_data)$|(^|_)(pwd|psk)_/

/** These name or describe a secret without being one. */
const ABOUT_A_SECRET =
  /_(ids?|arns?|names?|version|length|type|ttl|policy|enabled|algorithm|ref|path|file|dir|url|uri|endpoint|region|time|age|days|seconds|expiry|expiration|validity|units|count|mode|provider|source|scopes|stages?|status|required)$/

/** What stands under a secret's name without being one: a switch, or a pointer to where the secret is kept. */
const HARMLESS = [
  /^(|\*|true|false|null|yes|no|none|required|optional|enabled|disabled|aws_iam|custom|jwt|cognito_user_pools)$/i,
  /^\(sensitive[^)]*\)$/,
  /^arn:[\w-]+:\S+$/,
  /^projects\/[^\s/]+\/\S+$/,
  /^(\/[a-z][a-z\d_.-]*){2,}$/,
  /^(\$[A-Z_][A-Z_]+|\$\{[\w.]+\}|\$\(\w+ .*|\{\{.*\}\})$/,
]

/** The keys that say what a `value` beside them is: `{ name = "DB_PASSWORD", value = "…" }`. */
export const LABEL_KEY = /^(\w*[_.])?(name|key)$|^(parameter|option|header)(name|key)$/i
export const VALUE_KEY = /^(\w*[_.])?values?$|^(parameter|option|header)value$/i
/** Inside something with a secret's name, these still only point at it. */
export const POINTER_KEY = /^(name|type|value_?from|(secret_?)?(name|id|arn|version))$/i

const hasSecretWord = byText((name) => {
  const words = name
    .replaceAll(/([a-z\d])([A-Z])/g, '$1_$2')
    .replaceAll(/[-.]/g, '_')
    .toLowerCase()
  return [words, name.toLowerCase()].some((one) => SECRET_WORD.test(one)) && !ABOUT_A_SECRET.test(words)
})
const isValueKey = byText((key) => VALUE_KEY.test(key))

/** A second net only: marks come first, but they do not survive every provider. */
export function soundsSecret(name: string | number): boolean {
  return typeof name === 'string' && hasSecretWord(name)
}

export function isHarmless(text: string): boolean {
  return HARMLESS.some((pattern) => pattern.test(text))
}

/** Whether the part of `parent` at `step` stands under a secret's name: its key, its label, or the flag before it. */
export function isNamedSecret(
  parent: PlanValue | undefined,
  step: string | number,
  isInside: boolean,
): boolean {
  if (typeof step === 'number') {
    const flag = planChild(parent, step - 1)
    return isInside || (typeof flag === 'string' && /^--?[\w-]+$/.test(flag) && soundsSecret(flag))
  }
  if (isInside) return !POINTER_KEY.test(step)
  if (soundsSecret(step)) return true
  if (!isValueKey(step) || !isPlanObject(parent)) return false
  return Object.entries(parent).some(
    ([key, label]) => typeof label === 'string' && LABEL_KEY.test(key) && soundsSecret(label),
  )
}

export function isUnderSecretName(whole: PlanValue | undefined, path: AttributePath): boolean {
  let parent: PlanValue | undefined = whole
  let isInside = false
  for (const step of path) {
    isInside = isNamedSecret(parent, step, isInside)
    parent = planChild(parent, step)
  }
  return isInside
}

/**
 * Calls `visit` with every string in a value, and with whether it is a secret by its name. A list or an object is passed
 * over if it is in `seen`, unless it stands under a secret's name.
 */
export function visitTexts(
  value: PlanValue | undefined,
  visit: (text: string, isSecret: boolean) => void,
  seen: Set<object>,
  isInside = false,
): void {
  if (typeof value === 'string') return visit(value, isInside && !isHarmless(value))
  if (typeof value !== 'object' || value === null) return
  if (!isInside && seen.size === seen.add(value).size) return
  for (const step of isPlanArray(value) ? value.keys() : Object.keys(value)) {
    const part = (value as Readonly<Record<string | number, PlanValue>>)[step]
    if (part && (typeof part === 'string' || typeof part === 'object'))
      visitTexts(part, visit, seen, isNamedSecret(value, step, isInside))
  }
}
