import { z } from 'zod'
import { name } from '../../fields'
import { CHANNEL_ROLES } from '../../signals/channel'
import type { ColumnPlan } from '../plan'

/** Follows the name of an exported CSV, to give that of its description. */
export const DESCRIPTION_SUFFIX = '.oakling.json'
export const DESCRIPTION_FORMAT = 'oakling-csv-description'

const describedSession = z.object({
  name,
  /** What its rows have in the session column. */
  cell: z.string(),
  channels: z.array(
    z.object({
      heading: z.string(),
      name: z.string(),
      kind: z.enum(['number', 'text']),
      unit: z.string(),
      role: z.enum(CHANNEL_ROLES),
    }),
  ),
  /** By their start. Empty without a label column. */
  labels: z.array(
    z
      .object({
        name,
        polarity: z.enum(['positive', 'negative']),
        startS: z.number(),
        endS: z.number(),
        note: z.string(),
        author: z.string(),
        classSet: z.string().nullable(),
        /** The consensus or another coder's labels count in its place, so the label column leaves it out. */
        isReplaced: z.boolean().optional(),
      })
      .refine(({ startS, endS }) => startS <= endS),
  ),
})
export type DescribedSession = z.infer<typeof describedSession>

/** What the bare headers and cells of an exported CSV leave unsaid. It is saved beside the CSV. */
export const exportDescription = z.object({
  format: z.literal(DESCRIPTION_FORMAT),
  version: z.literal(2),
  /** As they stand in the file. */
  headings: z.array(z.string()).min(1),
  sessionHeading: z.string().optional(),
  labelHeading: z.string().optional(),
  sessions: z.array(describedSession).min(1),
})
export type ExportDescription = z.infer<typeof exportDescription>

/** The columns as they were exported. One that sessions have in different units names them all, and so fits none. */
export function describedColumns(columns: ColumnPlan[], description: ExportDescription): ColumnPlan[] {
  const byHeading = Map.groupBy(
    description.sessions.flatMap(({ channels }) => channels),
    ({ heading }) => heading,
  )
  return columns.map((column): ColumnPlan => {
    const { heading, thousands } = column
    if (heading === description.sessionHeading || heading === description.labelHeading)
      return { ...column, kind: 'text', role: 'auxiliary' }
    const channels = byHeading.get(heading)
    if (!channels) return column
    return {
      name: channels[0].name === 'time' ? column.name : channels[0].name,
      heading,
      thousands,
      unit: [...new Set(channels.map(({ unit }) => unit).filter(Boolean))].join(' or '),
      kind: channels.some(({ kind }) => kind === 'text') ? 'text' : 'number',
      role: channels[0].role,
    }
  })
}
