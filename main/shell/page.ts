import { app, Menu, protocol, session, type WebContents } from 'electron'
import { readFile } from 'node:fs/promises'
import { extname, join } from 'node:path'

const SCHEME = 'oakling'
const RENDERER_DIR = join(import.meta.dirname, '..', 'renderer')

/** `npm run dev` serves the page itself, to reload it on change. */
const devServerUrl = app.isPackaged ? undefined : process.env.ELECTRON_RENDERER_URL

export const PAGE_URL = new URL(devServerUrl ?? `${SCHEME}://app/`).href

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  // Vue sets the sizes and colours that it computes as inline styles.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ')

const CONTENT_TYPES = new Map([
  ['.html', 'text/html; charset=utf-8'],
  ['.js', 'text/javascript'],
  ['.css', 'text/css'],
  ['.svg', 'image/svg+xml'],
  ['.png', 'image/png'],
  ['.woff2', 'font/woff2'],
])

export function isOurPage(url: string): boolean {
  return url.startsWith(PAGE_URL)
}

/** Must run before the app is ready. */
export function preparePage(): void {
  // Chromium's own services bypass the page's rules. With no proxy to look for and no name to resolve, they reach nothing.
  app.commandLine.appendSwitch('no-proxy-server')
  if (!devServerUrl) app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND')
  // Spares building the default menu.
  Menu.setApplicationMenu(null)
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ])
}

async function serve(request: Request): Promise<Response> {
  // Parsing a standard URL resolves its dots, and the path is never decoded, so it cannot leave the folder.
  const { pathname } = new URL(request.url)
  const path = join(RENDERER_DIR, pathname === '/' ? 'index.html' : pathname)
  const type = CONTENT_TYPES.get(extname(path))
  const body = type && (await readFile(path).catch(() => undefined))
  if (!body) return new Response(null, { status: 404 })
  return new Response(body, {
    headers: { 'Content-Type': type, 'Content-Security-Policy': CONTENT_SECURITY_POLICY },
  })
}

function mayLoad(url: string): boolean {
  return isOurPage(url) || url.startsWith('devtools:') || (!!devServerUrl && isOurPage(url.replace(/^ws/, 'http')))
}

/** Serves the built page, and denies it the network and every permission but copying text. */
export function servePage(): void {
  protocol.handle(SCHEME, serve)
  const { defaultSession } = session
  const isAllowed = (permission: string): boolean => permission === 'clipboard-sanitized-write'
  defaultSession.setPermissionRequestHandler((_contents, permission, answer) => answer(isAllowed(permission)))
  defaultSession.setPermissionCheckHandler((_contents, permission) => isAllowed(permission))
  defaultSession.webRequest.onBeforeRequest(({ url }, answer) => answer({ cancel: !mayLoad(url) }))
  // The spell checker would download its dictionaries.
  defaultSession.setSpellCheckerLanguages([])
  defaultSession.setSpellCheckerEnabled(false)
}

/** Keeps a window on our page: it may reload, but not leave or open others. */
export function confine(contents: WebContents): void {
  contents.setWindowOpenHandler(() => ({ action: 'deny' }))
  contents.on('will-frame-navigate', (event) => {
    if (event.url !== PAGE_URL) event.preventDefault()
  })
}
