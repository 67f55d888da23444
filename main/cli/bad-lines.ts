import type { BadLine } from '../../core/childlike/language/lesson'
import { printable } from '../../core/tables/notes'

export function reportBadLines(bad: BadLine[]): void {
  process.stderr.write(bad.map(({ line, cause }) => `Skipped line ${line}: ${printable(cause)}.\n`).join(''))
}
