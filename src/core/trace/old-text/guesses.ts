import { planValueAt } from '../../plan/plan-value'
import { compareConfigured, isEmpty, type Likeness, type PlanPart } from '../../values'
import type { Doubt } from '../../vocabulary'
import type { ChangedArgument, Influence } from '../blame/changed-argument'
import { isOpaque } from '../blame/each-alone'
import { haveSameInstances, influencesOf, isFromNewInstance, otherThanEdits } from '../blame/influences'
import type { SourceRoute } from '../model/source-routes'
import { holdsStandIn } from '../worlds/stand-in'
import type { Evaluated, OldText } from './evaluated'
import type { OldBranches } from './old-branch'
import { showsAll, type OldValueSigns } from './old-value-signs'
import { mayHideEdit } from './spelling'

/** What the plan shows of an argument that today's text, with the previous values, does not simply account for. */
interface Evidence {
  readonly arg: ChangedArgument
  readonly old: PlanPart
  readonly evaluated: Evaluated
  /** The argument's influences, and the instances whose coming or going reshapes it. */
  readonly influences: readonly Influence[]
  readonly fromNewInstances: readonly SourceRoute[]
  /** Those could be why today's text does not give the old value. */
  readonly needsNoEdit: boolean
  /** Whether today's text could be held against the old value at all. */
  readonly isCompared: boolean
  /** What another branch read, if it gives the old value. */
  readonly oldBranch: { readonly choice: string; readonly influences: readonly Influence[] } | undefined
}

interface Guess {
  readonly name: string
  /** `undefined` leaves the argument to the next guess. */
  readonly apply: (evidence: Evidence, signs: OldValueSigns) => ChangedArgument | undefined
}

function edited({ arg, influences, oldBranch }: Evidence): ChangedArgument {
  const { instance, path, place } = arg
  return { ...arg, influences, own: [{ instance, kind: 'edited', path, place, turned: oldBranch?.choice }] }
}

function doubted(arg: ChangedArgument, doubt: Doubt | undefined): ChangedArgument {
  return { ...arg, doubt: arg.doubt ?? doubt }
}

/** What an old branch read is a guess, unless the old value shows it. */
function asShown(
  { arg, old }: Evidence,
  read: readonly Influence[],
  signs: OldValueSigns,
): readonly Influence[] {
  return signs.readTheSame(arg.instance, old, read)
    ? read
    : read.map((one) => ({ ...one, doubt: 'old-branch' }))
}

const notAmong =
  (some: readonly Influence[]) =>
  (other: Influence): boolean =>
    !some.some(
      ({ instance }) =>
        instance === other.instance ||
        (!other.source && instance.presence !== undefined && instance.presence === other.instance.presence),
    )

/** The first that applies decides. Where none does, the text was edited. */
const GUESSES: readonly Guess[] = [
  {
    name: 'The text turned towards a new instance, which is part of adding it',
    apply(evidence, signs) {
      const { arg, influences, oldBranch } = evidence
      const added = influences.filter(({ instance }) => instance.isAdded)
      if (!oldBranch || !added.some(notAmong(oldBranch.influences))) return undefined
      const left = oldBranch.influences
        .filter(({ instance }) => !instance.presence)
        .filter(notAmong(influences))
      return { ...arg, influences: [...influences, ...asShown(evidence, left, signs)] }
    },
  },
  {
    name: 'An edit turned a condition or a key, and the old branch read other changes',
    apply(evidence, signs) {
      const { arg, oldBranch, needsNoEdit } = evidence
      if (!oldBranch || needsNoEdit || haveSameInstances(oldBranch.influences, arg.influences))
        return undefined
      const influences = asShown(evidence, oldBranch.influences, signs)
      return doubted({ ...edited(evidence), influences }, influences.length > 0 ? undefined : 'old-branch')
    },
  },
  {
    name: 'A new instance took the place of another, and the text around it was edited too',
    apply(evidence, signs) {
      const { evaluated, old, fromNewInstances, needsNoEdit } = evidence
      const isEdited =
        needsNoEdit &&
        evaluated.asWritten &&
        signs.differsBeyondTheSwitch(evaluated.previous, old, fromNewInstances)
      return isEdited ? doubted(edited(evidence), 'edit-beside-new') : undefined
    },
  },
  {
    name: 'Instances that came or went, or a value that is not recorded, make all the difference',
    apply: ({ arg, influences, needsNoEdit, isCompared }) =>
      needsNoEdit
        ? doubted({ ...arg, influences }, isCompared ? undefined : 'old-value-undecided')
        : undefined,
  },
]

