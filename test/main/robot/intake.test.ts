import { setTimeout as sleep } from 'node:timers/promises'
import { expect, it } from 'vitest'
import { Intake } from '../../../main/robot/intake'

const stall = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 130)

function firstColumn(intake, text) {
  intake.receive(Buffer.from(text))
  return [...intake.take('everything').batch.columns[0]]
}

it('takes a first line as cut when a stall, not the board, made it late', () => {
  const intake = Intake.justOpened(null)
  stall()
  expect(firstColumn(intake, '4,5\n15,6\n16,7\n')).toEqual([15, 16])
  intake.noteGap(intake.nowS, 'Unplugged')
  stall()
  expect(firstColumn(intake, '0,1\n21,2\n')).toEqual([21])

  const opened = Intake.justOpened(null)
  stall()
  expect(firstColumn(opened.successor(null), '4,5\n15,6\n16,7\n')).toEqual([15, 16])
})

it('keeps a first line that follows real silence', async () => {
  const recording = Intake.justOpened(null).successor(null)
  await sleep(110)
  await sleep(10)
  expect(firstColumn(recording, '14,5\n15,6\n')).toEqual([14, 15])
})
