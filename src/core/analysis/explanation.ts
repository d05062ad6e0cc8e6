// The part of an Analysis that says why. Numbers named `change`, `fact`, `cause` and so on index its lists.
import type {
  Certainty,
  Doubt,
  EditBasis,
  LinkKind,
  Location,
  Outlook,
  PassageKind,
  RootKind,
  WaitRule,
} from '../vocabulary'

/** Why an instance starts a chain by itself. */
export interface RootReason {
  readonly kind: RootKind
  readonly attribute?: string
  readonly location?: Location
  /**
   * The volatile function; for what came or went, the `count`, `for_each`,
   * `enabled` or `block` that gained or lost it; how a value is respelled; the block that contests it.
   */
  readonly detail?: string
  /** Nothing shows an edit, and a cloud may hold another value than it was given. */
  readonly onlyDiffers?: boolean
  /** The module call that gained or lost it, where it is not the instance's own block. */
  readonly call?: string
  /** Empty for a root that lies on a chain without being needed for any change. */
  readonly starts?: readonly RootStart[]
}

/** How a root goes back to one cause. */
export interface RootStart {
  readonly cause: number
  /** The edited line, and what its value passes on the way to the root. */
  readonly location?: Location
  readonly route?: readonly RouteStep[]
}

/**
 * A node of the trace: one thing that is true of one instance ("it is replaced", "its `input.port` changes"),
 * or the hub of a wait set. Walking facts, and not instances, keeps a chain to the attributes that matter.
 */
export interface Fact {
  /** It has one of these four. Nothing follows from an output or a failure. */
  readonly change?: number
  readonly output?: number
  readonly failure?: number
  readonly wait?: Wait
  readonly roots?: readonly RootReason[]
}

/** What makes reads wait. Pending changes link into the hub, and the hub links to the reads. */
export interface Wait {
  readonly rule: WaitRule
  readonly location?: Location
}

/** Runs from the fact that causes to the fact that follows. Links form no cycle. */
export interface Link {
  readonly from: number
  readonly to: number
  readonly kind: LinkKind
  readonly certainty: Certainty
  /** The attribute read at `from`, and the argument that it reaches at `to`. */
  readonly fromAttribute?: string
  readonly toAttribute?: string
  /** Where that argument is written. */
  readonly location?: Location
  /** What the value passed in between, in order. */
  readonly route?: readonly RouteStep[]
}

export interface RouteStep {
  readonly kind: 'local' | 'variable' | 'output' | 'each' | 'spoil'
  /** `local.x`, `var.y`, `output.z`, `each.value`; for a spoil, the function or construct. */
  readonly name: string
  /** The module instance's address; empty for the root module. */
  readonly module: string
  readonly location?: Location
}

/** Why one thing changes. */
export interface Explanation {
  readonly fact: number
  /** Indexes both `rootSets` and `causeSets`. */
  readonly rootSet: number
  /** The weakest on its chains, and why it is not exact. */
  readonly certainty: Certainty
  readonly doubts: readonly Doubt[]
  /** A prediction. */
  readonly avoidable: boolean
  readonly outlook: Outlook
  /** The findings whose fixes save it, or that warn about it. */
  readonly findings: readonly number[]
}

export interface ExplainedChange extends Explanation {
  readonly change: number
}

export interface Replacement extends ExplainedChange {
  readonly forcedBy: readonly string[]
}

/** A count or for_each that is unknown, so that planning failed. */
export interface Failure extends Explanation {
  /** The resource or module call in its module instance, and without any key. */
  readonly address: string
  readonly block: string
  readonly argument: string
  readonly location?: Location
}

/** One edit, or one event outside the text, with all the changes that it brings. */
export interface Cause {
  /** The same for the same cause in another plan of the same configuration. */
  readonly id: string
  readonly kind: RootKind
  /** The thing itself: `var.edge_cidr`, "engine of module.store", a tainted instance's address. */
  readonly title: string
  /** What happened to it: "Edited", "Adds instances", "Tainted". */
  readonly event: string
  /** The variable, or else the instance, module instance or block at which its roots are. */
  readonly subject: string
  /** Absent for an event. */
  readonly edit?: CauseEdit
  /** Where it is an input that other stacks give. */
  readonly origin?: CauseOrigin
  /** Where instances come or go with another's change, such as a lookup's result: that instance. */
  readonly since?: string
  /** Set where a base shows that no edit is behind it. It names the root variables that may have differed. */
  readonly unedited?: {
    readonly variables: readonly string[]
    readonly mayBeTheCloud: boolean
    /** Its value needs something that is not at hand, where an edit would go unseen. */
    readonly hasUnread?: boolean
  }
  readonly location?: Location
  /** The story in a few sentences, with code between backticks. The first says what started it. */
  readonly story: string
  /** Changes, and the facts at which this cause starts in them, the most telling first. */
  readonly roots: readonly number[]
  readonly rootFacts: readonly number[]
  readonly replacements: readonly number[]
  /** The changes that it brings besides replacements. */
  readonly changes: readonly number[]
  readonly outputs: readonly number[]
  readonly failures: readonly number[]
  /** How many of `replacements`, and of `changes`. */
  readonly avoidable: number
  readonly avoidableChanges: number
  readonly harm: Harm
}

/** One sentence of "why does this change?". `also` steps follow the chain, and name what else would bring it about. */
export interface Step {
  readonly kind: 'edit' | 'root' | 'wait' | 'route' | 'unknown' | 'changed' | 'trigger' | 'stack' | 'also'
  /** Code is between backticks. */
  readonly text: string
  readonly certainty: Certainty
  readonly change?: number
  readonly fact?: number
  readonly location?: Location
  /** For a step in another stack, in place of the three before it. */
  readonly stack?: { readonly plan: number; readonly label: string; readonly location?: Location }
}

/** A number named `plan` is a position among the plans that were opened together. */
export interface CauseOrigin {
  /** `plan` is absent where that stack's plan is not among them. */
  readonly outputs: readonly { readonly plan?: number; readonly label: string; readonly output: string }[]
  readonly certainty: Certainty
  /** The plan was made with a mock in place of the outputs. */
  readonly isMock: boolean
  /** From the first edit, where that is in a plan, to the input. */
  readonly steps: readonly Step[]
  /** For a prediction, the planned causes that it goes back to. */
  readonly firstCauses: readonly { readonly plan: number; readonly id: string }[]
}

export interface CauseEdit {
  /** `var.size`, `tags.Owner`. */
  readonly name: string
  /** The resource, module call, provider or file that it belongs to. */
  readonly holder?: string
  readonly kind: PassageKind
  readonly basis: EditBasis
}

/** How many changes of each sort a cause brings. What loses data is also destroyed or replaced. */
export interface Harm {
  readonly failures: number
  readonly dataLost: number
  readonly destroyed: number
  readonly replaced: number
  readonly updated: number
  readonly forgotten: number
  readonly created: number
  readonly reads: number
}
