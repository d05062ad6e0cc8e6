import type { Database } from 'better-sqlite3'
import type { PlanOptions } from '../../terraform/plan-request'

/** The directories whose code the person has agreed to run, each with the options last used there. */
export class TrustedDirectories {
  constructor(private readonly database: Database) {}

  /** Undefined for a directory that is not trusted. */
  optionsOf(path: string): PlanOptions | undefined {
    const json = this.database
      .prepare<[string], string>('SELECT options FROM directories WHERE path = ? AND json_valid(options)')
      .pluck()
      .get(path)
    return json === undefined ? undefined : (JSON.parse(json) as PlanOptions)
  }

  trust(path: string, options: PlanOptions): void {
    this.database.prepare('REPLACE INTO directories VALUES (?, ?)').run(path, JSON.stringify(options))
  }

  clear(): void {
    this.database.exec('DELETE FROM directories')
  }
}
