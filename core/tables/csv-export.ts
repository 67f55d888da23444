import type { Label } from '../api/labels'
import type { Channel } from '../signals/channel'
import { guardText } from './cells'
import { uniqueNames } from './header'

/** `time`, then each channel's bare name. A channel that is itself called `time` becomes `time_board`. */
export function exportHeader(channels: Pick<Channel, 'name'>[]): string[] {
  const taken = channels.map(({ name }) => name)
  const boardName = uniqueNames([...taken, 'time_board']).at(-1)!
  return ['time', ...taken.map((name) => guardText(name === 'time' ? boardName : name))]
}

/** The shortest text that reads back as the same double; empty where there is no reading. */
export function exportNumber(value: number): string {
  if (!Number.isFinite(value)) return ''
  return Object.is(value, -0) ? '-0' : String(value)
}

/**
 * Gives the label cell of each row, asked in time order. `labels` are sorted by their start. Overlapping labels are
 * joined with ` + `, a negative one reads `not NAME`, and an instant between two rows falls on the later.
 */
export function labelCells(labels: Pick<Label, 'name' | 'polarity' | 'startS' | 'endS'>[]): (timeS: number) => string {
  let active: typeof labels = []
  let next = 0
  return (timeS) => {
    active = active.filter(({ endS }) => endS >= timeS)
    for (; next < labels.length && labels[next].startS <= timeS; next++) {
      const { startS, endS } = labels[next]
      if (endS >= timeS || startS === endS) active.push(labels[next])
    }
    const names = active.map(({ name, polarity }) => (polarity === 'positive' ? name : `not ${name}`))
    return guardText([...new Set(names)].sort().join(' + '))
  }
}
