import { isUtf8 } from 'node:buffer'
import { readFile } from 'node:fs/promises'
import { basename } from 'node:path'
import { readLabelStudio } from '../../../../core/files/label-studio/read-tasks'
import { badLabel, type LabelFile } from '../../../../core/files/labels/file-label'
import {
  findBareLayout,
  findHeader,
  findTierLayout,
  type LabelLayout,
} from '../../../../core/files/labels/label-layout'
import { readLabelTable } from '../../../../core/files/labels/label-table'
import type { TableRow } from '../../../../core/tables/plan'
import { runJob } from '../../../lab/run-job'
import { delimitedRows } from '../../../tables/delimited-rows'
import { checkSize, headsOf, JSON_START, readEnds, type FileEnds, type Head } from '../../file-ends'
import { isStudioExport, MAX_STUDIO_MEGABYTES, readTasks } from '../label-studio/read'

const MAX_LABEL_MEGABYTES = 50
const EDGE_HEADING = /(?:^|[^a-z]|time)(?:start|begin|onset|from|end|stop|offset|finish|to|duration)(?:$|[^a-z]|time)/i
const SWITCH_STATE = /^(?:0|1|true|false|on|off)$/i

/** Whether a table with a label file's headings is a session after all: it has its own clock, or its "start" is a switch. */
async function holdsReadings(path: string): Promise<boolean> {
  const preview = await runJob(null, 'previewFile', { kind: 'table', path, request: {} }).catch(() => null)
  const table = preview?.table
  if (table?.format !== 'delimited') return false
  return table.columns.some(({ name, cells }) =>
    EDGE_HEADING.test(name)
      ? cells.length > 2 && cells.every((cell) => SWITCH_STATE.test(cell))
      : name === table.timeColumn && cells.length > 1 && new Set(cells).size === cells.length,
  )
}

export async function isLabelFile(file: FileEnds): Promise<boolean> {
  if (isStudioExport(file)) return true
  if (JSON_START.test(file.text)) return false
  const layout = labelLayouts(await headsOf(file.path)).at(0)?.layout
  return layout !== undefined && (layout.isCertain || (layout.header !== null && !(await holdsReadings(file.path))))
}

export async function readLabelFile(path: string): Promise<LabelFile> {
  const ends = await readEnds(path)
  const isStudios = JSON_START.test(ends.text) || isStudioExport(ends)
  checkSize(ends, isStudios ? MAX_STUDIO_MEGABYTES : MAX_LABEL_MEGABYTES)
  const file = isStudios ? readLabelStudio(await readTasks(path)) : await readTableOfLabels(path)
  if (file.labels.length === 0) throw badLabel(basename(path), 'holds no labels', file.notes.join(' '))
  return file
}

/** The ways to read a table as labels, the likeliest first. */
function labelLayouts(heads: Head[]): { delimiter: string; layout: LabelLayout }[] {
  const finders = [
    ({ rows, delimiter }: Head) => findHeader(delimiter === ' ' ? rows.slice(0, 1) : rows),
    ({ rows, delimiter }: Head) => findTierLayout(rows, delimiter),
    ({ rows, delimiter }: Head) => findBareLayout(rows, delimiter),
  ]
  return finders.flatMap((find) =>
    heads.flatMap((head) => {
      const layout = find(head)
      return layout ? [{ delimiter: head.delimiter, layout }] : []
    }),
  )
}

async function readTableOfLabels(path: string): Promise<LabelFile> {
  const found = labelLayouts(await headsOf(path)).at(0)
  if (!found) {
    throw badLabel(
      basename(path),
      'is not a text table of start times, end times and names',
      'Name its columns start, end and name.',
    )
  }
  const chunks: TableRow[][] = []
  for await (const { rows } of delimitedRows(path, [found.delimiter])) chunks.push(rows)
  return readLabelTable(chunks.flat(), found.layout, found.delimiter, isUtf8(await readFile(path)))
}
