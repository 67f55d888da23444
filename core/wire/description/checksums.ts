import { z } from 'zod'
import { byteOrder } from './fields'
import { flag, wholeNumber } from './values'

interface Crc {
  bits: number
  polynomial: number
  start?: number | undefined
  reflected?: boolean | undefined
  finalXor?: number | undefined
}

type Compute = (bytes: Uint8Array, from: number, to: number) => number
export interface Checker {
  byteCount: number
  compute: Compute
}

function reversed(value: number, bits: number): number {
  let result = 0
  for (let bit = 0; bit < bits; bit++) result = (result << 1) | ((value >>> bit) & 1)
  return result
}

function crc({ bits, polynomial, start = 0, reflected = false, finalXor = 0 }: Crc): Checker {
  // A plain CRC is kept at the top of 32 bits, and a reflected one at the bottom.
  const place = (value: number): number => (reflected ? reversed(value, bits) : value << (32 - bits))
  const [divisor, first] = [place(polynomial), place(start)]
  const table = Int32Array.from({ length: 256 }, (_, byte) => {
    let rest = reflected ? byte : byte << 24
    for (let bit = 0; bit < 8; bit++) {
      rest = reflected ? (rest >>> 1) ^ (rest & 1 ? divisor : 0) : (rest << 1) ^ (rest < 0 ? divisor : 0)
    }
    return rest
  })
  const compute: Compute = (bytes, from, to) => {
    let rest = first
    if (reflected) for (let at = from; at < to; at++) rest = (rest >>> 8) ^ table[(rest ^ bytes[at]) & 255]
    else for (let at = from; at < to; at++) rest = (rest << 8) ^ table[(rest >>> 24) ^ bytes[at]]
    return ((reflected ? rest : rest >>> (32 - bits)) ^ finalXor) >>> 0
  }
  return { byteCount: bits / 8, compute }
}

function sum(byteCount: number, finish: (total: number) => number): Checker {
  const compute: Compute = (bytes, from, to) => {
    let total = 0
    for (let at = from; at < to; at++) total += bytes[at]
    return finish(total) & (256 ** byteCount - 1)
  }
  return { byteCount, compute }
}

const xor: Compute = (bytes, from, to) => {
  let total = 0
  for (let at = from; at < to; at++) total ^= bytes[at]
  return total
}

/** Those that need no parameters, the commonest first. */
export const CHECKSUMS = {
  sum8: sum(1, (total) => total),
  xor8: { byteCount: 1, compute: xor },
  'negated-sum8': sum(1, (total) => -total),
  'inverted-sum8': sum(1, (total) => ~total),
  sum16: sum(2, (total) => total),
  crc8: crc({ bits: 8, polynomial: 0x07 }),
  'crc8-maxim': crc({ bits: 8, polynomial: 0x31, reflected: true }),
  'crc8-sensirion': crc({ bits: 8, polynomial: 0x31, start: 0xff }),
  'crc16-ccitt-false': crc({ bits: 16, polynomial: 0x1021, start: 0xffff }),
  'crc16-xmodem': crc({ bits: 16, polynomial: 0x1021 }),
  'crc16-modbus': crc({ bits: 16, polynomial: 0x8005, start: 0xffff, reflected: true }),
  crc32: crc({ bits: 32, polynomial: 0x04c11db7, start: 0xffffffff, reflected: true, finalXor: 0xffffffff }),
}
export const CHECKSUM_NAMES = Object.keys(CHECKSUMS) as (keyof typeof CHECKSUMS)[]

const word = wholeNumber(0, 2 ** 32 - 1).optional()

/** It follows the payload. The type `crc` takes the parameters. */
export const checksum = z.strictObject({
  type: z.enum([...CHECKSUM_NAMES, 'crc']),
  /** The first byte of the frame that it covers, counting from 0. */
  from: wholeNumber(0, 64).default(0),
  byteOrder: byteOrder.optional(),
  bits: wholeNumber(8, 32).optional(),
  polynomial: word,
  start: word,
  reflected: flag.optional(),
  finalXor: word,
})
export type Checksum = z.output<typeof checksum>

export function checkerOf({ type, bits = 8, polynomial = 0, ...more }: Checksum): Checker {
  return type === 'crc' ? crc({ bits, polynomial, ...more }) : CHECKSUMS[type]
}

/** Whether the two hexadecimal digits are the XOR of the text's bytes, as at the end of an NMEA sentence. */
export function hasXorChecksum(text: string, hexDigits: string): boolean {
  const bytes = new TextEncoder().encode(text)
  return xor(bytes, 0, bytes.length) === parseInt(hexDigits, 16)
}
