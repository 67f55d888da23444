import { hasXorChecksum } from './description/checksums'
import { DeviceCodec, type DeviceDecoding } from './frames/device-codec'
import type { NewChannel } from './frames/device-rows'
import { TextSplitter, type TextSink } from './frames/text-splitter'

const SENTENCE = /\$([^$*]*)\*([\dA-F]{2})$/i
const M_PER_S_A_KNOT = 1852 / 3600

const CHANNELS = {
  latitude: { unit: '°' },
  longitude: { unit: '°' },
  altitude: { unit: 'm' },
  speed: { unit: 'm/s' },
  course: { unit: '°' },
  fix_quality: { role: 'auxiliary' },
  satellites: { role: 'auxiliary' },
  hdop: { role: 'auxiliary' },
  utc_time_of_day: { unit: 's', role: 'auxiliary' },
} satisfies Record<string, Omit<NewChannel, 'name'>>

type Readings = Partial<Record<keyof typeof CHANNELS, number>>

const numberOf = (text = ''): number => (text === '' ? NaN : Number(text))

/** `4807.038,S` is 48 degrees and 7.038 minutes south. */
function degreesOf(text: string | undefined, side = '', positive: string, negative: string): number {
  const degrees = Math.floor(numberOf(text) / 100)
  const size = degrees + (numberOf(text) - 100 * degrees) / 60
  return side === positive ? size : side === negative ? -size : NaN
}

function positionOf([latitude, northOrSouth, longitude, eastOrWest]: string[]): Readings {
  return {
    latitude: degreesOf(latitude, northOrSouth, 'N', 'S'),
    longitude: degreesOf(longitude, eastOrWest, 'E', 'W'),
  }
}

/** Each takes the fields after the time. Without a fix, a receiver may still print its last position, or zeros. */
const READERS: Record<string, (fields: string[]) => Readings> = {
  GGA(fields) {
    const [quality, satellites, hdop, altitude] = fields.slice(4).map(numberOf)
    const fix = quality > 0 ? { ...positionOf(fields), altitude, hdop } : {}
    return { ...fix, fix_quality: quality, satellites }
  },
  RMC([status, ...fields]) {
    const [knots, course] = fields.slice(4).map(numberOf)
    return status === 'A' ? { ...positionOf(fields), speed: knots * M_PER_S_A_KNOT, course } : {}
  },
}

interface State {
  /** The types that earlier rows had, by which the next is known to be whole. */
  usualTypes: string[]
}

/** A GPS receiver's GGA and RMC sentences, from any talker. Those of one time make a row. */
export class NmeaCodec extends DeviceCodec<State> implements TextSink {
  protected readonly splitter = new TextSplitter(this)
  private open = { time: '', types: [] as string[] }
  private begunCount = 0

  constructor(decoding: DeviceDecoding<State>) {
    super(decoding, { usualTypes: [] })
  }

  line(text: string, byteOffset: number, mayBeCut: boolean): void {
    const [, body, checksum] = SENTENCE.exec(text) ?? []
    if (body === undefined || !hasXorChecksum(body, checksum)) {
      return mayBeCut ? undefined : this.reject(`This NMEA sentence is incomplete, or its checksum is wrong: ${text}`)
    }
    // A line end was lost with the rest of the sentence before.
    if (text.indexOf('$') < text.lastIndexOf('$')) this.reject(`This NMEA sentence is incomplete: ${text}`)
    const [address, time = '', ...fields] = body.split(',')
    const type = address.slice(2)
    if (address.startsWith('P') || !Object.hasOwn(READERS, type)) return
    if (time !== this.open.time || this.open.types.includes(type)) this.beginRow(time)
    const [hours, minutes, seconds] = [time.slice(0, 2), time.slice(2, 4), time.slice(4)].map(numberOf)
    const readings: Readings = { ...READERS[type](fields), utc_time_of_day: 3600 * hours + 60 * minutes + seconds }
    this.rows.noteMessage(byteOffset, this.log.nowS)
    for (const [name, channel] of Object.entries(CHANNELS)) {
      const [id, value] = [this.rows.idOf({ name, ...channel }), readings[name as keyof Readings]]
      if (Number.isFinite(value)) this.rows.set(id, value!)
    }
    const { usualTypes } = this.state
    this.open.types.push(type)
    const awaited = usualTypes.length > 0 ? usualTypes : Object.keys(READERS)
    if (awaited.every((each) => this.open.types.includes(each))) this.rows.closeRow()
  }

  protected startAnew(): void {
    this.open = { time: '', types: [] }
  }

  private beginRow(time: string): void {
    this.rows.closeRow()
    // The first row may have lost a sentence to the opening of the port.
    if (this.open.types.length > 0 && ++this.begunCount > 1)
      this.state.usualTypes = [...new Set([...this.state.usualTypes, ...this.open.types])]
    this.open = { time, types: [] }
  }
}
