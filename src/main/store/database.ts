import Sqlite, { type Database } from 'better-sqlite3'
import { closeSync, openSync } from 'node:fs'
import type { Schema } from './schemas'

export const IN_MEMORY = ':memory:'

/** Short, because the main thread does the waiting. */
const LOCK_WAIT_MS = 100

/** Opens a database at its latest version. It throws, having changed nothing, if the file cannot be used. */
export function openDatabase(file: string, schema: Schema): Database {
  // SQLite itself would make the file readable by everyone.
  if (file !== IN_MEMORY) closeSync(openSync(file, 'a', 0o600))
  const database = new Sqlite(file, { timeout: LOCK_WAIT_MS })
  try {
    // Deleted rows are overwritten. With SQLite's default journal, and no write-ahead log, no copy stays behind.
    database.pragma('secure_delete = ON')
    database.pragma('foreign_keys = ON')
    migrate(database, schema)
    return database
  } catch (error) {
    database.close()
    throw error
  }
}

function migrate(database: Database, { applicationId, migrations }: Schema): void {
  const isEmpty = database.prepare('SELECT 1 FROM sqlite_schema').get() === undefined
  if (isEmpty) database.pragma('auto_vacuum = FULL')
  else if (database.pragma('application_id', { simple: true }) !== applicationId) {
    throw new Error('it belongs to another program')
  }

  const version = Number(database.pragma('user_version', { simple: true }))
  if (version > migrations.length) throw new Error('a newer version of Knockon wrote it')
  if (version === migrations.length) return
  database.transaction(() => {
    for (const migration of migrations.slice(version)) database.exec(migration)
    database.pragma(`application_id = ${applicationId}`)
    database.pragma(`user_version = ${migrations.length}`)
  })()
}

/** For what the work in hand can do without: a store that is locked or damaged must never stop a plan from opening. */
export function ifPossible<Value>(use: () => Value): Value | undefined {
  try {
    return use()
  } catch (error) {
    if (error instanceof Sqlite.SqliteError) return undefined
    throw error
  }
}
