import { join } from 'node:path'
import { VIDEO_EXTENSIONS } from '../../core/video/video'
import type { VideoFile } from '../videos'

/** A lab may come from anyone, so nothing else that it holds is ever used as a file's name. */
const FILE_NAME = new RegExp(`^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\\.(?:${VIDEO_EXTENSIONS.join('|')})$`)

export const videoFolder = (labPath: string): string => `${labPath}-videos`

/** Where a video's file belongs. Null where the row is none that Oakling could have written. */
export function videoPath(labPath: string, { id, extension }: VideoFile): string | null {
  const name = `${id}.${extension}`
  return FILE_NAME.test(name) ? join(videoFolder(labPath), name) : null
}
