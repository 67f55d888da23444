import { basename } from 'node:path'
import { OaklingError } from '../../../core/errors'
import type { ImportOutcome } from '../../../core/files/import-request'
import type { LabContents, MergeChange } from '../../../core/files/lab-contents'
import { counted, listed } from '../../../core/wording'
import { explained } from '../../../db/connection'
import { extractLab } from '../../../db/lab-extract'
import { arrivingRows, planMerge, withOtherLab } from '../../../db/lab-merge'
import { RowSource, type CarriedRow } from '../../../db/lab-rows'
import type { MergePlan } from '../../../db/merge-rows'
import { MERGED_TABLES } from '../../../db/merged-tables'
import { listVideos, type VideoFile } from '../../../db/videos'
import { videoFolder } from '../../../db/file/video-paths'
import { copyVideos, presentPath, removeVideos } from '../../disk/video-folder'
import type { JobContext } from '../../jobs/job'
import { canonicalPath, type Lab } from '../../lab/lab'
import type { SessionExporter } from '../exporter'
import { asNotes, type Importer } from '../importer'

const BYTES_PER_WRITE = 1e6
/** What any row counts for, so that small ones are bounded too. */
const BYTES_PER_ROW = 2000

type Staging = Pick<MergePlan, 'arrivals' | 'ids'>

const merging = new WeakSet<Lab>()

export const labExporter: SessionExporter = {
  name: 'lab',
  title: 'Lab file',
  hint: 'for a colleague to open or merge',
  filter: { name: 'Oakling lab', extensions: ['oakling'] },
  options: ['memories'],
  notHeld: [],
  makesLab: true,
  write({ db, progress }, { sessionIds, memoryIds = [] }, { path, writePath }) {
    try {
      const notes = db.transaction(() => extractLab(db, { sessionIds, memoryIds }, writePath, progress))()
      if (listVideos(db).some(({ sessionId }) => sessionIds.includes(sessionId)))
        notes.push(`Its videos are in the folder ${basename(videoFolder(path))}. Send that along with it.`)
      return Promise.resolve({ notes })
    } catch (error) {
      throw explained(error, path)
    }
  },
}

/** Brings what another lab has added and changed, as one edit. Staging without a plan only makes one. */
export const labImporter: Importer<Staging | null, MergePlan | null> = {
  kind: 'lab',
  title: 'Another lab',
  filter: { name: 'Oakling labs', extensions: ['oakling'] },
  options: ['conflicts'],
  signature: /^SQLite format 3\0.{0,80}Oakl/s,
  async preview({ db }, { path }) {
    const { added } = await withOtherLab(path, (other) => planMerge(db, other, {}))
    const { conflicts, notes } = added
    const changes = changesOf(added)
    const nothing =
      notes.length > 0 ? 'A merge would change nothing, for the reasons below.' : 'There is nothing new in it.'
    return {
      summary:
        changes.length > 0
          ? `Another lab. A merge brings ${contentsOf(added)
              .filter((part) => !part.startsWith('0 '))
              .join(', ')}.`
          : 'Another lab.',
      merge: { changes, conflicts },
      refusal: changes.length + conflicts.length === 0 ? nothing : undefined,
      notes: asNotes([...recognisedNotes(added), ...notes]),
    }
  },
  async stage(context, { path, request }, plan) {
    if (!plan) return withOtherLab(path, (other) => planMerge(context.db, other, request))
    await stageRows(context, path, plan)
    return null
  },
  async commit(lab, stage, { path }, options) {
    // A second merge would take the first one's hidden rows for those of an undone merge.
    if (merging.has(lab)) throw new OaklingError('merge-busy', 'Another lab is being merged.', 'Wait for it to finish.')
    merging.add(lab)
    let uncovered: MergePlan['arrivals'] | undefined
    let copied: VideoFile[] = []
    try {
      const plan = (await stage(null))!
      const { added, ids, ...edits } = plan
      if (changesOf(added).length + added.settled.length > 0) {
        uncovered = plan.arrivals.filter(({ isCovered }) => !isCovered)
        await stage({ arrivals: plan.arrivals, ids })
        const otherPath = canonicalPath(path)
        copied = await copyVideos(otherPath, lab.path, await lab.read('videos.files'), options)
        await lab.write('history.finishMerge', { ...edits, arrivals: uncovered })
        copied = []
        added.notes.push(...(await missingVideoNotes(lab, otherPath, plan)))
      }
      return outcomeOf(added)
    } catch (error) {
      if (copied.length > 0) await removeVideos(lab.path, copied)
      if (uncovered) await lab.write('staging.abandonMerge', uncovered).catch(() => undefined)
      throw error
    } finally {
      merging.delete(lab)
    }
  },
}

