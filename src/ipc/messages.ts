import type { Summary } from '../core/analysis/analysis'
import type { Diagnostic } from '../core/plan/plan'
import type { Comparison } from '../core/comparison/comparison'
import type { Report } from '../core/report/report-schema'
import type { Overview } from '../core/views/view-model'
import type { DirectorySurvey, PlanOptions } from '../terraform/plan-request'

/** No request rejects: errors lose their fields on the way through the bridge. */
export type Result<Value> =
  { readonly ok: true; readonly value: Value } | { readonly ok: false; readonly failure: Failure }

export interface Failure {
  /**
   * `passphrase` and `init` name what would let the same request succeed. `cancelled` also answers a request
   * that a later one has overtaken. `internal` is a fault of ours, such as a crash of the analysis.
   */
  readonly kind: 'input' | 'passphrase' | 'terraform' | 'init' | 'cancelled' | 'internal'
  readonly message: string
  readonly diagnostics?: readonly Diagnostic[]
}

export interface Startup {
  readonly platform: string
  readonly examples: readonly Example[]
  /** Pane sizes, as last saved. */
  readonly panes: Readonly<Record<string, number>>
  /** Sentences, such as that the store is damaged and history is off. */
  readonly warnings: readonly string[]
}

export interface Example {
  readonly id: string
  readonly title: string
  readonly description: string
}

export type OriginKind = 'file' | 'directory' | 'pasted' | 'example'

/** An open input. A window has one at a time; it stays open until another has opened without failing. */
export interface PlanDocument {
  /** New with every open, reload and amendment. */
  readonly id: number
  readonly origin: OriginKind
  /** The file's or directory's own name, or "Pasted plan". */
  readonly name: string
  readonly path?: string
  /** Its entry in the history, when the store works. */
  readonly entry?: number
  readonly plans: readonly Overview[]
  /** Whether the input is still at hand, so that sources or a graph can be added and values revealed. */
  readonly amendable: boolean
  readonly valuesRevealed: boolean
  /** After a reload or a re-plan: how it differs from the plan that was open. */
  readonly sinceLast?: Comparison
}

/** A history entry whose cache and file are both gone. */
export interface PlanRecord {
  readonly entry: HistoryEntry
  readonly report: Report
}

/** A directory, before anything has run in it. */
export interface DirectorySetup {
  readonly directory: string
  readonly name: string
  readonly survey: DirectorySurvey
  /** As last used here. */
  readonly options: PlanOptions
  /** Whether the person has agreed before to run this directory's code. */
  readonly trusted: boolean
}

export type Opened =
  | { readonly kind: 'document'; readonly document: PlanDocument }
  | { readonly kind: 'record'; readonly record: PlanRecord }
  | { readonly kind: 'directory'; readonly setup: DirectorySetup }

export interface HistoryEntry {
  readonly id: number
  readonly origin: OriginKind
  readonly name: string
  readonly path?: string
  /** When it was last opened, in milliseconds since 1970. */
  readonly openedAt: number
  readonly summary: Summary
  readonly headline: string
  readonly errored: boolean
  readonly note: string
}

export interface WorkProgress {
  /** "Tracing replacements", "Running terraform plan". */
  readonly stage: string
  /** Terraform's latest message, and its counts so far. */
  readonly message?: string
  readonly refreshed?: number
  readonly planned?: number
}

/** What a menu item asks of the window. The menu holds the shortcuts. */
export type Command =
  | 'open-file'
  | 'open-directory'
  | 'paste-plan'
  | 'close-plan'
  | 'replan'
  | 'add-sources'
  | 'add-graph'
  | 'compare'
  | 'history'
  | 'export'
  | 'copy-image'
  | 'copy-address'
  | 'copy-explanation'
  | 'search'
  | 'show-causes'
  | 'show-dependencies'
  | 'show-changes'
  | 'back'
  | 'forward'
  | 'zoom-in'
  | 'zoom-out'
  | 'zoom-fit'
  | 'shortcuts'
