import { z } from 'zod'
import { id, returning } from './contract'

export const EXPORT_FORMATS = ['csv', 'raw'] as const
export type ExportFormat = (typeof EXPORT_FORMATS)[number]

export const exportCalls = {
  /** Asks where to, and answers with the file's name. Null where the person cancels. */
  'files.export': returning<string | null>()(z.object({ sessionId: id, format: z.enum(EXPORT_FORMATS) })),
}
