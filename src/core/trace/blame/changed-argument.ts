import type { AttributePath } from '../../address/attribute-path'
import type { Doubt, RootKind } from '../../vocabulary'
import type { Trail } from '../../evaluate'
import { holdsUnknown, planValueAt } from '../../plan/plan-value'
import type { EditRoute } from '../model/edit'
import type { Instance } from '../model/instance'
import type { Place } from '../../config/place'
import type { AttributeSource } from '../model/sources'
import type { RepetitionLevel } from '../worlds/repetition'

/** Another instance's change that reaches an argument. */
export interface Influence {
  readonly instance: Instance
  /** Absent when it is the instance's coming or going that matters, and none of its attributes. */
  readonly source?: AttributeSource
  readonly kind: 'unknown' | 'changed'
  /** Only what makes the source unknown counts: neither a known change that this hides, nor that its instance is new. */
  readonly onlyUnknown?: boolean
  /** Of the roots behind it, only these count. Other roots cannot change this value alone. */
  readonly onlyRoots?: ReadonlySet<Instance>
  readonly trail?: Trail
  readonly doubt?: Doubt
}

export type RootsBehind = (influence: Influence) => readonly Instance[]

/** An edit or an event at one instance, which no other planned change causes. */
export interface Root {
  readonly instance: Instance
  readonly kind: RootKind
  readonly path?: AttributePath
  readonly place?: Place
  /** The volatile function; `count`, `for_each`, `enabled` or `block` for what came or went. */
  readonly detail?: string
  /** For what came or went: the call or block that gained or lost it. */
  readonly level?: RepetitionLevel
  /** The condition or key that seems to have gone another way before. */
  readonly turned?: string
  /** With a base: the edits that bring it about. */
  readonly edits?: readonly EditRoute[]
  /** Where the base shows none: what else its value is made of. */
  readonly outside?: OutsideText
}

/** What a value takes from beyond the text that a base compares. */
export interface OutsideText {
  readonly variables: readonly string[]
  /** A file, a function or a module that is not at hand. */
  readonly hasUnread: boolean
}

/** The smallest part of an instance's arguments that differs in the plan, and why it does. */
export interface ChangedArgument {
  readonly instance: Instance
  readonly path: AttributePath
  readonly place?: Place
  readonly influences: readonly Influence[]
  readonly own: readonly Root[]
  readonly doubt?: Doubt
  /** Other changes reach it too, none of which changes it alone. Together they may. */
  readonly hasOtherChangedInputs?: boolean
  /** Its old value is spelled otherwise than the text gives it, so that nothing upstream is sure to save it. */
  readonly mayHideEdit?: boolean
  /** The configuration does not set it: the provider changed it, usually as an effect of something else. */
  readonly byProvider?: boolean
}

export function isConfigured({ byProvider }: ChangedArgument): boolean {
  return !byProvider
}

export function isUnknown({ instance, path }: ChangedArgument): boolean {
  return holdsUnknown(planValueAt(instance.planned, path))
}

/** An unknown argument also changes in a known way, which the plan does not show. */
export function hidesChange({ influences, own }: ChangedArgument): boolean {
  return influences.some(({ kind }) => kind === 'changed') || own.some(({ kind }) => kind !== 'volatile')
}

/** The argument with only the reasons for which it is unknown. */
export function unknownPart(arg: ChangedArgument): ChangedArgument {
  const influences = arg.influences
    .filter(({ kind }) => kind === 'unknown')
    .map((influence) => (influence.instance.presence ? influence : { ...influence, onlyUnknown: true }))
  const own = arg.own.filter(({ kind }) => kind === 'volatile')
  return influences.length + own.length > 0 ? { ...arg, influences, own } : arg
}