async function missingVideoNotes(lab: Lab, otherPath: string, { arrivals }: MergePlan): Promise<string[]> {
  const arrivedIds = new Set(arrivals.filter(({ table }) => table === 'videos').map(({ id }) => id))
  const names: string[] = []
  for (const video of await lab.read('videos.list'))
    if (arrivedIds.has(video.id) && !(await presentPath(lab.path, video))) names.push(video.name)
  const folder = basename(videoFolder(otherPath))
  return names.length > 0
    ? [`The videos ${listed(names)} are missing, since they were not in the folder ${folder}.`]
    : []
}

function changesOf(added: LabContents): MergeChange[] {
  const { sessions, concepts, behaviours, memories, lessonCount } = added
  const whole = Object.entries({ session: sessions, concept: concepts, behaviour: behaviours, memory: memories })
  const items = whole.flatMap(([noun, names]) => names.map((name) => `${noun} "${name}"`))
  if (lessonCount > 0) items.push(counted(lessonCount, 'lesson'))
  return [...added.changes, ...items.map((item) => ({ item, change: 'new' })), ...added.rows]
}

function contentsOf(added: LabContents): string[] {
  const { sessions, rowCounts, concepts, behaviours, memories, lessonCount, changes } = added
  const { labels = 0, ...others } = rowCounts
  return [
    counted(sessions.length, 'session'),
    counted(labels, 'label'),
    counted(concepts.length, 'concept'),
    ...(behaviours.length > 0 ? [counted(behaviours.length, 'behaviour')] : []),
    counted(memories.length, 'memory', 'memories'),
    ...(lessonCount > 0 ? [counted(lessonCount, 'lesson')] : []),
    ...Object.entries(others).map(([table, count]) =>
      counted(count, MERGED_TABLES[table].noun, MERGED_TABLES[table].plural),
    ),
    ...(changes.length > 0 ? [counted(changes.length, 'correction')] : []),
  ]
}

const recognisedNotes = ({ recognised }: LabContents): string[] =>
  recognised.map(([theirs, mine]) => `Their "${theirs}" is the same recording as your "${mine}".`)

function outcomeOf(added: LabContents): ImportOutcome {
  const { changes, conflicts, settled } = added
  const summary = [
    `Merged ${contentsOf(added).join(', ')}.`,
    settled.length > 0 && `Resolved ${counted(settled.length, 'conflict')}.`,
    conflicts.length > 0 && `Left ${counted(conflicts.length, 'conflict')} for a later merge.`,
  ]
  const details = [
    ...changes.map(({ item, change }) => `Changed ${item}: ${change}`),
    ...Object.entries({ Settled: settled, Conflict: conflicts }).flatMap(([heading, list]) =>
      list.map(({ item, mine, theirs }) => `${heading}: ${item}. Mine: ${mine}. Theirs: ${theirs}.`),
    ),
  ]
  if (conflicts.length > 0)
    details.push('To resolve conflicts, merge again with --prefer mine or --prefer theirs, or choose in the window.')
  return {
    summary: summary.filter(Boolean).join(' '),
    notes: asNotes([...recognisedNotes(added), ...added.notes]),
    details,
  }
}

function stageRows({ db, write, progress }: JobContext, path: string, { arrivals, ids }: Staging): Promise<void> {
  return withOtherLab(path, async (other) => {
    const totalBytes =
      Number(other.pragma('page_count', { simple: true })) * Number(other.pragma('page_size', { simple: true }))
    const source = new RowSource(other, db)
    let batch: CarriedRow[] = []
    let bytes = 0
    let writtenBytes = 0
    for (const arrival of arrivals.filter(({ isNew }) => isNew)) {
      for (const carried of arrivingRows(source, arrival, ids)) {
        batch.push(carried)
        for (const value of Object.values(carried.row)) if (typeof value !== 'number') bytes += value?.length ?? 0
        if (bytes - writtenBytes + batch.length * BYTES_PER_ROW < BYTES_PER_WRITE) continue
        await write('staging.rows', batch)
        batch = []
        writtenBytes = bytes
        progress(Math.min(bytes / totalBytes, 1))
      }
    }
    await write('staging.rows', batch)
  })
}
