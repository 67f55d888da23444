import { type Command, Option } from 'commander'
import { OaklingError } from '../../../core/errors'
import { Random } from '../../../core/random'
import { DEFAULT_BAUD } from '../../../core/robot/profile'
import { SimulatedBoard } from '../../../core/simulator/board'
import { STAND_INS, type StandInName } from '../../../core/simulator/devices'
import type { StandIn } from '../../../core/simulator/devices/stand-in'
import { checkedModel, sonarsFacing } from '../../../core/simulator/robot-form'
import { ROBOTS } from '../../../core/simulator/robot-model'
import { DEFAULT_ROOM, keptInside, usualChargerPlace } from '../../../core/simulator/room'
import { SHIPPED_ROOM_NAMES } from '../../../core/simulator/rooms'
import type { Simulation } from '../../../core/simulator/simulation'
import { REAL_SONAR_MODEL } from '../../../core/simulator/sonars'
import { ROBOT_RADIUS_CM } from '../../../core/simulator/world'
import { presetDevice } from '../../../core/wire/presets'
import { SerialSource } from '../../robot/sources/serial-source'
import { findRoom } from '../../robot/sources/simulator-rooms'
import { SimulatorSource } from '../../robot/sources/simulator-source'
import { interruption } from '../interrupt'
import { baudRate, wholeNumber } from '../options'

interface SimulateOptions {
  port: string
  device?: StandInName
  baud?: number
  seed: number
  realSonars: boolean
  charger: boolean
  room?: string
  robot: 'ideal' | 'rover'
  sonars?: string
}

async function simulationOf(options: SimulateOptions): Promise<Simulation> {
  const room = options.room === undefined ? DEFAULT_ROOM : await findRoom(options.room)
  const { model } = ROBOTS[options.robot]
  const addsCharger = options.charger && !room.charger
  return {
    room: addsCharger ? { ...room, charger: keptInside(room, usualChargerPlace(room), ROBOT_RADIUS_CM) } : room,
    model: checkedModel({
      ...model,
      ...(options.realSonars && { sonar: REAL_SONAR_MODEL }),
      ...(options.sonars !== undefined && { sonars: sonarsFacing(options.sonars) }),
    }),
  }
}

async function simulate(options: SimulateOptions): Promise<void> {
  const { port, device, baud, seed } = options
  const simulation = await simulationOf(options)
  const preset = device && presetDevice(device)
  const serial = await SerialSource.open(port, baud ?? preset?.baud ?? DEFAULT_BAUD)
  const robot = new SimulatorSource<StandIn>(
    device ? new STAND_INS[device](new Random(seed)) : new SimulatedBoard({ seed, ...simulation }),
  )
  try {
    await new Promise((resolve, reject) => {
      interruption().addEventListener('abort', resolve)
      // As on a real wire, what nobody reads is lost.
      robot.listen({ onBytes: (bytes) => serial.write(bytes), onLost: reject })
      serial.listen({
        onBytes: (bytes) => robot.write(bytes) && robot.catchUp(),
        onLost: ({ code, message }) => reject(new OaklingError(code, message)),
      })
      process.stderr.write(`Simulating ${preset?.name ?? 'the robot'} on ${port}. Press Ctrl-C to stop.\n`)
    })
  } finally {
    await Promise.all([robot.close(), serial.close()])
  }
}

export function register(program: Command): void {
  program
    .command('simulate')
    .description('Simulate a robot or another device on a serial port')
    .requiredOption('--port <PATH>', 'the serial port that the simulated device sends on, until Ctrl-C')
    .addOption(
      new Option('--device <NAME>', 'simulate this device instead of the robot')
        .choices(Object.keys(STAND_INS))
        .conflicts(['room', 'robot', 'sonars', 'realSonars', 'charger']),
    )
    .option('--baud <N>', `the baud rate (default: the device’s, or ${DEFAULT_BAUD})`, baudRate)
    .option('--seed <N>', 'the random seed for sensor noise', wholeNumber, 1)
    .option(
      '--room <ROOM>',
      `a room file, the number of a generated room, or one of: empty, ${SHIPPED_ROOM_NAMES.join(', ')} (default: empty)`,
    )
    .addOption(
      new Option('--robot <NAME>', 'ideal has four sonars; rover has eight, a bumper and a battery')
        .choices(['ideal', 'rover'])
        .default('ideal'),
    )
    .option(
      '--sonars <DEGREES>',
      'the directions of the range sensors, in degrees anticlockwise from the front, such as 0,45,-45 (default: the robot’s own)',
    )
    .option('--real-sonars', 'imitate real sonars: a 400 cm range and some lost echoes', false)
    .option('--charger', 'put a charger with a beacon in the room', false)
    .addHelpText('after', '\nExample:\n  oakling simulate --port /dev/ttyUSB1 --robot rover --room office')
    .action(simulate)
}
