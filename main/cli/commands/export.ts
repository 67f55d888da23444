import { pipeline } from 'node:stream/promises'
import { Option, type Command } from 'commander'
import { EXPORT_FORMATS, type ExportFormat } from '../../../core/api/exports'
import { openForReading } from '../../../db/connection'
import { exporters } from '../../files/export-job'
import { exportSession } from '../../files/export-session'
import { withLab } from '../../lab/lab'
import { withProgress } from '../with-progress'

export function register(program: Command): void {
  program
    .command('export')
    .description('Export a session')
    .argument('<lab>', 'the lab file')
    .argument('<session>', 'its name or id')
    .addOption(
      new Option('--format <format>', 'a table, or exactly the bytes received').choices(EXPORT_FORMATS).default('csv'),
    )
    .option('--out <file>', 'write here instead of to stdout')
    .action((labPath: string, nameOrId: string, { format, out }: { format: ExportFormat; out?: string }) =>
      withLab(labPath, 'read', async (lab) => {
        const { id } = await lab.read('sessions.find', nameOrId)
        if (out === undefined) await print(lab.path, id, format)
        else await withProgress('Exporting', (job) => exportSession(lab, id, format, out, job))
      }),
    )
}

async function print(labPath: string, sessionId: string, format: ExportFormat): Promise<void> {
  const db = openForReading(labPath)
  try {
    await pipeline(exporters[format](db, sessionId), process.stdout, { end: false })
  } finally {
    db.close()
  }
}
