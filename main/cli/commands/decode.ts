import { type Command, InvalidArgumentError } from 'commander'
import { z } from 'zod'
import { OaklingError } from '../../../core/errors'
import type { Channel } from '../../../core/signals/channel'
import { JUST_OPENED } from '../../../core/wire/codec'
import { createCodec } from '../../../core/wire/codecs'
import type { Device } from '../../../core/wire/description/device'
import { parseTemplates } from '../../../core/wire/lines/forms/line-template'
import { faultOfSettings } from '../../../core/wire/lines/settings-faults'
import { type ChannelSettings, type DecodeSettings, decodeSettings, NO_SETTINGS } from '../../../core/wire/settings'
import { PRESET_NAMES } from '../../../core/wire/presets'
import type { Traffic } from '../../../core/wire/traffic'
import { counted, listed } from '../../../core/wording'
import { withLab } from '../../lab/lab'
import { findDevice } from '../../robot/find-device'
import { redecodeSession } from '../../sessions/redecode'
import { withProgress } from '../with-progress'

interface Options {
  template?: string[]
  set?: ChannelSettings[]
  clock?: DecodeSettings['clock']
  reset?: boolean
  device?: string
  of?: string
}

function parseChannelSetting(text: string): ChannelSettings {
  const [, source, key = '', value = ''] = /^(.+?)\.(name|unit|role|scale|min|max)=(.*)$/.exec(text) ?? []
  const isNumeric = ['scale', 'min', 'max'].includes(key) && value.trim() !== ''
  if (source === undefined)
    throw new InvalidArgumentError('Write CHANNEL.KEY=VALUE, with name, unit, role, scale, min or max.')
  const parsed = decodeSettings.safeParse({ channels: [{ source, [key]: isNumeric ? Number(value) : value }] })
  if (!parsed.success) throw new InvalidArgumentError(z.prettifyError(parsed.error).split('\n')[0].slice(2))
  return parsed.data.channels[0]
}

function parseClock(text: string): DecodeSettings['clock'] {
  const [, source, unit] = /^(.+):(\w+)$/.exec(text) ?? []
  const parsed = decodeSettings.safeParse({ clock: source ? { source, unit } : text })
  if (!parsed.success) throw new InvalidArgumentError('Write detect, host, or CHANNEL:UNIT with s, ms or us.')
  return parsed.data.clock
}

function withOptions(before: DecodeSettings, { template, set = [], clock }: Options): DecodeSettings {
  const channels = new Map(before.channels.map((each) => [each.source, each]))
  for (const each of set) channels.set(each.source, { ...channels.get(each.source), ...each })
  return { templates: template ?? before.templates, channels: [...channels.values()], clock: clock ?? before.clock }
}

/** A mistyped name would otherwise change nothing, in silence. */
function checkNames({ set = [], clock }: Options, known: string[]): void {
  const named = [...set, ...(typeof clock === 'object' ? [clock] : [])]
  const unknown = named.find(({ source }) => !known.includes(source))
  if (!unknown) return
  const remedy =
    known.length > 0 ? `It sent ${listed(known)}.` : 'Give a --template that fits its lines, or the right --device.'
  throw new OaklingError('missing-channel', `The board sent no channel "${unknown.source}".`, remedy)
}

function channelsIn(traffic: Traffic, device: Device): Channel[] {
  const codec = createCodec({ ...JUST_OPENED, device })
  for (const { direction, bytes } of traffic) codec[direction === 'sent' ? 'pushSent' : 'push'](bytes, 0)
  return codec.finish().channels
}

export function register(program: Command): void {
  program
    .command('decode')
    .description('Decode a session’s raw bytes again with other settings, keeping its labels')
    .argument('<lab>', 'the lab file')
    .argument('<session>', 'the session’s name or id')
    .option(
      '--device <NAME|FILE>',
      `a device description file, or a preset: ${PRESET_NAMES.join(', ')} (default: the session’s)`,
    )
    .option('--of <device>', 'the device to decode, if the session has several')
    .option(
      '--template <template>',
      'a pattern that reads the values in a line, such as "L{left} R{right}" (can be repeated)',
      (text, all: string[] = []) => [...all, text],
    )
    .option(
      '--set <channel.key=value>',
      'set a channel’s name, unit, role, scale, min or max, such as left.unit=cm (can be repeated)',
      (text, all: ChannelSettings[] = []) => [...all, parseChannelSetting(text)],
    )
    .option(
      '--clock <clock>',
      'where timestamps come from: detect (the board’s clock, if it sends one), host (time of arrival), or a channel and its unit, such as t:ms (default: the session’s)',
      parseClock,
    )
    .option('--reset', 'start from the default settings instead of the session’s')
    .addHelpText('after', '\nExample:\n  oakling decode study.oakling "Trial 1" --template "L{left} R{right}"')
    .action((labPath: string, nameOrId: string, options: Options) =>
      withLab(labPath, 'write-if-possible', async (lab) => {
        const { id } = await lab.read('sessions.find', nameOrId)
        const { of } = options
        const device = options.device === undefined ? undefined : await findDevice(options.device)
        const { decoding, channels, traffic } = await lab.read('decoding.storedInput', { sessionId: id, of })
        const settings = withOptions(options.reset ? NO_SETTINGS : decoding.settings, options)
        const slots = parseTemplates(settings.templates).flatMap((template) => template.slots)
        if (!faultOfSettings(settings))
          checkNames(options, [
            ...new Set([...(device ? channelsIn(traffic, device) : channels), ...slots].map(({ name }) => name)),
          ])
        const session = await withProgress('Decoding', (job) =>
          redecodeSession(lab, id, settings, { ...job, of, device }),
        )
        const names = listed(session.channels.map(({ name }) => name))
        process.stdout.write(`${session.name} now has ${counted(session.rowCount, 'row')} of ${names}.\n`)
      }),
    )
}
