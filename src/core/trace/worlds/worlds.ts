import { remember } from '../../remember'
import type { PlannedChange } from '../model/sources'
import type { Evaluation } from './evaluation'
import { switchingLens, type Lens } from './lens'
import { World } from './world'

/** The worlds in which a plan's changes are tried. */
export class Worlds {
  readonly planned: World
  readonly previous: World
  private readonly partial = new Map<string | PlannedChange, World>()

  constructor(
    readonly evaluation: Evaluation,
    private readonly reading: Pick<Lens, 'choices' | 'text' | 'keepsText'> = {},
  ) {
    this.planned = this.switching(() => true, true)
    this.previous = this.switching(() => false)
  }

  /** Only one change has happened. */
  withOnly(change: PlannedChange): World {
    return remember(this.partial, change, () => this.switching((other) => other === change))
  }

  /** Made afresh each time, since the same changes are seldom asked for twice. */
  withOnlyThese(changes: readonly PlannedChange[]): World {
    const on = new Set(changes)
    return this.switching((other) => on.has(other))
  }

  /** Only one group of like changes has happened. One such world serves every instance of a block. */
  withOnlyGroup(group: string): World {
    return remember(this.partial, group, () => this.switching((other) => other.group === group))
  }

  private switching(isOn: (change: PlannedChange) => boolean, hasPlannedInstances = false): World {
    const lens = switchingLens(isOn, this.evaluation.index.plan.timestamp)
    return new World(this.evaluation, { ...lens, ...this.reading }, hasPlannedInstances)
  }
}
