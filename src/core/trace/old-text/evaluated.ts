import type { Value } from '../../evaluate'
import type { PlanPart } from '../../values'
import type { Doubt } from '../../vocabulary'
import type { ChangedArgument, Root } from '../blame/changed-argument'
import type { Suspect } from '../blame/each-alone'
import type { EditRoute } from '../model/edit'
import type { Instance } from '../model/instance'
import type { SourceRoute } from '../model/source-routes'
import type { World } from '../worlds/world'
import type { Worlds } from '../worlds/worlds'

/** One part of an argument, evaluated with today's text. */
export interface Evaluated {
  readonly read: (world: World) => Value
  /** Takes out what ignore_changes names. */
  readonly plain: (value: PlanPart) => PlanPart
  readonly asWritten: boolean
  /** What reaches it with the plan's changes, and without them. */
  readonly now: readonly SourceRoute[]
  readonly before: readonly SourceRoute[]
  /** Those of them that change it alone. */
  readonly suspects: readonly Suspect[]
  /** Its value without the plan's changes, and the value that the plan gives it. */
  readonly previous: PlanPart
  readonly after: PlanPart
}

/** Decides whether an argument's own text was edited, and what the old text read. */
export interface OldText {
  /** `arg` has the changes that reach today's text. The result has the roots of its own too, if it can be told. */
  weigh(arg: ChangedArgument, evaluated: Evaluated): ChangedArgument | undefined
}

/** The old text itself, from a base. */
export interface ShownOldText extends OldText {
  /** Those in which its edits can be tried. */
  readonly worlds: Worlds
  /** Gives a root that differs from the state its edits, or says that it has none. */
  settle(root: Root): Root
  /** The edits that add or remove the instance. */
  editsBringing(instance: Instance): readonly EditRoute[]
  /** Set if the edit that adds or removes the instance may lie in what cannot be read. */
  doubtAboutPresence(instance: Instance): Doubt | undefined
}
