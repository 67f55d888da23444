import { ONLY_DEVICE } from '../core/sessions/devices'
import type { RawChunk, RowBatch } from '../core/signals/batch'
import { ABSENT, type Channel } from '../core/signals/channel'
import { GapFinder } from '../core/signals/gaps'
import { SeriesWriter } from '../core/signals/series-writer'
import { pageSink, pageSource } from './blocks'
import { statement, type Database } from './connection'
import { insertEvents } from './events'
import { RawWriter } from './raw-chunks'

type SeriesFields = Omit<Channel, 'kind'> & { kind: Channel['kind'] | 'time' | 'byte_offset' }

interface OpenSeries {
  id: number
  fields: SeriesFields
  writer: SeriesWriter
}

/** The open blocks and chunks of a session that is being recorded or imported. */
export class SessionWriter {
  /** Replaced when the lab goes on in another file. */
  db: Database
  private readonly sessionId: string
  /** By direction and device. */
  private readonly raw = new Map<string, RawWriter>()
  private readonly time: OpenSeries
  private readonly channels: OpenSeries[]
  private readonly gaps = new GapFinder()
  private byteOffsets: OpenSeries | null
  private rowCount: number
  private durationS: number

  /** Goes on after the rows that the session has. Its raw bytes cannot be added to then. */
  constructor(db: Database, sessionId: string) {
    this.db = db
    this.sessionId = sessionId
    const sizeSql = 'SELECT row_count, duration_s FROM sessions WHERE id = ?'
    ;[this.rowCount, this.durationS] = statement<[number, number]>(db, sizeSql).raw().get(sessionId)!
    const seriesSql = 'SELECT id, kind, name, unit, role FROM series WHERE session_id = ? ORDER BY id'
    const stored = statement<SeriesFields & { id: number }>(db, seriesSql)
      .all(sessionId)
      .map(({ id, ...fields }) => this.openSeries(id, fields))
    for (const { id, writer } of stored) writer.resume(pageSource(db, id))
    const ofKind = (...kinds: SeriesFields['kind'][]): OpenSeries[] =>
      stored.filter(({ fields }) => kinds.includes(fields.kind))
    this.time = ofKind('time').at(0) ?? this.addSeries({ kind: 'time', name: '', unit: 's', role: 'clock' })
    this.byteOffsets = ofKind('byte_offset').at(0) ?? null
    this.channels = ofKind('number', 'text')
  }

  appendRows(batch: RowBatch): void {
    const rowCount = batch.timesS.length
    batch.channels.forEach((channel, index) => this.declare(channel, index))
    this.time.writer.append(batch.timesS)
    if (batch.byteOffsets) {
      this.byteOffsets ??= this.addSeries({ kind: 'byte_offset', name: '', unit: '', role: 'auxiliary' })
      this.byteOffsets.writer.append(batch.byteOffsets)
    }
    this.channels.forEach(({ writer }, index) => {
      writer.append(batch.columns[index] ?? new Float64Array(rowCount).fill(ABSENT))
    })
    for (const { channelIndex, code, text } of batch.words) {
      const sql = 'INSERT INTO words (series_id, code, text) VALUES (?, ?, ?)'
      statement(this.db, sql).run(this.channels[channelIndex].id, code, text)
    }
    insertEvents(this.db, this.sessionId, [...batch.events, ...this.gaps.push(batch)])
    this.rowCount += rowCount
    this.durationS = batch.timesS.at(-1) ?? this.durationS
  }

  appendRaw(chunk: RawChunk): void {
    const { direction, device = ONLY_DEVICE } = chunk
    const key = direction + device
    if (!this.raw.has(key)) this.raw.set(key, new RawWriter(this.sessionId, direction, device))
    this.raw.get(key)!.append(this.db, chunk)
  }

  /** Writes what is still open, so that the transaction leaves a whole, readable session. */
  flush(isFinal: boolean): void {
    for (const series of [this.time, this.byteOffsets, ...this.channels]) series?.writer.flush(isFinal)
    for (const raw of this.raw.values()) raw.flush(this.db, isFinal)
    if (isFinal) insertEvents(this.db, this.sessionId, this.gaps.settle())
    const sql = 'UPDATE sessions SET row_count = ?, duration_s = ? WHERE id = ?'
    statement(this.db, sql).run(this.rowCount, this.durationS, this.sessionId)
  }

  private declare(channel: Channel, index: number): void {
    const series = (this.channels[index] ??= this.addSeries(channel))
    const { name, unit, role, ownName = '' } = channel
    if (series.fields.name === name && series.fields.unit === unit && series.fields.role === role) return
    const sql = 'UPDATE series SET name = ?, own_name = ?, unit = ?, role = ? WHERE id = ?'
    statement(this.db, sql).run(name, ownName, unit, role, series.id)
    series.fields = { ...channel }
  }

  private addSeries(fields: SeriesFields): OpenSeries {
    const { lastInsertRowid } = statement(
      this.db,
      'INSERT INTO series (session_id, kind, name, unit, role, device, own_name) VALUES (?, ?, ?, ?, ?, ?, ?)',
    ).run(this.sessionId, fields.kind, fields.name, fields.unit, fields.role, fields.device ?? '', fields.ownName ?? '')
    return this.openSeries(Number(lastInsertRowid), fields)
  }

  private openSeries(id: number, fields: SeriesFields): OpenSeries {
    return {
      id,
      fields: { ...fields },
      writer: new SeriesWriter((...page) => pageSink(this.db, id)(...page), this.rowCount),
    }
  }
}
