import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { Random } from '../../../core/random'
import { planDrives } from '../../../core/simulator/big-turn'
import { circleCommand } from '../../../core/simulator/circle'
import { recordDrives } from '../../../main/demo/record-drives'
import { withLab } from '../../../main/lab/lab'
import { runCli } from '../../support/cli'
import { scratchFolder } from '../../support/lab'

it('records drives with labels that hold their laps and nothing else', async () => {
  const drives = planDrives({ count: 4, sidesCm: [250, 600], lapS: 10 }, new Random(3))
  await withLab(join(scratchFolder(), 'drives.oakling'), 'write', async (lab) => {
    const sessionId = await recordDrives(lab, { name: 'Circles', drives, seed: 3 })
    const { rowCount, channels } = await lab.read('sessions.get', sessionId)
    expect(rowCount).toBe(4 * 11 * 50)
    const motor = channels.findIndex(({ name }) => name === 'motor_right')
    const motorAt = async (timeS: number) => (await lab.read('traces.readings', { sessionId, timeS })).values[motor]
    const labels = await lab.read('labels.list', { sessionId })
    expect(labels.map(({ polarity }) => polarity)).toEqual(['positive', 'negative', 'positive', 'negative'])
    for (const [index, { startS, endS, author }] of labels.entries()) {
      const speed = expect.closeTo(circleCommand(drives[index].radiusCm, 10).rightCmPerS)
      expect([await motorAt(startS), await motorAt(startS + 0.02), await motorAt(endS)]).toEqual([0, speed, speed])
      expect(author).toBe('generated')
    }
  })
})

it('the demo learns to follow walls, and then Big Turn, both hold in other rooms, and it leaves no file @slow', async () => {
  const folder = scratchFolder()
  const { stdout, stderr, status } = await runCli(['demo'], { env: { TMPDIR: folder, TEMP: folder } })
  expect({ stderr, status }).toEqual({ stderr: '', status: 0 })
  expect(stdout).toMatch(/steering right by .*sonar_right/)
  expect(Number(/each of 20 rooms[^]*lap of the walls in (\d+) of them/.exec(stdout)?.[1])).toBeGreaterThanOrEqual(18)
  const [rule] = /.* [≤≥] .*/.exec(stdout.slice(stdout.indexOf('Big Turn when')))
  for (const part of [/sonar_/, /motor_\w+ [-/] motor_/]) expect(rule).toMatch(part)
  expect(Number(/new drives in other rooms: (\d+)%/.exec(stdout)?.[1])).toBeGreaterThanOrEqual(90)
  expect(readdirSync(folder)).toEqual([])
}, 60_000)
