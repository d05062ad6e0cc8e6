// The words that the tracer and its result share.

/** The file that makes a folder a Terragrunt unit. */
export const UNIT_FILE = 'terragrunt.hcl'

export type Certainty = 'exact' | 'inferred' | 'unexplained'

/** Why a link is not exact. `analysis/doubts.ts` says each in a sentence. */
export type Doubt =
  | 'no-source'
  | 'nearness'
  | 'guessed-wait'
  | 'forcing-unknown'
  | 'not-evaluated'
  | 'disagrees'
  | 'not-tried-alone'
  | 'work-limit'
  | 'only-together'
  | 'old-branch'
  | 'either-branch'
  | 'old-references'
  | 'old-value-undecided'
  | 'old-spelling'
  | 'blind-provider'
  | 'edit-beside-new'
  | 'ignored-edit'
  | 'removed-instance'
  | 'renamed'
  | 'recomputed'
  | 'hidden-change'
  | 'hidden-condition'
  | 'new-lookup'
  | 'untried-edit'
  | 'lookup-unrecorded'
  | 'linked-by-value'
  | 'unexplained'

/** Exact means that there is no doubt. */
export function certaintyOf(doubts: readonly (Doubt | undefined)[]): Certainty {
  if (doubts.includes('unexplained')) return 'unexplained'
  return doubts.some(Boolean) ? 'inferred' : 'exact'
}

/** `supplied`: a root variable's value from no file at hand. `call`: a module call, for what lies inside that module. */
export type PassageKind =
  | 'variable'
  | 'supplied'
  | 'local'
  | 'input'
  | 'argument'
  | 'provider'
  | 'output'
  | 'file'
  | 'block'
  | 'call'
  | 'plan'

/** How an edit is known: from the old text, by holding the new value, or as the likeliest of several places. */
export type EditBasis = 'base' | 'value' | 'guess'

export type EditAction = 'added' | 'changed' | 'removed'

/** Work that a very large plan can exhaust. */
export type WorkLimit = 'single-changes' | 'old-branches' | 'renames'

export type RootKind =
  | 'edited'
  | 'unedited'
  | 'created'
  | 'removed'
  | 'tainted'
  | 'requested'
  | 'supposed'
  | 'drifted'
  | 'vanished'
  | 'contested'
  | 'read-back'
  | 'machine'
  | 'marked'
  | 'imported'
  | 'shifted'
  | 'volatile'
  | 'lookup-changed'
  | 'upstream'
  | 'mock'
  | 'provider'
  | 'concealed'
  | 'unexplained'

export type WaitRule = 'depends-on' | 'module-depends-on' | 'direct-reference' | 'condition' | 'unidentified'

/** `same` joins two facts of one instance, and is never drawn or told. */
export type LinkKind = 'unknown' | 'changed' | 'wait' | 'trigger' | 'same'

export type DependencyKind = 'resource' | 'data' | 'local' | 'variable' | 'output' | 'module' | 'provider'

export interface Location {
  /** From the root module's folder. */
  readonly file: string
  readonly line: number
}

/** `will-change`: a value differs, or is new. `only-unknown`: it may well come back as it was. */
export type Outlook = 'will-change' | 'only-unknown'
