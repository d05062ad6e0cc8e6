import { once } from 'node:events'
import { availableParallelism } from 'node:os'
import { Worker } from 'node:worker_threads'
import { threadProgram } from '../thread-program'
import { STACK_JOBS, type StackJobs } from './stack-jobs'

/** A thread costs as much to start as a dozen small plans to analyse. */
const FILES_FOR_A_THREAD = 12
/** Each holds a plan and a compiled engine of its own. */
const MOST_THREADS = 4
/** Nearly all that a plan allocates dies with it, and is then cheapest to collect while it is young. */
const LIMITS = { maxYoungGenerationSizeMb: 96 }

type Job<Name extends keyof StackJobs> = Parameters<StackJobs[Name]>[0]
type Result<Name extends keyof StackJobs> = ReturnType<StackJobs[Name]>

/** `undefined` stands for the calling thread. */
type Hand = Worker | undefined

/** Spreads jobs over the processor's cores, where there are enough files to be worth it. */
export class StackPool {
  private readonly threads: readonly Worker[]
  private readonly idle: Hand[]
  private readonly waiting: ((hand: Hand) => void)[] = []

  constructor(files: number) {
    const count = Math.min(availableParallelism(), MOST_THREADS, Math.floor(files / FILES_FOR_A_THREAD))
    const program = count > 1 && threadProgram('stack-thread')
    this.threads = program
      ? Array.from({ length: count }, () => new Worker(program, { resourceLimits: LIMITS }))
      : []
    this.idle = this.threads.length > 0 ? [...this.threads] : [undefined]
  }

  /** `prepare` is called only when the job's turn has come, since a job holds its file's content. */
  async run<Name extends keyof StackJobs>(
    name: Name,
    prepare: () => Promise<Job<Name>>,
  ): Promise<Result<Name>> {
    const hand =
      this.idle.length > 0
        ? this.idle.pop()
        : await new Promise<Hand>((resolve) => this.waiting.push(resolve))
    try {
      const job = await prepare()
      if (!hand) return STACK_JOBS[name](job as never) as Result<Name>
      hand.postMessage({ name, job })
      return (await once(hand, 'message'))[0] as Result<Name>
    } finally {
      const next = this.waiting.shift()
      if (next) next(hand)
      else this.idle.push(hand)
    }
  }

  async close(): Promise<void> {
    this.waiting.length = 0
    await Promise.all(this.threads.map((thread) => thread.terminate()))
  }
}
