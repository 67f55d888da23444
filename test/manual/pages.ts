import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

export const ROOT = join(import.meta.dirname, '..', '..')

export const read = (path: string) => readFileSync(join(ROOT, path), 'utf8')
export const find = (patterns: string[]) => globSync(patterns, { cwd: ROOT })
export const captures = (path: string, pattern: RegExp) => [...read(path).matchAll(pattern)].map((match) => match[1])

export const MANUAL = find(['README.md', 'docs/**/*.md'])

/** A page's fenced blocks. A word after the language names the file that holds the block, or the port that prints it. */
export const blocksOf = (page: string) =>
  [...read(page).matchAll(/^```(\w+) ?(\S*)\n(.*?)^```$/gms)].map(([, language, name, text]) => ({
    language,
    name,
    text,
  }))

/** The commands in a page's `console` blocks, each with the output that stands under it. */
export const commandsOf = (page: string) =>
  blocksOf(page)
    .filter(({ language }) => language === 'console')
    .flatMap(({ text }) => text.split(/^\$ /m).slice(1))
    .map((entry) => ({ command: entry.slice(0, entry.indexOf('\n')), output: entry.slice(entry.indexOf('\n') + 1) }))
