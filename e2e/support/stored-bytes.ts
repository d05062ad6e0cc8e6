import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

/** The SQLite files of a user-data folder, with any journal, end to end. */
export function storedBytes(userData: string): Buffer {
  const files = readdirSync(userData).filter((name) => name.includes('.sqlite'))
  return Buffer.concat(files.map((name) => readFileSync(join(userData, name))))
}
