import { quote, type TableNotes } from '../notes'

/** A column with more different words than this holds no classes. */
const MAX_WORDS = 1000

/** Returns a watcher of a column's words, which reports one that looks like a slip for an earlier one. */
export function spellingWatcher(column: string, notes: TableNotes): (word: string, line: number) => void {
  const seen = new Set<string>()
  const firstSpellings = new Map<string, string>()
  return (word, line) => {
    if (seen.size === MAX_WORDS || seen.has(word)) return
    seen.add(word)
    const key = word.normalize('NFKC').toLowerCase().replace(/\.$/, '')
    const first = firstSpellings.get(key)
    if (first === undefined) firstSpellings.set(key, word)
    else {
      notes.add(
        `spelling ${column}`,
        () => `Line ${line} has ${quote(word)} in ${quote(column)}, which is treated as different from ${quote(first)}`,
      )
    }
  }
}
