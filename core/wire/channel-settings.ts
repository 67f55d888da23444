import { type Channel, INVALID } from '../signals/channel'
import type { DecodeSettings } from './profile'

export type ChannelSettings = DecodeSettings['channels'][number]

export function withSettings(channel: Channel, settings: ChannelSettings | undefined): Channel {
  return { ...channel, unit: settings?.unit ?? channel.unit, role: settings?.role ?? channel.role }
}

export function changesValues({ scale, min, max }: ChannelSettings): boolean {
  return (scale ?? min ?? max) !== undefined
}

/** Scaled, and invalid outside the valid range. Fifteen digits, so that 3 × 0.1 is within a range that ends at 0.3. */
export function adjusted(value: number, { scale, min = -Infinity, max = Infinity }: ChannelSettings): number {
  const scaled = scale === undefined ? value : Number((value * scale).toPrecision(15))
  return Number.isFinite(scaled) && scaled >= min && scaled <= max ? scaled : INVALID
}
