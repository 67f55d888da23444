import { execFileSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { conceptToC } from '../../core/concepts/export/c'
import { namesOf, planOf } from '../../core/concepts/export/plan'
import { NONE_OF_THESE } from '../support/exported-code'
import { scratchFolder } from '../support/lab'
import * as avr from 'avr8js'

export const UNO_RAM_BYTES = 2048
/** The addresses of two spare registers, through which rows go in and answers come out. */
const [GPIOR1, GPIOR2] = [0x4a, 0x4b]

const halvesOf = (word) => [word >>> 16, word & 0xffff]

/** Builds a program whose only variable is the stream, and runs it on an emulated Uno. `millis()` is `startMs` at time 0. */
export function runOnUno(concept, rows, startMs = 0) {
  const { lower, fields } = namesOf(planOf(concept))
  const cwd = scratchFolder()
  const run = (program, args) => execFileSync(program, args.split(' '), { cwd, encoding: 'utf8', timeout: 60_000 })
  writeFileSync(join(cwd, 'concept.h'), conceptToC(concept))
  writeFileSync(
    join(cwd, 'main.cpp'),
    `#include <avr/io.h>
    #include "concept.h"
    static ${lower}_stream stream;
    static double next() {
      union { char bytes[4]; float value; } in;
      for (int at = 0; at < 4; at++) in.bytes[at] = GPIOR1;
      return in.value;
    }
    static uint32_t millis() {
      const uint32_t high = next();
      return high << 16 | (uint32_t)next();
    }
    int main() {
      for (;;) {
        if (next()) ${lower}_reset(&stream);
        const uint32_t now_ms = millis();
        ${lower}_row row = ${lower}_empty_row();
        ${[...fields.values()].map((field) => `row.${field} = next();`).join(' ')}
        GPIOR2 = ${lower}_push_ms(&stream, now_ms, &row);
      }
    }`,
  )
  run('avr-g++', '-mmcu=atmega328p -Os -std=gnu++11 -Wall -Wextra -Werror main.cpp -lm -o main.elf')
  run('avr-objcopy', '-O binary main.elf main.bin')
  const [, dataBytes, bssBytes] = run('avr-size', 'main.elf').match(/\d+/g).map(Number)

  const flash = new Uint8Array(32_768)
  flash.set(readFileSync(join(cwd, 'main.bin')))
  const cpu = new avr.CPU(new Uint16Array(flash.buffer), UNO_RAM_BYTES)
  const numbers = rows.flatMap(({ timeS, isBreak, cells }, row) => [
    Number(isBreak || row === 0),
    ...halvesOf((startMs + Math.round(1000 * timeS)) >>> 0),
    ...[...fields.keys()].map((channel) => cells.get(channel)),
  ])
  const bytes = new Uint8Array(Float32Array.from(numbers).buffer).values()
  const answers = []
  cpu.readHooks[GPIOR1] = () => bytes.next().value
  cpu.writeHooks[GPIOR2] = (byte) => {
    const answer = Int8Array.of(byte)[0]
    answers.push(answer === -4 ? NONE_OF_THESE : (concept.classes[answer]?.name ?? ''))
  }
  const top = cpu.data.length - 1
  const untouched = 0xa5
  cpu.data.fill(untouched, 0x100)
  const { avrInstruction } = avr
  while (answers.length < rows.length && cpu.cycles < 1e9) avrInstruction(cpu)
  const lowest = cpu.data.findIndex((byte, at) => at >= 0x100 + dataBytes + bssBytes && byte !== untouched)
  return { answers, ramBytes: dataBytes + bssBytes, stackBytes: top - lowest + 1, busyS: cpu.cycles / 16e6 }
}
