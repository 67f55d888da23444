import { existsSync, globSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'

const ROOT = join(import.meta.dirname, '..')

const read = (path) => readFileSync(join(ROOT, path), 'utf8')
const find = (patterns) => globSync(patterns, { cwd: ROOT })
const captures = (path, pattern) => [...read(path).matchAll(pattern)].map((match) => match[1])

/** A heading's anchor, as GitHub makes it. */
const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-')

function resolves(page, link) {
  const [file, anchor] = link.split('#')
  const target = file ? join(dirname(page), file) : page
  if (!existsSync(join(ROOT, target))) return false
  return (
    !anchor ||
    captures(target, /^#+ (.+)$/gm)
      .map(anchorOf)
      .includes(anchor)
  )
}

test('every link in the manual leads to a file, and to a heading in it', () => {
  const links = find(['*.md', 'docs/**/*.md']).flatMap((page) =>
    captures(page, /\]\((?!https?:)([^)\s]+)\)/g).map((link) => [page, link]),
  )
  expect(links).not.toEqual([])
  expect(links.filter(([page, link]) => !resolves(page, link))).toEqual([])
})

test('every page that the source names exists', () => {
  const sources = find(['{bin,core,db,firmware,main,preload,renderer,scripts}/**/*.{ts,js,vue,sql,h,cpp,ino}', '*.yml'])
  const pages = sources.flatMap((source) => captures(source, /\b(docs\/[\w/-]+\.md)/g))
  expect(pages).not.toEqual([])
  expect(pages.filter((page) => !existsSync(join(ROOT, page)))).toEqual([])
})
