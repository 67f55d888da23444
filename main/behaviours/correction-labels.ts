import { CORRECTION_NOTE } from '../../core/behaviours/run'
import { currentAuthor } from '../lab/author'
import type { Lab } from '../lab/lab'

/** The labels of one run's corrections. Each is stored as it begins, so that it outlives a crash. */
export class CorrectionLabels {
  private readonly writes: Promise<unknown>[] = []
  private failure: unknown

  constructor(
    private readonly lab: Lab,
    private readonly name: string,
  ) {}

  /** Gives what closes the label. Neither waits for the disk, since the robot is moving. */
  open(sessionId: string, startS: number): (endS: number) => void {
    const { lab, name } = this
    const label = { sessionId, name, polarity: 'positive', startS, note: CORRECTION_NOTE } as const
    const opened = lab.write('labels.open', { ...label, author: currentAuthor() })
    this.follow(opened)
    return (endS) => this.follow(opened.then((id) => lab.write('labels.close', { id, endS })))
  }

  /** Rejects with the cause if a label could not be stored. */
  async saved(): Promise<void> {
    await Promise.all(this.writes)
    if (this.failure) throw this.failure
  }

  private follow(write: Promise<unknown>): void {
    this.writes.push(write.catch((error: unknown) => (this.failure ??= error)))
  }
}
