import { createHash } from 'node:crypto'

/** The same seed gives the same draws on every machine. */
export class Random {
  private draws = 0

  constructor(private readonly seed: number) {}

  private fraction(): number {
    return createHash('sha256').update(`${this.seed}:${this.draws++}`).digest().readUInt32BE() / 2 ** 32
  }

  chance(probability: number): boolean {
    return this.fraction() < probability
  }

  /** Both bounds included. */
  between(low: number, high: number): number {
    return low + Math.floor(this.fraction() * (high - low + 1))
  }

  pick<T>(items: readonly T[]): T {
    const item = items[this.between(0, items.length - 1)]
    if (item === undefined) throw new Error('There is nothing to pick from.')
    return item
  }

  /** Favours the end of the list, which makes chains of references long. */
  pickRecent<T>(items: readonly T[]): T {
    return this.pick(this.chance(0.5) ? items.slice(-3) : items)
  }
}
