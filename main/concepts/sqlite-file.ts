import { createReadStream, statSync } from 'node:fs'
import { text } from 'node:stream/consumers'

const SQLITE_HEADER = 'SQLite format 3\0'

/** Tells a lab from a table, whatever it is called. A file that cannot be read is left for its reader to explain. */
export async function isSqliteFile(path: string): Promise<boolean> {
  try {
    return (
      statSync(path).isFile() &&
      (await text(createReadStream(path, { end: SQLITE_HEADER.length - 1 }))) === SQLITE_HEADER
    )
  } catch {
    return false
  }
}
