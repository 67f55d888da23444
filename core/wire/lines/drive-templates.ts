import type { SentMotion } from '../rows/sent-commands'
import { type DriveTemplates, LINE_ENDINGS } from '../settings'
import { STILL, type WheelSpeeds } from '../wheel-speeds'

const PLACEHOLDER = /\{([^{}"':]*)\}/g
const FIELDS = ['left', 'right', 'ms', 's']
const NUMBER = String.raw`(-?\d+(?:\.\d+)?)`

function fieldsOf(template: string): string[] {
  return [...template.matchAll(PLACEHOLDER)].map(([, field = '']) => field)
}

/** Whether the drive line tells the board how long to move. */
export function endsByItself({ drive }: DriveTemplates): boolean {
  return fieldsOf(drive).some((field) => field === 'ms' || field === 's')
}

/** Why a robot can't be driven through these templates, if it can't. */
export function faultOfTemplates({ drive, stop, scale }: DriveTemplates): string | undefined {
  const fields = fieldsOf(drive)
  const unknown = fields.find((field) => !FIELDS.includes(field))
  if (unknown !== undefined)
    return `The drive command contains {${unknown}}. It can only contain {left}, {right}, and {ms} or {s}.`
  if (!fields.includes('left') || !fields.includes('right')) return 'The drive command needs both {left} and {right}.'
  if (stop.trim() === '') return 'The stop command is empty.'
  if (fieldsOf(stop).length > 0) return 'The stop command is sent exactly as typed, so write numbers instead of {…}.'
  return scale ? undefined : 'The value sent for 1 cm/s must be a number other than 0.'
}

/** With its line ending. The duration is never written as 0, which many sketches take to mean forever. */
export function driveLine(templates: DriveTemplates, speeds: WheelSpeeds, durationS: number): string {
  const { drive, ending, scale, decimals } = templates
  const speed = (cmPerS: number): string => Number((cmPerS * scale).toFixed(decimals)).toFixed(decimals)
  const durationMs = Math.max(1, Math.round(durationS * 1000))
  const values = new Map([
    ['left', speed(speeds.leftCmPerS)],
    ['right', speed(speeds.rightCmPerS)],
    ['ms', String(durationMs)],
    ['s', String(durationMs / 1000)],
  ])
  return drive.replace(PLACEHOLDER, (whole, field: string) => values.get(field) ?? whole) + LINE_ENDINGS[ending]
}

export function stopLine({ stop, ending }: DriveTemplates): string {
  return stop + LINE_ENDINGS[ending]
}

/** Reads a drive line or the stop line back, with or without its ending. Undefined for any other text. */
export function readDriveLine(templates: DriveTemplates, text: string): SentMotion | undefined {
  if (text.trim() === templates.stop.trim()) return STILL
  const pattern = templates.drive
    .trim()
    .split(PLACEHOLDER)
    .map((part, index) => (index % 2 ? NUMBER : part.replace(/[^\w\s]/g, '\\$&')))
  const numbers = new RegExp(`^${pattern.join('')}$`).exec(text.trim())?.slice(1)
  if (!numbers) return undefined
  const values = new Map(fieldsOf(templates.drive).map((field, index) => [field, Number(numbers[index])]))
  const [left, right, ms, s] = FIELDS.map((field) => values.get(field))
  if (left === undefined || right === undefined) return undefined
  const speeds = { leftCmPerS: left / templates.scale, rightCmPerS: right / templates.scale }
  const durationS = ms === undefined ? s : ms / 1000
  return durationS === undefined ? speeds : { ...speeds, durationS }
}
