import type { Command } from 'commander'
import { toSessionS } from '../../../core/video/alignment'
import type { ListedVideo } from '../../../core/video/video'
import { printable } from '../../../core/wording'
import { withLab, type Lab } from '../../lab/lab'
import { videoPath } from '../../../db/file/video-paths'
import { listVideos } from '../../video/videos'
import { tabulate, type Column } from '../tabulate'

/** `startS` is where the marks put it. */
type Row = ListedVideo & { session: string; path: string | null }

const COLUMNS: Column<Row>[] = [
  { title: 'SESSION', cell: ({ session }) => printable(session) },
  { title: 'NAME', cell: ({ name }) => printable(name) },
  { title: 'CODEC', cell: ({ codec }) => printable(codec) },
  { title: 'START (S)', alignRight: true, cell: ({ startS }) => startS.toFixed(3) },
  { title: 'SECONDS', alignRight: true, cell: ({ durationS }) => durationS?.toFixed(1) ?? 'unknown' },
  { title: 'FILE', cell: ({ state, path }) => (state === 'missing' ? 'missing' : printable(path!)) },
]

async function rowsOf(lab: Lab, nameOrId: string | undefined): Promise<Row[]> {
  const sessions = nameOrId ? [await lab.read('sessions.find', nameOrId)] : await lab.read('sessions.list')
  const bySession = Map.groupBy(await listVideos(lab), ({ sessionId }) => sessionId)
  return sessions.flatMap(({ id, name: session }) =>
    (bySession.get(id) ?? []).map((video) => ({
      ...video,
      session,
      startS: toSessionS(video, 0),
      path: videoPath(lab.path, video),
    })),
  )
}

export function register(program: Command): void {
  program
    .command('videos')
    .description("List a lab's videos, with their files and start times")
    .argument('<LAB>', 'the lab file')
    .argument('[SESSION]', "list only this session's videos, by its name or id")
    .option('--json', 'print them as a JSON list')
    .action(async (labPath: string, nameOrId: string | undefined, { json }: { json?: boolean }) => {
      const rows = await withLab(labPath, 'read', (lab) => rowsOf(lab, nameOrId))
      if (json) process.stdout.write(`${JSON.stringify(rows, null, 2)}\n`)
      else if (rows.length > 0) process.stdout.write(tabulate(COLUMNS, rows))
      else process.stderr.write('There are no videos yet. `oakling attach` adds one.\n')
    })
}
