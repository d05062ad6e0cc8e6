import type { InstanceAddress } from '../address/address'
import type { AttributePath } from '../address/attribute-path'
import type { ModuleConfig } from '../config/module-config'
import type { OutputChange, Plan } from '../plan/plan'
import { SENSITIVE_PLACEHOLDER } from '../plan/text/value-diff'
import type { Instance, SecretQueries } from '../trace'
import type { PlanPart } from '../values'
import { DerivedSecrets } from './derived-secrets'
import { markedValues, Marks, recordsOf } from './marks'
import { maskValues, type ValuePair } from './masked-value'
import { isUnderSecretName, soundsSecret } from './secret-names'
import { HIDDEN, isDistinctive, SecretStrings } from './secret-strings'
import { literalsIn, modulesOf } from './secret-text'
import { unmarkedSecretsIn, type unmarkedSecretsOf } from './unmarked-secrets'

/** Decides what may be shown of one plan. */
export class Secrets {
  /** Every secret, also those that only a name or a form gives away. Each is hidden wherever it turns up. */
  readonly known = new SecretStrings()
  /** Marked, or derived from what is. A value that holds one is hidden whole. */
  private readonly strings = new SecretStrings(this.known)
  readonly marks: Marks
  private readonly derived: DerivedSecrets | undefined

  /** `plans` are the same plan in each of the forms at hand. */
  constructor(plans: readonly Plan[], trace: SecretQueries, unmarked: ReturnType<typeof unmarkedSecretsOf>) {
    const records = recordsOf(plans)
    this.marks = new Marks(records)
    const add = (value: PlanPart): void => this.strings.add(value, (text) => text !== SENSITIVE_PLACEHOLDER)
    for (const record of records) markedValues(record, this.marks.of(record.address)).forEach(add)
    const root = trace.config
    for (const { outputs, variables } of plans) {
      for (const { sensitive, before, after } of outputs) if (sensitive) add([before, after])
      for (const [name, value] of variables) {
        // With no configuration at hand, any variable may be the sensitive one.
        if (root?.variables.get(name)?.secret) add(value)
        else if (soundsSecret(name)) this.known.add(value, isDistinctive)
      }
    }
    this.known.add(unmarked, isDistinctive)
    for (const read of trace.instances)
      if (read.isDeferred) this.known.add(unmarkedSecretsIn([read.previous]), isDistinctive)
    const modules = root ? modulesOf(root) : []
    for (const { variables } of modules) {
      for (const variable of variables.values())
        if (variable.secret) add(literalsIn(variable.default?.expression))
    }
    const hasAny =
      !this.known.isEmpty || records.some(({ paths }) => paths.length > 0) || modules.some(declaresSecrets)
    this.derived = hasAny ? new DerivedSecrets(trace, this.marks, this.strings, this.known) : undefined
  }

  /** The keys of a sensitive map are a part of the secret. */
  visiblePath(address: InstanceAddress, path: AttributePath): AttributePath {
    return path.slice(0, this.marks.cover(address, path))
  }

  /** Call this for every part first: it learns the secrets that only the configuration shows. */
  learn(instance: Instance, path: AttributePath, values: readonly PlanPart[]): boolean {
    if (!this.derived?.reaches(instance, path)) return false
    for (const value of values) this.strings.add(value, isDistinctive)
    return true
  }

  /** What may be shown of the part at `path` of an object's two sides; nothing, if it is a secret as a whole. */
  mask(
    address: InstanceAddress,
    path: AttributePath,
    whole: ValuePair,
    part: ValuePair,
  ): ValuePair | undefined {
    if (this.marks.cover(address, path) !== undefined) return undefined
    return this.maskUnmarked(
      part,
      isUnderSecretName(whole.before, path) || isUnderSecretName(whole.after, path),
    )
  }

  maskOutput(output: OutputChange): ValuePair | undefined {
    if (output.sensitive || this.derived?.reachesOutput(output.name)) return undefined
    return this.maskUnmarked(output, soundsSecret(output.name))
  }

  private maskUnmarked(part: ValuePair, isNamedSecret: boolean): ValuePair | undefined {
    if (this.strings.holds(part.before) || this.strings.holds(part.after)) return undefined
    const masked = maskValues(part, isNamedSecret, this.known)
    return [masked.before, masked.after].includes(HIDDEN) ? undefined : masked
  }
}

function declaresSecrets({ variables, outputs, files }: ModuleConfig): boolean {
  const declared = [...variables.values(), ...outputs.values()]
  return declared.some(({ secret }) => secret) || files.some(({ text }) => text.includes('sensitive('))
}
