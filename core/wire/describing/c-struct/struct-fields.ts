import { OaklingError } from '../../../errors'
import { MAX_CHANNELS } from '../../../signals/channel'
import { MAX_FRAME_BYTES } from '../../description/device-faults'
import { type BitField, type FieldType, type FrameField, TYPE_BYTES } from '../../description/fields'
import { BOARD_NAMES, type BoardName, BOARDS } from './boards'
import { type Member, parseStruct, type Struct } from './parse'

export const MAX_STRUCT_LENGTH = 50_000
/** Structs that hold each other twice over would otherwise take for ever. */
const MAX_PLACED_MEMBERS = 50_000
const FILLER_NAME = /^_*(?:pad(?:ding)?|reserved|unused)_?\d*$/i
const WHOLE_TYPES: FieldType[] = ['u8', 'u16', 'u24', 'u32']

/** A number or an array of them, with its place in bits. */
interface Placed {
  name: string | undefined
  type: FieldType
  atBit: number
  count?: number | undefined
  bitCount?: number | undefined
}

interface Laid {
  placed: Placed[]
  byteCount: number
  alignment: number
}

export interface StructFields {
  fields: FrameField[]
  byteCount: number
  /** Those that the compiler puts between members, and after the last. */
  paddingBytes: number
}

const refusal = (cause: string, remedy = ''): OaklingError => new OaklingError('bad-struct', cause, remedy)
const tooLarge = (): OaklingError => refusal(`The struct takes more than the limit of ${MAX_FRAME_BYTES} bytes.`)
const roundUp = (value: number, step: number): number => Math.ceil(value / step) * step
const bitsOf = ({ type, count = 1, bitCount }: Placed): number => bitCount ?? 8 * count * TYPE_BYTES[type]

/** Where GCC puts each number of a struct. */
function layOut(whole: Struct, board: BoardName): Laid {
  let placedCount = 0

  function member({ name, of, count, bitCount }: Member): Laid {
    if (++placedCount > MAX_PLACED_MEMBERS) throw tooLarge()
    const shown = name && !FILLER_NAME.test(name) ? name : undefined
    if (typeof of === 'string') {
      const size = TYPE_BYTES[of]
      if (bitCount !== undefined && (of.startsWith('f') || count || bitCount > 8 * size))
        throw refusal(`The bit field ${name ?? ''} does not fit its type.`)
      const placed = [{ name: shown, type: of, atBit: 0, count, bitCount }]
      return { placed, byteCount: size * (count ?? 1), alignment: Math.min(size, BOARDS[board].maxAlignment) }
    }
    const inner = struct(of)
    if ((count ?? 1) * Math.max(1, inner.byteCount) > MAX_FRAME_BYTES) throw tooLarge()
    const placed = Array.from({ length: count ?? 1 }, (_, index) =>
      inner.placed.map((each) => ({
        ...each,
        name: each.name && [name, count && String(index), each.name].filter(Boolean).join('_'),
        atBit: each.atBit + 8 * index * inner.byteCount,
      })),
    ).flat()
    return { placed, byteCount: (count ?? 1) * inner.byteCount, alignment: inner.alignment }
  }

  function struct({ members, isUnion, isPacked, packBytes }: Struct): Laid {
    const most = isPacked ? 1 : (packBytes ?? Infinity)
    const laid: Laid = { placed: [], byteCount: 0, alignment: 1 }
    // A union is there to send a struct as bytes, so the struct is what is read.
    const read = isUnion ? [members.find(({ of }) => typeof of === 'object') ?? members[0]] : members
    let endBit = 0
    for (const each of members) {
      const own = member(each)
      const { bitCount } = each
      const alignment = Math.min(most, own.alignment)
      const start = isUnion ? 0 : endBit
      const unitBits = 8 * own.alignment
      const mayStraddle = most < Infinity || BOARDS[board].maxAlignment === 1
      const staysPut = bitCount && (mayStraddle || (start % unitBits) + bitCount <= unitBits)
      const atBit = staysPut ? start : roundUp(start, bitCount === undefined ? 8 * alignment : unitBits)
      if (bitCount !== 0 && read.includes(each))
        laid.placed.push(...own.placed.map((part) => ({ ...part, atBit: part.atBit + atBit })))
      if (bitCount === undefined || each.name) laid.alignment = Math.max(laid.alignment, alignment)
      endBit = Math.max(endBit, atBit + (bitCount ?? 8 * own.byteCount))
      if (endBit > 8 * MAX_FRAME_BYTES) throw tooLarge()
    }
    return { ...laid, byteCount: roundUp(endBit, 8 * laid.alignment) / 8 }
  }
  return struct(whole)
}

/** Bit fields that share bytes become the bits of one whole number. */
function bitsField(run: Placed[]): FrameField {
  const firstBit = 8 * Math.floor(run[0].atBit / 8)
  const type = WHOLE_TYPES[Math.ceil((run.at(-1)!.atBit + run.at(-1)!.bitCount! - firstBit) / 8) - 1]
  if (!type)
    throw refusal(`The bit fields starting at ${run[0].name} span more than four bytes, which is not supported.`)
  const bits = run.map(({ name, atBit, bitCount, type: own }): BitField => {
    return { name, from: atBit - firstBit, count: bitCount, ...(own.startsWith('i') && { signed: true }) }
  })
  return { type, ...(type !== 'u8' && { byteOrder: 'little' }), bits }
}

function fieldsOn(source: string, board: BoardName): StructFields {
  const { placed, byteCount } = layOut(parseStruct(source, board), board)
  const named = placed.filter(({ name }) => name)
  if (named.length === 0)
    throw refusal('No struct with members was found.', 'Paste it from "struct" to its last brace.')
  const endByte = (part: Placed): number => Math.ceil((part.atBit + bitsOf(part)) / 8)
  const runs: Placed[][] = []
  for (const part of named) {
    if (runs.length > 0 && part.atBit < 8 * endByte(runs.at(-1)!.at(-1)!)) runs.at(-1)!.push(part)
    else runs.push([part])
  }
  const fields: FrameField[] = []
  let at = 0
  const passOverTo = (end: number): void => {
    for (; at < end; at += MAX_CHANNELS) fields.push({ type: 'u8', count: Math.min(MAX_CHANNELS, end - at) })
  }
  for (const run of runs) {
    const [{ name, type, count, bitCount, atBit }] = run
    passOverTo(Math.floor(atBit / 8))
    fields.push(bitCount ? bitsField(run) : { name, type, ...(count && { count }) })
    at = endByte(run.at(-1)!)
  }
  passOverTo(byteCount)
  const usedBytes = Math.ceil(placed.reduce((bits, part) => bits + bitsOf(part), 0) / 8)
  return { fields, byteCount, paddingBytes: byteCount - usedBytes }
}

/** The fields of the last struct in C source. Without a board, it must come out the same on every one. */
export function fieldsOfStruct(source: string, board?: BoardName): StructFields {
  if (source.length > MAX_STRUCT_LENGTH) throw refusal('The text is too long.', 'Paste only the struct and its types.')
  if (board) return fieldsOn(source, board)
  const results = BOARD_NAMES.toReversed().map((each) => fieldsOn(source, each))
  if (new Set(results.map((result) => JSON.stringify(result))).size === 1) return results[0]
  const cause = 'Boards differ in the padding of this struct, or in its char, int, long or double.'
  throw refusal(cause, 'Choose the board that sends it.')
}
