import type { Comparison } from '../../core/comparison/comparison'
import type { PlanRef } from '../../ipc/schemas'
import type { PlanDocument } from '../../ipc/messages'
import { cancelled, failureOf } from '../failure'
import type { Services } from '../services'
import type { Recipe } from '../worker/plan-jobs'
import { PlanLoader, type LoadedPlan } from './plan-loader'
import { watchForChanges } from './watch-file'

/** The one input that the window shows. It stays until another has loaded, and follows its file. */
export class OpenDocument {
  current?: LoadedPlan
  private id = 0
  private stopWatching?: () => void

  constructor(private readonly services: Services) {}

  /** Runs work on the open plan. Whatever becomes of it once that plan is closed, the answer is `cancelled`. */
  async about<Value>(ref: PlanRef | undefined, work: (plan: LoadedPlan) => Promise<Value>): Promise<Value> {
    const plan = this.current
    if (!plan || (ref && ref.document !== this.id)) throw cancelled()
    try {
      return await work(plan)
    } catch (error) {
      throw this.current === plan ? error : cancelled()
    }
  }

  show(plan: LoadedPlan, sinceLast?: Comparison): PlanDocument {
    this.release()
    this.current = plan
    const { place, recipe } = plan
    if (place.origin === 'file' && typeof recipe?.plan === 'string') {
      this.stopWatching = watchForChanges(recipe.plan, plan.readAt, () => void this.reload(plan, recipe))
    }
    this.services.changed()
    return {
      ...place,
      id: ++this.id,
      entry: plan.entry,
      plans: plan.overviews,
      amendable: recipe !== undefined,
      valuesRevealed: recipe?.revealValues === true,
      sinceLast,
    }
  }

  close(): void {
    this.release()
    this.services.changed()
  }

  /** How a new plan differs from the open one, if that came from the same place and its process is still there. */
  async changesIn(next: LoadedPlan): Promise<Comparison | undefined> {
    const previous = this.current
    if (!previous || previous.place.path !== next.place.path) return undefined
    const report = await previous.worker.call('packReport', undefined).catch(() => undefined)
    return report && next.worker.call('compare', { other: report.json, otherIs: 'older' })
  }

  private release(): void {
    void this.services.lanes.cancel('reload')
    this.stopWatching?.()
    this.current?.worker.kill()
    this.current = undefined
  }

  private async reload(previous: LoadedPlan, earlier: Recipe): Promise<void> {
    const { lanes, workers, store, tell } = this.services
    // The person asked to see the values of the old plan, not of whatever the file comes to hold.
    const recipe = { ...earlier, revealValues: false }
    try {
      await lanes.run('reload', (signal) =>
        workers.keepFor(async (worker) => {
          const loader = new PlanLoader(worker, store, { signal })
          const hashes = await loader.read(recipe)
          if (hashes.inputsHash === previous.hashes.inputsHash) throw cancelled()
          const next = await loader.understand(previous.place, recipe, hashes)
          const sinceLast = await this.changesIn(next)
          signal.throwIfAborted()
          tell('reloaded', this.show(next, sinceLast))
        }),
      )
    } catch (error) {
      const failure = failureOf(error)
      if (failure.kind !== 'cancelled') tell('reload-failed', failure)
    }
  }
}
