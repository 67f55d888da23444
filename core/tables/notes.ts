/** Something a reader did or left out that the user should hear of. */
export interface TableNote {
  text: string
  /** How many lines or cells it stands for. */
  count: number
  /** Whether something in the file was not kept. */
  lossy: boolean
}

/** Gathers what happens many times into one note, worded for its first case. */
export class TableNotes {
  private readonly byTopic = new Map<string, TableNote>()

  add(topic: string, describeFirst: () => string, lossy = false): void {
    const note = this.byTopic.get(topic)
    if (note) note.count++
    else this.byTopic.set(topic, { text: describeFirst(), count: 1, lossy })
  }

  list(): TableNote[] {
    return [...this.byTopic.values()].map((note) => ({
      ...note,
      text: note.count > 1 ? `${note.text} (${note.count - 1} more like it).` : `${note.text}.`,
    }))
  }
}

/** A cell or line, short and printable enough for a message. */
export function quote(text: string): string {
  const printable = text.replace(/\p{Cc}/gu, ' ')
  return `"${printable.length > 60 ? `${printable.slice(0, 60)}…` : printable}"`
}
