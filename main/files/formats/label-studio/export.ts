import { basename, join, parse } from 'node:path'
import { readFile, stat, writeFile } from 'node:fs/promises'
import type { ExportChoices } from '../../../../core/files/export-choices'
import { studioColumns, studioConfiguration, studioTask } from '../../../../core/files/label-studio/write-tasks'
import { SESSION_DETAILS } from '../../../../core/files/left-out'
import { counted } from '../../../../core/wording'
import { listStyles } from '../../../../db/label-styles'
import { listLabels } from '../../../../db/labels'
import { getSession } from '../../../../db/sessions'
import { openSignals } from '../../../../db/signals'
import { writeWhole } from '../../../disk/write-whole'
import type { ExportTarget, ExportContext, ExportOutput, ExportReport, SessionExporter } from '../../exporter'

/** At most about 100 MB, which Label Studio accepts and we read again. */
const MAX_STUDIO_VALUES = 4_000_000

export const labelStudioExporter: SessionExporter = {
  name: 'label-studio',
  title: 'Labels for Label Studio',
  hint: 'a task for each session',
  filter: { name: 'Label Studio JSON', extensions: ['json'] },
  nameSuffix: ' labels',
  options: [],
  notHeld: ['text channels', 'channel roles', 'console lines and gaps', 'raw bytes', ...SESSION_DETAILS],
  write: writeTasks,
  saveCompanion: (_lab, target, text) => saveConfiguration(target, text),
}

async function writeTasks(
  { db, progress }: ExportContext,
  { sessionIds }: ExportChoices,
  output: ExportOutput,
): Promise<ExportReport> {
  const sessions = sessionIds.map((id) => getSession(db, id))
  const labels = sessionIds.map((sessionId) => listLabels(db, { sessionId }))
  const used = new Set(labels.flat().map(({ name }) => name))
  const columns = studioColumns(sessions)
  const valueCount = sessions.reduce((sum, { rowCount }) => sum + rowCount * (columns.length + 1), 0)
  const rowsPerPair = Math.ceil((2 * valueCount) / MAX_STUDIO_VALUES)
  function* content(): Generator<string> {
    for (const [at, session] of sessions.entries()) {
      yield at === 0 ? '[\n' : ',\n'
      yield studioTask(session, labels[at], { signals: openSignals(db, session.id), columns, rowsPerPair })
      progress((at + 1) / sessions.length)
    }
    yield '\n]\n'
  }
  const thinned = `The readings are too many for Label Studio, so it gets the minimum and maximum of every ${counted(rowsPerPair, 'row')}. The labels are exact.`
  const names = listStyles(db).filter(({ name }) => used.size === 0 || used.has(name))
  await output.write(content())
  return { notes: rowsPerPair > 2 ? [thinned] : [], companion: studioConfiguration(columns, names) }
}

/** Saves Label Studio's configuration beside the tasks, and says how to use it. Nobody chose its name, so it replaces no other file. */
async function saveConfiguration({ path: tasksPath, isFile }: ExportTarget, configuration: string): Promise<string> {
  const advice = (what: string): string =>
    `In a new Label Studio project, import this file, and under Labeling Setup paste ${what} as a custom template`
  if (!isFile) return `${advice('this')}: ${configuration}`
  const { dir, name } = parse(tasksPath)
  for (let number = 1; ; number++) {
    const path = join(dir, number === 1 ? `${name}.xml` : `${name} (${number}).xml`)
    const existing = await stat(path).catch(() => undefined)
    if (path === join(tasksPath)) continue
    if (existing && (!existing.isFile() || (await readFile(path, 'utf8')) !== configuration)) continue
    await writeWhole(path, (writePath) => writeFile(writePath, configuration))
    return `${advice(`the text of ${basename(path)}`)}.`
  }
}
