import { app } from 'electron'
import { readFile } from 'node:fs/promises'
import { availableParallelism, homedir, release, totalmem, type } from 'node:os'
import { withoutHome } from '../disk/without-home'
import { LOG_PATHS } from './log'

const RECENT_LINES = 100

/** What a bug report needs: versions, the system and the end of the log. It reads nothing from a lab. */
export async function diagnostics(): Promise<string> {
  const { electron, chrome, node } = process.versions
  const logs = await Promise.all(LOG_PATHS.map((path) => readFile(path, 'utf8').catch(() => '')))
  return [
    `Oakling ${app.getVersion()}, ${app.isPackaged ? 'installed' : 'from source'}`,
    `Electron ${electron}, Chromium ${chrome}, Node ${node}`,
    `${type()} ${release()} ${process.arch}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GiB, ${app.getLocale()}`,
    '',
    withoutHome(logs.join(''), homedir()).trim().split('\n').slice(-RECENT_LINES).join('\n') || 'The log is empty.',
  ].join('\n')
}
