import { cancelled } from './failure'

/** Long work of one kind runs one piece at a time. */
export type Lane = 'open' | 'reload' | 'picture' | 'export' | 'compare' | 'terraform'

interface Running {
  readonly controller: AbortController
  readonly ended: Promise<unknown>
}

export class Lanes {
  private readonly running = new Map<Lane, Running>()

  /** Cancels what the lane is doing, lets it clean up, and then runs this. */
  run<Value>(lane: Lane, work: (signal: AbortSignal) => Promise<Value>): Promise<Value> {
    const controller = new AbortController()
    const result = this.cancel(lane).then(() => {
      controller.signal.throwIfAborted()
      return work(controller.signal)
    })
    this.running.set(lane, { controller, ended: result.catch(() => {}) })
    return result
  }

  /** Resolves once the work has ended. */
  async cancel(lane: Lane): Promise<void> {
    const running = this.running.get(lane)
    running?.controller.abort(cancelled())
    await running?.ended
  }

  async cancelAll(): Promise<void> {
    await Promise.all([...this.running.keys()].map((lane) => this.cancel(lane)))
  }
}
