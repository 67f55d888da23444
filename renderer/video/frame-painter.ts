import {
  CustomSource,
  EncodedPacketSink,
  Input,
  VideoSampleSink,
  type InputVideoTrack,
  type VideoSample,
} from 'mediabunny'
import { CONTAINERS } from '../../core/video/containers'
import { call } from '../ui/api'

/** Up to here the decoder simply goes on. Past it, starting again from a key frame may be less work. */
const NEAR_S = 0.5

export interface Wanted {
  videoS: number
  heightPx: number
  /** A key frame that is at most this much earlier will do, since it needs no other to be decoded. */
  slackS?: number
}

/** A run of the decoder. The frame on the canvas began at `shownS`, and `next` follows it. */
interface Run {
  frames: AsyncGenerator<VideoSample, void>
  shownS: number
  next: VideoSample | undefined
}

/**
 * Paints the frame whose time has come, by the file's own stamps, and reads only the parts of the file that it needs.
 * A `<video>` element will not do: after a seek at an uneven frame rate, it shows a frame up to six too early.
 */
export class FramePainter {
  private readonly input: Input
  private run: Run | null = null
  private heightPx = 0
  /** The key frame that is on the canvas, while there is no run. */
  private keyS: number | undefined

  constructor(
    id: string,
    private readonly canvas: HTMLCanvasElement,
  ) {
    const source = new CustomSource({
      getSize: (): Promise<number> => call('videos.size', { id }),
      read: (start, end): Promise<Uint8Array> => call('videos.read', { id, start, end }),
      // Each read waits for a turn of a busy page, so they are few and large.
      prefetchProfile: 'network',
      // A read ahead that fails is asked for again when it is needed.
      handleUnhandledError: (): void => undefined,
    })
    this.input = new Input({ source, formats: CONTAINERS })
  }

  /** Await each before the next. Before the first frame it paints that one. Rejects where nothing can be decoded. */
  async paint({ videoS, heightPx, slackS = 0 }: Wanted): Promise<void> {
    if (heightPx !== this.heightPx) this.endRun()
    this.heightPx = heightPx
    const track = await this.input.getPrimaryVideoTrack()
    if (!track) throw new Error('The file has no video track.')
    const timeS = Math.max(videoS, await track.getFirstTimestamp())
    if (slackS > 0 && (await this.paintKeyFrame(track, timeS, slackS))) return
    if (this.run && (await this.leadsTo(this.run, track, timeS))) {
      try {
        return await this.advance(this.run, timeS)
      } catch {
        // The system takes back a decoder that has been idle, so a new one gets its turn.
      }
    }
    this.endRun()
    const frames = new VideoSampleSink(track).samples(timeS)
    const run = (this.run = { frames, shownS: -Infinity, next: undefined } as Run)
    run.next = (await frames.next()).value ?? undefined
    if (!run.next) throw new Error('No frame could be decoded.')
    await this.advance(run, Math.max(timeS, run.next.timestamp))
  }

  close(): void {
    this.endRun()
    this.input.dispose()
  }

  private async paintKeyFrame(track: InputVideoTrack, timeS: number, slackS: number): Promise<boolean> {
    const key = await new EncodedPacketSink(track).getKeyPacket(timeS, { metadataOnly: true })
    if (!key || key.timestamp < timeS - slackS) return false
    if (key.timestamp === this.keyS) return true
    this.endRun()
    const frame = await new VideoSampleSink(track).getSample(key.timestamp)
    if (!frame) return false
    this.draw(frame)
    frame.close()
    this.keyS = key.timestamp
    return true
  }

  private async leadsTo({ shownS, next }: Run, track: InputVideoTrack, timeS: number): Promise<boolean> {
    if (timeS < shownS) return false
    if (!next || timeS < next.timestamp + NEAR_S) return true
    const key = await new EncodedPacketSink(track).getKeyPacket(timeS, { metadataOnly: true })
    return !key || key.timestamp <= next.timestamp
  }

  private async advance(run: Run, timeS: number): Promise<void> {
    let due: VideoSample | undefined
    try {
      while (run.next && run.next.timestamp <= timeS) {
        due?.close()
        due = run.next
        run.next = undefined
        run.next = (await run.frames.next()).value ?? undefined
      }
      if (!due) return
      run.shownS = due.timestamp
      this.draw(due)
    } finally {
      due?.close()
      if (run !== this.run) run.next?.close()
    }
  }

  private draw(frame: VideoSample): void {
    const { canvas } = this
    const height = Math.min(frame.displayHeight, this.heightPx)
    const width = Math.ceil((height * frame.displayWidth) / frame.displayHeight)
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height })
    frame.drawWithFit(canvas.getContext('2d')!, { fit: 'fill' })
  }

  private endRun(): void {
    this.run?.next?.close()
    this.run?.frames.return().catch(() => undefined)
    this.run = null
    this.keyS = undefined
  }
}
