import { deepOrigin, toPlanValue, type Value } from '../../evaluate'
import { remember } from '../../remember'
import { routesOf, type SourceRoute } from '../model/source-routes'
import type { PlanPart } from '../../values'
import type { Evaluation } from '../worlds/evaluation'
import type { World } from '../worlds/world'
import { Worlds } from '../worlds/worlds'
import type { EachAlone, Suspect } from '../blame/each-alone'

/** Each guess evaluates everything afresh. Past this much work, no more are made. */
const WORK_ON_GUESSES = 400_000

export interface OldBranch {
  /** The way that one condition or key went. */
  readonly choice: string
  /** The changes that would have reached the value by it. */
  readonly suspects: readonly Suspect[]
}

function isOfRemoved({ source, sure }: SourceRoute): boolean {
  return sure && source.role === 'attribute' && source.instance.isRemoved
}

/**
 * An edit often turns a condition or picks another key, and the plan holds neither the old text nor a variable's old
 * value. If another branch gives exactly the old value, that is taken to be the branch that the old text took.
 */
export class OldBranches {
  private readonly asWritten: World
  private readonly turned = new Map<string, { worlds: Worlds; eachAlone: EachAlone }>()
  private spent = 0

  constructor(
    private readonly evaluation: Evaluation,
    private readonly eachAloneIn: (worlds: Worlds) => EachAlone,
  ) {
    this.asWritten = new Worlds(evaluation, { choices: {} }).previous
  }

  /** `undefined` if no other branch gives the old value. */
  of(
    read: (world: World) => Value,
    isOld: (value: PlanPart) => boolean,
    among?: 'conditions',
  ): OldBranch | undefined {
    if (this.spent > WORK_ON_GUESSES) {
      this.evaluation.limitsReached.add('old-branches')
      return undefined
    }
    const { work } = this.evaluation
    const found = this.find(read, isOld, among)
    this.spent += this.evaluation.work - work
    return found
  }

  private find(
    read: (world: World) => Value,
    isOld: (value: PlanPart) => boolean,
    among?: 'conditions',
  ): OldBranch | undefined {
    const choices = routesOf(deepOrigin(read(this.asWritten))).flatMap(({ source }) =>
      source.role === 'input' && (!among || source.isCondition) ? [source.name] : [],
    )
    for (const choice of new Set(choices)) {
      const { worlds, eachAlone } = remember(this.turned, choice, () => {
        const made = new Worlds(this.evaluation, { choices: { instead: choice } })
        return { worlds: made, eachAlone: this.eachAloneIn(made) }
      })
      const before = read(worlds.previous)
      if (!isOld(toPlanValue(before))) continue
      const suspects = eachAlone.decide(
        read,
        routesOf(deepOrigin(read(worlds.planned))),
        routesOf(deepOrigin(before)),
      )
      // Without an instance that it read, the old branch cannot even be evaluated.
      return {
        choice,
        suspects: suspects.map((one) => (one.routes.some(isOfRemoved) ? { ...one, doubt: undefined } : one)),
      }
    }
    return undefined
  }
}
