import { pathToFileURL } from 'node:url'

/** Writes a home folder as `~`, also where it stands in a URL or in JSON. */
export function withoutHome(text: string, home: string): string {
  if (home.length <= 1) return text
  const spellings = [home, home.replaceAll('\\', '\\\\'), home.replaceAll('\\', '/'), pathToFileURL(home).pathname]
  const escaped = spellings.map((spelling) => spelling.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'))
  return text.replace(new RegExp(`(?:${escaped.join('|')})(?![\\p{L}\\p{N}_-])`, 'giu'), '~')
}
