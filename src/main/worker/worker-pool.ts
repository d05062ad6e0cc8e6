import { Worker } from './worker'

/** Long enough for most plans to open before a new process competes with them for the processor. */
const REFILL_DELAY_MS = 1500

/** Keeps one process started ahead of need. None is used for two inputs, so memory and secrets go with each. */
export class WorkerPool {
  private spare?: Worker = new Worker()
  private refill?: NodeJS.Timeout

  /** The caller kills it. */
  take(): Worker {
    const worker = this.spare?.alive ? this.spare : new Worker()
    this.spare = undefined
    clearTimeout(this.refill)
    this.refill = setTimeout(() => (this.spare = new Worker()), REFILL_DELAY_MS)
    return worker
  }

  async use<Value>(work: (worker: Worker) => Promise<Value>): Promise<Value> {
    const worker = this.take()
    try {
      return await work(worker)
    } finally {
      worker.kill()
    }
  }

  /** For work whose result holds on to the process, which is therefore killed only if the work fails. */
  async keepFor<Value>(work: (worker: Worker) => Promise<Value>): Promise<Value> {
    const worker = this.take()
    try {
      return await work(worker)
    } catch (error) {
      worker.kill()
      throw error
    }
  }

  stop(): void {
    clearTimeout(this.refill)
    this.spare?.kill()
  }
}
