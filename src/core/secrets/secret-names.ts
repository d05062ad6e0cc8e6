import { isPlanArray, isPlanObject, type PlanValue } from '../plan/plan-value'
import { remember } from '../remember'

const SECRET_WORD =
  /passw(or)?d|passphrase|secret|token|credential|(private|api|access|account|auth|client|primary|secondary|shared|master|encryption|license)[_-]?key|connection[_-]?string|kube_?config|(^|_)(pwd|psk)($|_)/i

/** These name or describe a secret without being one. */
const ABOUT_A_SECRET =
  /[_-](ids?|arns?|names?|version|length|type|ttl|policy|enabled|algorithm|ref|path|file)$/i

/** A second net only: marks come first, but they do not survive every provider. */
export function soundsSecret(name: string | number): boolean {
  return typeof name === 'string' && SECRET_WORD.test(name) && !ABOUT_A_SECRET.test(name)
}

/** The same test for a whole plan, in which a few names recur many thousands of times. */
export class SecretNames {
  private readonly verdicts = new Map<string | number, boolean>()

  has(name: string | number): boolean {
    return this.verdicts.get(name) ?? remember(this.verdicts, name, () => soundsSecret(name))
  }

  /** The strings that stand under such a name, at any depth. */
  textsIn(value: PlanValue | undefined, found: string[] = []): string[] {
    if (isPlanArray(value)) for (const item of value) this.textsIn(item, found)
    if (!isPlanObject(value)) return found
    for (const key of Object.keys(value)) {
      const part = value[key]
      if (typeof part === 'object') this.textsIn(part, found)
      else if (typeof part === 'string' && this.has(key)) found.push(part)
    }
    return found
  }
}
