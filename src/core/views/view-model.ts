import type {
  Cause,
  Change,
  Dependencies,
  DependencyNode,
  Finding,
  Location,
  Notice,
  OutputEntry,
  PlanDescription,
  Replacement,
  Summary,
} from '../analysis/analysis'
import type { Step } from '../analysis/chain'
import type { Action } from '../plan/plan'

// What the window is sent in place of an Analysis. Numbers index the Analysis' list of the same name.

/** All that the window needs to open on the answer. Its size follows the causes, not the instances. */
export interface Overview {
  readonly plan: PlanDescription
  readonly summary: Summary
  readonly headline: string
  readonly notices: readonly Notice[]
  readonly causes: readonly CauseRow[]
  /** Findings that save no replacement. */
  readonly warnings: readonly WarningRow[]
  /** How many changes neither are a replacement nor lead to one. */
  readonly otherChanges: number
  /** How many rows the Changes view has. */
  readonly rows: number
  readonly dependencies: Dependencies['basis']
}

export interface CauseRow extends Pick<Cause, 'id' | 'kind' | 'title' | 'subject' | 'avoidable'> {
  readonly replacements: number
}

export interface WarningRow {
  readonly finding: number
  readonly title: string
  readonly location: Location | null
}

/** Enough of a change to name it in a list. */
export interface ChangeLink {
  readonly change: number
  readonly address: string
  /** The address in two parts: `aws_instance.web[0]`, and `app["eu"] › servers`. */
  readonly name: string
  readonly modules: string
  readonly action: Action
  readonly avoidable?: boolean
}

/** A node of the configuration's graph, in a list. */
export interface BlockRow extends Pick<ChangeLink, 'name' | 'modules'> {
  readonly id: string
  /** The gravest among its instances. */
  readonly action: Action
  /** A local, variable, output or provider. */
  readonly isValue: boolean
}

/** One line of the Changes view. */
export interface ChangeRow {
  readonly kind: 'change' | 'drift' | 'output'
  /** In `changes`, `drift` or `outputs`. */
  readonly index: number
  readonly address: string
  readonly action: Action
  /** The module's configuration, without keys; empty for the root module. */
  readonly module: string
  readonly type: string
  /** The forcing attributes of a replacement, else the changed ones; the plan's reason; a move or an import. */
  readonly note: string
  readonly avoidable?: boolean
}

/** A place in the source, with the masked lines around it where they are known. */
export interface Excerpt extends Location {
  readonly lines: readonly { readonly number: number; readonly text: string }[]
}

export interface StepView extends Omit<Step, 'location'> {
  /** The instance that the step is about. */
  readonly about?: ChangeLink
  readonly source?: Excerpt
}

export interface FindingView extends Omit<Finding, 'location' | 'replacements'> {
  readonly finding: number
  readonly source?: Excerpt
  /** How many replacements the fix should save. */
  readonly saves: number
}

export interface CauseDetail extends Pick<Cause, 'title' | 'subject' | 'story' | 'avoidable'> {
  readonly kind: 'cause'
  readonly cause: number
  readonly roots: readonly ChangeLink[]
  readonly replacements: readonly ChangeLink[]
  /** Those that save the most first. */
  readonly findings: readonly FindingView[]
  /** Into one of its replacements. */
  readonly chain: readonly StepView[]
}

export interface ChangeDetail {
  readonly kind: 'change'
  readonly index: number
  readonly change: Change
  readonly source?: Excerpt
  readonly replacement?: Pick<Replacement, 'forcedBy' | 'certainty' | 'avoidable' | 'outlook'>
  readonly chain: readonly StepView[]
  readonly roots: readonly ChangeLink[]
  /** The cause that its chain is told from: the one asked for if it lies on that cause's chains, else the first that it does. */
  readonly cause?: number
  readonly findings: readonly FindingView[]
  /** What it replaces in turn. */
  readonly knockOn: readonly ChangeLink[]
  /** Why it brings no replacement. */
  readonly innocence?: string
}

export interface FindingDetail {
  readonly kind: 'finding'
  readonly finding: FindingView
  readonly replacements: readonly ChangeLink[]
}

/** A wait set: the reads that wait, and the pending changes that they wait for. */
export interface WaitDetail {
  readonly kind: 'wait'
  readonly text: string
  readonly source?: Excerpt
  readonly pending: readonly ChangeLink[]
  readonly reads: readonly ChangeLink[]
}

export interface BlockDetail {
  readonly kind: 'block'
  readonly index: number
  readonly block: DependencyNode
  readonly source?: Excerpt
  readonly instances: readonly ChangeLink[]
  /** Ids of the blocks that it reads, and of those that read it. */
  readonly uses: readonly string[]
  readonly usedBy: readonly string[]
}

export type Detail =
  | CauseDetail
  | ChangeDetail
  | FindingDetail
  | WaitDetail
  | BlockDetail
  | { readonly kind: 'drift'; readonly change: Change }
  | { readonly kind: 'output'; readonly output: OutputEntry }

/** What the inspector can show. */
export type Subject =
  | { readonly kind: 'cause' | 'change' | 'finding' | 'wait' | 'drift' | 'output'; readonly index: number }
  | { readonly kind: 'block'; readonly id: string }

export interface Match {
  readonly subject: Subject
  readonly address: string
  readonly action?: Action
  /** The attribute that matched, where the address did not. */
  readonly attribute?: string
}

export interface Matches {
  readonly best: readonly Match[]
  readonly total: number
}
