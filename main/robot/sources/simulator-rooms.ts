import { existsSync } from 'node:fs'
import { parse } from 'node:path'
import { OaklingError } from '../../../core/errors'
import { MAX_NAME_LENGTH } from '../../../core/fields'
import { DEFAULT_ROOM, type Room } from '../../../core/simulator/room'
import { MAX_ROOM_FILE_BYTES, roomFromYaml } from '../../../core/simulator/room-file'
import { SHIPPED_ROOM_NAMES, shippedRoom } from '../../../core/simulator/rooms'
import { MAX_ROOM_SEED, numberedRoom } from '../../../core/simulator/simulation'
import { readText } from '../../disk/read-text'

/** A room without a name takes the file's. */
export async function readRoomFile(path: string): Promise<Room> {
  const tooLarge = new OaklingError('bad-room', `${path} is over 100 kB, which is too large for a room file.`)
  const name = parse(path).name.trim().slice(0, MAX_NAME_LENGTH) || 'Room'
  return roomFromYaml(await readText(path, MAX_ROOM_FILE_BYTES, tooLarge), path, name)
}

/** A shipped room by its name, a generated one by its number, or else the room in a file. */
export async function findRoom(wanted: string): Promise<Room> {
  if (wanted.toLowerCase() === 'empty') return DEFAULT_ROOM
  const shipped = SHIPPED_ROOM_NAMES.find((name) => name === wanted.toLowerCase())
  if (shipped) return shippedRoom(shipped)
  if (/^\d+$/.test(wanted) && Number(wanted) <= MAX_ROOM_SEED) return numberedRoom(Number(wanted))
  if (existsSync(wanted)) return readRoomFile(wanted)
  const remedy = `Give the path of a room file, a number up to ${MAX_ROOM_SEED}, or one of: empty, ${SHIPPED_ROOM_NAMES.join(', ')}.`
  throw new OaklingError('no-room', `There is no room or file "${wanted}".`, remedy)
}
