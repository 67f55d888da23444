import { pageLength, SUMMARY_LENGTH } from '../core/signals/pages'
import type { PageSource } from '../core/signals/series'
import type { PageSink } from '../core/signals/series-writer'
import { decodeDoubles, encodeDoubles, type Codec } from './codecs'
import { statement, type Database } from './connection'

/** At most 32 MB a connection: several screens of traces. */
const CACHED_PAGES = 1024

const caches = new WeakMap<Database, Map<string, Float64Array>>()

export function pageSink(db: Database, seriesId: number): PageSink {
  return (level, position, values, isFinal) => {
    if (level === 0 && values.every(Number.isNaN)) return
    const [codec, data] = encodeDoubles(values, level === 0 ? 1 : SUMMARY_LENGTH, isFinal)
    const sql = 'INSERT OR REPLACE INTO blocks (series_id, level, position, codec, data) VALUES (?, ?, ?, ?, ?)'
    statement(db, sql).run(seriesId, level, position, codec, data)
  }
}

/** Full pages never change, so the most recently used ones are kept decoded. */
export function pageSource(db: Database, seriesId: number): PageSource {
  const cache = caches.get(db) ?? new Map<string, Float64Array>()
  caches.set(db, cache)
  return (level, position) => {
    const key = `${seriesId} ${level} ${position}`
    const page = cache.get(key) ?? readPage(db, seriesId, level, position)
    if (page?.length === pageLength(level)) {
      cache.delete(key)
      cache.set(key, page)
      if (cache.size > CACHED_PAGES) cache.delete(cache.keys().next().value!)
    }
    return page
  }
}

function readPage(db: Database, seriesId: number, level: number, position: number): Float64Array | undefined {
  const sql = 'SELECT codec, data FROM blocks WHERE series_id = ? AND level = ? AND position = ?'
  const row = statement<{ codec: Codec; data: Uint8Array }>(db, sql).get(seriesId, level, position)
  return row && decodeDoubles(row.codec, row.data)
}
