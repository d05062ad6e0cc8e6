import type { InstanceAddress } from '../address/address'
import type { AttributePath } from '../address/attribute-path'
import type { PlanValue } from './plan-value'

export type PlanFormat = 'binary' | 'json' | 'text' | 'stream' | 'graph'
export type PlanMode = 'normal' | 'destroy' | 'refresh-only'
export type Tool = 'Terraform' | 'OpenTofu'

/** `other` is an action that this release does not know, or OpenTofu 1.11's opening of an ephemeral resource. */
export type Action = 'no-op' | 'create' | 'read' | 'update' | 'replace' | 'delete' | 'forget' | 'other'

/** `value`: it rests on a value that only a real plan can tell. `forcing`: an update that may be a replacement. */
export type PredictionDoubt = 'value' | 'forcing'

/** `isSupposed`: the change is the supposition itself. */
export interface Predicted {
  readonly doubt?: PredictionDoubt
  readonly isSupposed?: boolean
}

export interface ResourceChange {
  readonly address: InstanceAddress
  readonly action: Action
  /** For a replacement, where the format tells. */
  readonly order?: 'destroy-first' | 'create-first'
  /** A replacement that forgets the old object instead of destroying it: `lifecycle { destroy = false }`. */
  readonly keepsOld?: boolean
  /** Spelled as plan JSON's `action_reason`, whatever the format. */
  readonly reason?: string
  readonly deposedKey?: string
  readonly movedFrom?: InstanceAddress
  readonly importing?: boolean
  /** Set when the change is foretold, and in no saved plan. */
  readonly predicted?: Predicted
  readonly replacePaths: readonly AttributePath[]
  /** Marked on either side. */
  readonly sensitivePaths: readonly AttributePath[]
  /** Decoded on first use. `null` where there is no object, or the format has no values. */
  readonly before: PlanValue
  readonly after: PlanValue
  /** Where the format can give one attribute of `before` without decoding the others. */
  readonly attributeBefore?: (name: string) => PlanValue | undefined
}

/** One run of an `action` block, which Terraform has from 1.14. */
export interface Invocation {
  /** `module.a.action.aws_lambda_invoke.warm[0]` */
  readonly address: string
  /** The resource instance whose change triggers it. Absent for one that `-invoke` names. */
  readonly triggeredBy?: string
  /** `before_create`, `after_update` and so on; plain `before` or `after` where the format tells no more. */
  readonly event?: string
}

export interface OutputChange {
  readonly name: string
  readonly action: Action
  readonly sensitive: boolean
  readonly before: PlanValue
  readonly after: PlanValue
}

export interface StateInstance {
  readonly address: InstanceAddress
  /** Decoded on first use, with dynamic values unwrapped, so that it compares equal to `before`. */
  readonly value: PlanValue
  readonly sensitivePaths: readonly AttributePath[]
  readonly tainted?: boolean
}

/**
 * The parts of a state that the changes do not already tell. States can be far larger than the rest of a
 * plan, so each list is built on first use.
 */
export interface State {
  dataInstances(): readonly StateInstance[]
  /** Instances of any mode that carry a sensitive mark. */
  sensitiveInstances(): readonly StateInstance[]
  /** A change has one reason only, and `replace_triggered_by` takes the place of a taint. */
  isTainted(address: InstanceAddress): boolean
}

export interface SourceFile {
  /** From the root module's folder, with forward slashes: `modules/access/main.tf`. */
  readonly path: string
  readonly text: string
}

export interface ModuleSource {
  /** Dotted call names, `a.b`; empty for the root module. */
  readonly key: string
  /** From the root module's folder; `.` for the root module. */
  readonly directory: string
  readonly files: readonly SourceFile[]
}

/** What `terraform graph` prints, without its noise. It is transitively reduced: a missing edge proves nothing. */
export interface TerraformGraph {
  /** Block addresses without keys: `module.a.aws_vpc.main`, `module.a.var.x`, `local.y`, `module.a`. */
  readonly nodes: readonly string[]
  /** Values flow from `from` to `to`, which is the reverse of Terraform's arrows. */
  readonly edges: readonly { readonly from: string; readonly to: string }[]
}

export interface Diagnostic {
  readonly severity: 'error' | 'warning'
  readonly summary: string
  readonly detail: string
  readonly file?: string
  readonly line?: number
  readonly snippet?: string
}

export interface Prediction {
  /** The plan that it was foretold from. */
  readonly saved: Plan
  /** What is supposed, as clauses with code between backticks and no value. */
  readonly supposed: readonly string[]
  /** The names of the supposed root variables. */
  readonly variables: readonly string[]
  /** The addresses that `saved` changes, and that would no longer change. */
  readonly spared: readonly string[]
  /** Those that it changes in the same way, but to other values. They do not count as `predicted`. */
  readonly altered: readonly string[]
}

/** One plan, whichever format it came in. Nothing in it is masked. */
export interface Plan {
  readonly format: PlanFormat
  /** The unit or project, when a file holds several plans. */
  readonly label?: string
  readonly tool?: Tool
  readonly toolVersion?: string
  /** RFC 3339. */
  readonly timestamp?: string
  readonly workspace?: string
  /** Where its state is kept. Saved plans only. The settings can hold credentials, and are never shown. */
  readonly backend?: { readonly type: string; readonly settings: PlanValue }
  readonly mode: PlanMode
  readonly errored: boolean
  /** Limited by -target or -exclude, or `incomplete`. */
  readonly partial: boolean
  /** Set when this input lacks part of the plan that Terraform made: sentences that say what shows it. */
  readonly incomplete?: string
  readonly targets: readonly string[]
  /** False where the marks cannot be trusted to cover every secret: text, binary before 1.8, JSON before 0.15. */
  readonly marksSecrets: boolean
  /** Includes no-ops, where the format lists them. */
  readonly changes: readonly ResourceChange[]
  readonly drift: readonly ResourceChange[]
  readonly outputs: readonly OutputChange[]
  /** In the order of their triggers; for one trigger, in the order in which they run. */
  readonly invocations: readonly Invocation[]
  /** Root variables as supplied, before conversion. */
  readonly variables: ReadonlyMap<string, PlanValue>
  /** After refresh: it holds the results of lookups read at plan time. */
  readonly refreshedState?: State
  /** Before refresh: it holds what each lookup returned last time. Binary plans only. */
  readonly previousState?: State
  readonly sources?: readonly ModuleSource[]
  /** Plan JSON's `configuration`, as parsed. */
  readonly configuration?: unknown
  readonly graph?: TerraformGraph
  /** Plan JSON's record of what each block depended on when it was last applied, directly or not. Built on first use. */
  readonly recordedDependencies?: () => ReadonlyMap<string, readonly string[]>
  /** Set on a plan that is foretold, and that Terraform never made. */
  readonly prediction?: Prediction
  readonly diagnostics: readonly Diagnostic[]
  /** What the reader noticed about this very file, as sentences: "Long lines were wrapped." */
  readonly remarks: readonly string[]
}
