import { OaklingError, type Problem } from '../../core/errors'
import type { SessionEvent } from '../../core/signals/batch'
import { parseTemplate, suggestTemplate } from '../../core/wire/lines/forms/line-template'
import { printable } from '../../core/wording'

const MAX_SHOWN_LENGTH = 200

const forShell = (text: string): string => (/^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`)

/** Where the bytes are that gave no row. `of` names one of several devices. */
interface KeptBytes {
  labPath: string
  sessionName: string
  of: string | undefined
}

const savedIn = ({ sessionName }: KeptBytes): string => `The bytes are saved in the session "${sessionName}".`

function decodeCommand({ labPath, sessionName, of }: KeptBytes, ...options: string[]): string {
  return ['oakling', 'decode', labPath, sessionName, ...(of ? ['--of', of] : []), ...options].map(forShell).join(' ')
}

function noRows({ of }: KeptBytes, message: string, remedy: string): OaklingError {
  return new OaklingError('no-rows', of ? `${of}: ${message}` : message, remedy)
}

/** For a described device. `problem` is its codec's. */
export function noFramesError(bytes: KeptBytes, deviceName: string, problem: Problem | null): OaklingError {
  const message = problem?.message ?? `No complete message arrived from ${deviceName}.`
  const command = decodeCommand(bytes, '--device', 'FILE')
  const remedy = `${savedIn(bytes)} Check --device and --baud, or decode them with another device description: ${command}`
  return noRows(bytes, message, remedy)
}

/** Why a recording that received bytes has no row, from its console, and how to get the rows out of those bytes. */
export function noRowsError(bytes: KeptBytes, console: SessionEvent[]): OaklingError {
  const lines = console
    .filter(({ kind, count }) => kind === 'console' && count === 1)
    .map(({ text }) => printable(text.replaceAll('\t', ' ')).trim().slice(0, MAX_SHOWN_LENGTH))
  const kept = savedIn(bytes)
  const line = lines.findLast((text) => typeof parseTemplate(suggestTemplate(text)) !== 'string')
  if (line !== undefined) {
    const command = decodeCommand(bytes, '--template', suggestTemplate(line))
    return noRows(
      bytes,
      `No line was understood as data. One was: ${line}`,
      `${kept} Read them with a template, such as: ${command}`,
    )
  }
  if (lines.length > 0) {
    const remedy = `${kept} Make the board print its readings as numbers, such as left:12,right:34.`
    return noRows(bytes, `No line was understood as data. One was: ${lines.at(-1)}`, remedy)
  }
  const remedy = `${kept} Check --baud, and that the board prints text and ends each line. Binary frames need a --device.`
  return noRows(bytes, 'No complete line of text arrived.', remedy)
}