/** A plan does not hold the old text. Today's text gives the old value from the previous values, unless it was edited. */
export class OldTextGuesses implements OldText {
  constructor(
    private readonly signs: OldValueSigns,
    private readonly oldBranches: OldBranches,
  ) {}

  weigh(arg: ChangedArgument, evaluated: Evaluated): ChangedArgument {
    const { instance, path, influences, own } = arg
    if (own.length > 0) return arg
    const old = evaluated.plain(planValueAt(instance.previous, path))
    const unedited =
      instance.previous === undefined
        ? 'same'
        : compareConfigured(evaluated.previous, old, evaluated.asWritten)
    if (influences.length > 0 && unedited === 'same') {
      const isRespelled = !evaluated.asWritten && mayHideEdit(instance.address, path, evaluated.previous, old)
      if (isRespelled) return { ...doubted(arg, 'old-spelling'), mayHideEdit: true }
      return this.mayHaveTurnedUnseen(arg, evaluated, old) ? doubted(arg, 'either-branch') : arg
    }

    const evidence = this.evidenceFor(arg, evaluated, old, unedited)
    for (const guess of GUESSES) {
      const guessed = guess.apply(evidence, this.signs)
      if (guessed) return guessed
    }
    if (!evidence.isCompared) return doubted(edited(evidence), 'old-value-undecided')
    return doubted(
      edited(evidence),
      this.signs.readTheSame(instance, old, influences) ? undefined : 'old-references',
    )
  }

  /**
   * The old value shows nothing of what it read, and a branch that reads other changes gives it too. Keys are
   * not tried: the instances of one block are so alike that another key would mostly do.
   */
  private mayHaveTurnedUnseen(arg: ChangedArgument, evaluated: Evaluated, old: PlanPart): boolean {
    if (arg.doubt || arg.instance.previous === undefined || showsAll(old, arg.influences)) return false
    return (
      this.oldBranchOf(arg, evaluated, old, 'conditions')?.influences.some(notAmong(arg.influences)) === true
    )
  }

  private evidenceFor(
    arg: ChangedArgument,
    evaluated: Evaluated,
    old: PlanPart,
    unedited: Likeness,
  ): Evidence {
    const { now, before, previous, after } = evaluated
    const isReached = arg.influences.length > 0
    const others = otherThanEdits(before, now, after, old).filter(notAmong(arg.influences))
    const fromNewInstances = before.filter(isFromNewInstance)
    const readsNew = fromNewInstances.length > 0
    const oldValueIsUncertain =
      unedited === 'undecided' ||
      holdsStandIn(previous) ||
      before.some(({ source }) => source.role === 'opaque')
    const needsNoEdit = others.length > 0 || (isReached && (oldValueIsUncertain || readsNew))
    return {
      arg,
      old,
      evaluated,
      influences: [...arg.influences, ...others],
      fromNewInstances,
      needsNoEdit,
      isCompared: !isReached || readsNew || (unedited !== 'undecided' && !before.some(isOpaque)),
      oldBranch: !needsNoEdit || readsNew ? this.oldBranchOf(arg, evaluated, old) : undefined,
    }
  }

  private oldBranchOf(
    { doubt }: ChangedArgument,
    { read, plain, asWritten }: Evaluated,
    old: PlanPart,
    among?: 'conditions',
  ): Evidence['oldBranch'] {
    const isOld = (other: PlanPart): boolean =>
      isEmpty(other) === isEmpty(old) && compareConfigured(plain(other), old, asWritten) === 'same'
    const branch = this.oldBranches.of(read, isOld, among)
    return (
      branch && {
        choice: branch.choice,
        influences: branch.suspects.flatMap((one) => influencesOf(one, doubt)),
      }
    )
  }
}
