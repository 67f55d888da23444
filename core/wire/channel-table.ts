import type { RowBatch } from '../signals/batch'
import { type Channel, INVALID, MAX_CHANNELS } from '../signals/channel'
import type { Field, Value } from './fields'

/** A text channel's further words are stored as invalid: so many different ones are a log, not a state. */
export const MAX_WORDS = 10_000

const CLOCK_NAME = /^(time|timestamp|millis|micros|time_(s|ms|us))$/i

interface Track {
  channel: Channel
  /** Its place in batches, given when its first value is drained; -1 until then. */
  column: number
  codes: Map<string, number>
}

/** The confirmed names. Each has an id, which counts up from 0. */
export class ChannelTable {
  private readonly ids = new Map<string, number>()
  private readonly tracks: Track[] = []
  private readonly columns: Track[] = []
  private newWords: { track: Track; code: number; text: string }[] = []

  constructor(known: Channel[]) {
    for (const channel of known) this.insert({ ...channel })
  }

  get isEmpty(): boolean {
    return this.tracks.length === 0
  }

  get columnCount(): number {
    return this.columns.length
  }

  idOf(name: string): number | undefined {
    return this.ids.get(name)
  }

  /** The field's value decides the kind. Undefined when the session has all the channels it may have. */
  add({ name, value, unit, role }: Field): number | undefined {
    if (this.tracks.length === MAX_CHANNELS) return undefined
    const kind = typeof value === 'string' ? 'text' : 'number'
    return this.insert({ name, unit, kind, role: role ?? (CLOCK_NAME.test(name) ? 'clock' : 'sensor') })
  }

  holdsNumbers(id: number): boolean {
    return this.tracks[id].channel.kind === 'number'
  }

  /** The double that stands for the field in its column. A word in a channel of numbers is invalid. */
  encode(id: number, { value, unit, role }: Field): number {
    const track = this.tracks[id]
    track.channel.unit ||= unit
    if (role) track.channel.role = role
    if (value === INVALID) return INVALID
    if (track.channel.kind === 'text') return this.codeOf(track, value)
    return typeof value === 'number' ? value : INVALID
  }

  columnOf(id: number): number {
    const track = this.tracks[id]
    if (track.column < 0) track.column = this.columns.push(track) - 1
    return track.column
  }

  drain(): Pick<RowBatch, 'channels' | 'words'> {
    const ready = this.newWords.filter(({ track }) => track.column >= 0)
    this.newWords = this.newWords.filter(({ track }) => track.column < 0)
    return {
      channels: this.columns.map(({ channel }) => ({ ...channel })),
      words: ready.map(({ track, code, text }) => ({ channelIndex: track.column, code, text })),
    }
  }

  known(): Channel[] {
    return this.tracks.map(({ channel }) => ({ ...channel }))
  }

  private insert(channel: Channel): number {
    this.ids.set(channel.name, this.tracks.length)
    return this.tracks.push({ channel, column: -1, codes: new Map() }) - 1
  }

  private codeOf(track: Track, value: Value): number {
    const text = String(value)
    const known = track.codes.get(text)
    if (known !== undefined) return known
    const code = track.codes.size
    if (code === MAX_WORDS) return INVALID
    track.codes.set(text, code)
    this.newWords.push({ track, code, text })
    return code
  }
}
