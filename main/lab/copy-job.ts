import { explained } from '../../db/connection'
import { copyLab } from '../../db/lab-copy'
import type { JobContext } from '../jobs/job'

/** `path` is where the file will end up, for messages. */
export async function copyJob(
  { db, progress }: JobContext,
  { path, writePath }: { path: string; writePath: string },
): Promise<void> {
  try {
    await copyLab(db, writePath, progress)
  } catch (error) {
    throw explained(error, path)
  }
}
