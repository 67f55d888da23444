import { randomUUID } from 'node:crypto'
import { mkdir, open, type FileHandle } from 'node:fs/promises'
import { OaklingError } from '../../core/errors'
import { codecName } from '../../core/video/codecs'
import type { Video } from '../../core/video/video'
import { explainFileError } from '../disk/file-errors'
import type { Lab } from '../lab/lab'
import { videoFolder, videoPath } from '../../db/file/video-paths'
import { removeVideos } from '../disk/video-folder'

/** Whether the page may use the camera, and the files that it records to. The page does the filming. */
export class Camera {
  private allowed: string[] = []
  private readonly files = new Map<string, { file: FileHandle; path: string }>()

  turnOn(hasSound: boolean): void {
    this.allowed = hasSound ? ['video', 'audio'] : ['video']
  }

  async turnOff(): Promise<void> {
    this.allowed = []
    await Promise.all([...this.files.keys()].map((id) => this.end(id)))
  }

  /** A request to film the screen names no kind of media. */
  allows(mediaTypes: string[]): boolean {
    return mediaTypes.length > 0 && mediaTypes.every((type) => this.allowed.includes(type))
  }

  isRecording(id: string): boolean {
    return this.files.has(id)
  }

  async begin(lab: Lab, start: Pick<Video, 'sessionId' | 'startS' | 'codec'>): Promise<string> {
    if (!this.allows(['video'])) throw new OaklingError('camera-off', 'The camera is off.', 'Turn it on first.')
    const video: Video = {
      ...start,
      id: randomUUID(),
      name: 'Camera',
      extension: 'mp4',
      codec: codecName(start.codec),
      hasSound: this.allows(['audio']),
      durationS: null,
      fingerprint: null,
      marks: [],
    }
    const path = videoPath(lab.path, video)!
    try {
      await mkdir(videoFolder(lab.path), { recursive: true })
      this.files.set(video.id, { file: await open(path, 'ax'), path })
      await lab.write('videos.begin', video)
      return video.id
    } catch (error) {
      await this.end(video.id)
      await removeVideos(lab.path, [video]).catch(() => undefined)
      throw explainFileError(error, 'write', path)
    }
  }

  /** Await each before the next. */
  async append(id: string, bytes: Uint8Array): Promise<void> {
    const recording = this.files.get(id)
    if (!recording) throw new OaklingError('camera-off', 'That video is no longer being recorded.')
    try {
      await recording.file.appendFile(bytes)
      await recording.file.datasync()
    } catch (error) {
      throw explainFileError(error, 'write', recording.path)
    }
  }

  async end(id: string): Promise<void> {
    await this.files.get(id)?.file.close()
    this.files.delete(id)
  }
}
