import type { Command } from 'commander'
import { OaklingError } from '../../../core/errors'
import { DEFAULT_BAUD } from '../../../core/robot/profile'
import { chooseDevice } from '../../../core/sessions/devices'
import { openForReading } from '../../../db/connection'
import { readRawChunks } from '../../../db/raw-chunks'
import { type Lab, withLab } from '../../lab/lab'
import { playBytes } from '../../robot/sources/play-bytes'
import { confirm } from '../confirm'
import { interruption } from '../interrupt'
import { baudRate, positiveNumber } from '../options'

interface ReplayOptions {
  port: string
  baud: number
  speed: number
  yes?: true
  of?: string
}

async function replay(lab: Lab, nameOrId: string, { port, baud, speed, yes, of }: ReplayOptions): Promise<void> {
  const session = await lab.read('sessions.find', nameOrId)
  const { id, name } = session
  const device = chooseDevice(session, of)
  const db = openForReading(lab.filePath)
  try {
    if (readRawChunks(db, id, 'received', device).next().done) {
      throw new OaklingError('no-bytes', `"${name}" holds no received bytes.`, 'Only a recorded session has them.')
    }
    if (!yes)
      await confirm(`Write the bytes of "${name}" to ${port}? A robot that listens there may move.`, port, 'replay to')
    const onOpen = (): unknown => process.stderr.write(`Replaying "${name}" to ${port}. Press Ctrl-C to stop.\n`)
    await playBytes(readRawChunks(db, id, 'received', device), {
      path: port,
      baud,
      speed,
      signal: interruption(),
      onOpen,
    })
  } finally {
    db.close()
  }
}

export function register(program: Command): void {
  program
    .command('replay')
    .description('Send a session’s raw bytes to a serial port, with their original timing')
    .argument('<lab>', 'the lab file')
    .argument('<session>', 'the session’s name or id')
    .requiredOption('--port <PATH>', 'the serial port to send to')
    .option('--baud <N>', 'the baud rate', baudRate, DEFAULT_BAUD)
    .option('--speed <X>', 'the playback speed, where 2 is twice as fast', positiveNumber, 1)
    .option('--of <device>', 'the device whose bytes are sent, if the session has several')
    .option('--yes', 'do not ask for confirmation (a robot on the port may move)')
    .addHelpText('after', '\nExample:\n  oakling replay study.oakling "Trial 1" --port /dev/ttyUSB1 --speed 2')
    .action((labPath: string, nameOrId: string, options: ReplayOptions) =>
      withLab(labPath, 'read', (lab) => replay(lab, nameOrId, options)),
    )
}
