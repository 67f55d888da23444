import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { behaviourToJson } from '../../../core/behaviours/behaviour'
import { SimulatedBoard } from '../../../core/simulator/board'
import { ROVER } from '../../../core/simulator/robot-model'
import { SerialSource } from '../../../main/robot/sources/serial-source'
import { WALL_FOLLOWER } from '../../support/behaviours'
import { runCli, spawnCli } from '../../support/cli'
import { playDevice } from '../../support/played-device'
import { NO_PTY } from '../../support/pty'
import { scratchDir, until } from '../robot/driving/rig'

const EXAMPLE = join(import.meta.dirname, '../../../examples/controller.py')

async function plug(device) {
  const cwd = scratchDir()
  const played = await playDevice(device, join(cwd, 'port'))
  onTestFinished(() => played.unplug())
  const options = { cwd, env: { OAKLING_DATA_DIR: cwd } }
  return { cwd, played, options, drive: ['drive', 'a.oakling', '--port', join(cwd, 'port')] }
}

describe.skipIf(NO_PTY)('oakling drive', () => {
  test('asks first, and runs a behaviour for the time given into a session that is no demonstration', async () => {
    const { cwd, played, options, drive } = await plug(new SimulatedBoard({ seed: 1 }))
    writeFileSync(join(cwd, 'walls.json'), behaviourToJson(WALL_FOLLOWER))
    expect((await runCli(drive, options)).status).toBe(2)
    const unasked = await runCli([...drive, '--behaviour', 'walls.json'], options)
    expect(unasked).toMatchObject({ status: 1, stderr: expect.stringContaining('--yes') })
    expect([played.heard().length, existsSync(join(cwd, 'a.oakling'))]).toEqual([0, false])

    const ran = await runCli([...drive, '--behaviour', 'walls.json', '--seconds', '1', '--yes'], options)
    expect(ran).toMatchObject({ status: 0, stderr: expect.stringContaining('as "Run of Follow the walls".') })
    expect(played.heard().toString()).toMatch(/@drive,\d+,27\.0+,14\.0+\*.*@stop,\d+\*\w+\n$/s)
    const copied = await runCli(['imitate', 'a.oakling', '--outputs', 'motor_left,motor_right'], options)
    expect(copied).toMatchObject({ status: 1, stderr: expect.stringContaining('Only a behaviour') })
  })

  test('the example controller turns the rover away from a wall, until Ctrl-C', async () => {
    const board = new SimulatedBoard({ seed: 1, model: ROVER })
    const { options, drive } = await plug(board)
    board.place({ xCm: board.view().room.widthCm / 2 - 65, yCm: 0, headingRad: 0 })
    const { child, finished } = spawnCli([...drive, '--controller', `python3 "${EXAMPLE}"`, '--yes'], options)
    await until(() => expect(board.robot.command).toEqual({ leftCmPerS: 20, rightCmPerS: 20 }))
    await until(() => expect(board.robot.command.leftCmPerS * board.robot.command.rightCmPerS).toBe(-400))
    child.kill('SIGINT')
    expect((await finished).status).toBe(0)
    expect(board.robot.command).toEqual({ leftCmPerS: 0, rightCmPerS: 0 })
  })

  test('a Create, which would run on, is stopped when its controller dies', async () => {
    const { cwd, played, options, drive } = await plug('create2')
    const controller = `while read row && [ ! -e fail ]; do echo '{"command_left": -9, "command_right": 9}'; done`
    const { finished } = spawnCli([...drive, '--device', 'create2', '--controller', controller, '--yes'], options)
    await until(() => expect(played.standIn.wheels.rightCmPerS).toBe(9))
    writeFileSync(join(cwd, 'fail'), '')
    expect(await finished).toMatchObject({ status: 1, stderr: expect.stringContaining('The controller exited') })
    expect(played.standIn.wheels.rightCmPerS).toBe(0)
  })

  test.each([
    ['create2', '\x91\0\0\0\0'],
    ['epuck', 'S\r'],
  ])('a %s is stopped when the command and its whole process group are killed', async (device, stop) => {
    const { played, options, drive } = await plug(device)
    const controller = `while read row; do echo '{"command_left": -5, "command_right": 5}'; done`
    const args = [...drive, '--device', device, '--controller', controller, '--yes']
    const { child } = spawnCli(args, { ...options, detached: true })
    await until(() => expect(played.standIn.wheels.rightCmPerS).toBe(5))
    process.kill(-child.pid, 'SIGKILL')
    await until(() =>
      expect(
        played
          .heard()
          .toString('latin1')
          .slice(-3 * stop.length),
      ).toBe(stop.repeat(3)),
    )
    expect(played.standIn.wheels).toEqual({ leftCmPerS: 0, rightCmPerS: 0 })
    await until(async () => (await SerialSource.open(drive.at(-1), 115_200)).close())
  })
})
