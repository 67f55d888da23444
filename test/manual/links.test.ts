import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { captures, find, MANUAL, read, ROOT } from './pages'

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

test('every control that the manual names in bold is in the window', () => {
  const windowText = find(['{core,main,renderer}/**/*.{ts,vue}']).map(read).join().replaceAll(/\s+/g, ' ')
  const controls = MANUAL.filter((page) => !/glossary|limits|benchmarks/.test(page))
    .flatMap((page) => captures(page, /\*\*([^*]+)\*\*/g))
    .map((bold) => bold.replaceAll(/\s+/g, ' '))
    .filter((bold) => !/[.,]$/.test(bold))
    .flatMap((bold) => bold.split(' › '))
  expect(controls).toContain('Record')
  expect(controls.filter((control) => !windowText.includes(control))).toEqual([])
})
