const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' })

/** A reading, to `digits` significant figures but never fewer than its whole part has. */
export function formatNumber(value: number | string | null | undefined, digits = 5): string {
  if (typeof value === 'string') return value
  if (value === null || value === undefined || !Number.isFinite(value)) return '–'
  const size = Math.abs(value)
  if (size >= 1e15 || (size > 0 && size < 1e-4)) return value.toExponential(digits - 2)
  return String(size >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits)))
}

/** Session time, as in "01:23.4" or "2:01:23.4". */
export function formatTime(timeS: number, decimals = 1): string {
  const scale = 10 ** decimals
  const ticks = Math.round(Math.abs(timeS) * scale)
  const minutes = Math.floor(ticks / scale / 60)
  const seconds = ((ticks - minutes * 60 * scale) / scale)
    .toFixed(decimals)
    .padStart(decimals > 0 ? decimals + 3 : 2, '0')
  const hours = minutes >= 60 ? `${Math.floor(minutes / 60)}:` : ''
  return `${timeS < 0 && ticks > 0 ? '−' : ''}${hours}${String(minutes % 60).padStart(2, '0')}:${seconds}`
}

export function formatDuration(durationS: number): string {
  const wholeS = Math.round(durationS)
  if (wholeS < 60) return `${formatNumber(durationS, 3)} s`
  if (wholeS < 3600) return `${Math.floor(wholeS / 60)} min ${wholeS % 60} s`
  return `${Math.floor(wholeS / 3600)} h ${Math.floor(wholeS / 60) % 60} min`
}

export function formatDate(iso: string): string {
  return DATE.format(new Date(iso))
}
