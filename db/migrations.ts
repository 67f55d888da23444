import type { Database } from './connection'

/** "Oakl" in ASCII. */
export const APPLICATION_ID = 0x4f616b6c

const schema = import.meta.glob<string>('./schema/*.sql', { query: '?raw', import: 'default', eager: true })

/** Step `n` takes a lab from format `n` to `n + 1`. A released step never changes. */
const MIGRATIONS: string[] = [Object.values(schema).join('\n')]

export const FORMAT_VERSION = MIGRATIONS.length

export function migrate(db: Database): void {
  const version = db.pragma('user_version', { simple: true }) as number
  if (version === FORMAT_VERSION) return
  db.transaction(() => {
    // Lets emptying the trash give space back. It takes effect only before the first table.
    if (version === 0) db.pragma('auto_vacuum = INCREMENTAL')
    for (const step of MIGRATIONS.slice(version)) db.exec(step)
    db.pragma(`application_id = ${APPLICATION_ID}`)
    db.pragma(`user_version = ${FORMAT_VERSION}`)
  })()
}
