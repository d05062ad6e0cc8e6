import type { Database } from 'better-sqlite3'
import type { Report } from '../../core/report/report-schema'
import type { HistoryEntry, OriginKind } from '../../ipc/messages'

/** Where a plan came from. */
export interface Place {
  readonly origin: OriginKind
  readonly name: string
  readonly path?: string
}

export interface Hashes {
  /** Of the plan alone. With its path, this is what makes two entries the same. */
  readonly planHash: string
  /** Of the plan with the sources or graph that were added to it: the key of its analysis in the cache. */
  readonly inputsHash: string
}

/** A report as it travels and is stored, with the fields that the list shows. */
export interface PackedReport extends Pick<Report, 'summary' | 'headline' | 'errored'> {
  readonly json: Uint8Array
}

interface Row {
  id: number
  origin: OriginKind
  name: string
  path: string
  plan_hash: string
  inputs_hash: string
  opened_at: number
  creates: number
  updates: number
  replaces: number
  deletes: number
  headline: string
  errored: number
  note: string
}

/** Every plan that has been opened, with its report. Only the person removes anything from it. */
export class History {
  constructor(private readonly database: Database) {}

  /** Newest first. */
  list(): (HistoryEntry & Hashes)[] {
    return this.select('ORDER BY opened_at DESC, id DESC')
  }

  get(id: number): (HistoryEntry & Hashes) | undefined {
    return this.select('WHERE id = ?', id)[0]
  }

  find(place: Place, planHash: string): (HistoryEntry & Hashes) | undefined {
    return this.select('WHERE path = ? AND plan_hash = ?', place.path ?? '', planHash)[0]
  }

  report(id: number): Uint8Array | undefined {
    return this.database
      .prepare<[number], Uint8Array>('SELECT CAST(json AS BLOB) FROM reports WHERE entry = ?')
      .pluck()
      .get(id)
  }

  /** Adds an entry, or brings up to date the one of the same plan at the same place, which keeps its note. */
  save(place: Place, hashes: Hashes, report: PackedReport): number {
    const upsert = this.database.prepare<[object], number>(
      `INSERT INTO history (origin, name, path, plan_hash, inputs_hash, opened_at,
                            creates, updates, replaces, deletes, headline, errored)
       VALUES (:origin, :name, :path, :planHash, :inputsHash, :now,
               :create, :update, :replace, :delete, :headline, :errored)
       ON CONFLICT DO UPDATE SET inputs_hash = :inputsHash, opened_at = :now, headline = :headline, errored = :errored,
         creates = :create, updates = :update, replaces = :replace, deletes = :delete
       RETURNING id`,
    )
    const { summary, headline, errored, json } = report
    const row = {
      ...place,
      ...hashes,
      ...summary,
      path: place.path ?? '',
      headline,
      errored: Number(errored),
    }
    return this.database.transaction(() => {
      const id = Number(upsert.pluck().get({ ...row, now: Date.now() }))
      this.database.prepare('REPLACE INTO reports VALUES (?, CAST(? AS TEXT))').run(id, json)
      return id
    })()
  }

  markOpened(id: number): void {
    this.database.prepare('UPDATE history SET opened_at = ? WHERE id = ?').run(Date.now(), id)
  }

  setNote(id: number, note: string): void {
    this.database.prepare('UPDATE history SET note = ? WHERE id = ?').run(note, id)
  }

  delete(id: number): void {
    this.database.prepare('DELETE FROM history WHERE id = ?').run(id)
  }

  clear(): void {
    this.database.exec('DELETE FROM history')
  }

  private select(clause: string, ...parameters: (string | number)[]): (HistoryEntry & Hashes)[] {
    const rows = this.database.prepare<unknown[], Row>(`SELECT * FROM history ${clause}`).all(...parameters)
    return rows.map((row) => ({
      id: row.id,
      origin: row.origin,
      name: row.name,
      path: row.path || undefined,
      planHash: row.plan_hash,
      inputsHash: row.inputs_hash,
      openedAt: row.opened_at,
      summary: { create: row.creates, update: row.updates, replace: row.replaces, delete: row.deletes },
      headline: row.headline,
      errored: row.errored === 1,
      note: row.note,
    }))
  }
}
