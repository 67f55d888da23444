import { z } from 'zod'
import { plainNumber } from '../tables/cells'
import { quote } from '../tables/notes'
import { counted } from '../wording'
import {
  badLabel,
  readClockTime,
  type ExportedLabel,
  type FileLabel,
  type FileTime,
  type LabelFile,
} from './file-label'

const TYPE = 'timeserieslabels'
/** Label Studio has no negatives, so one that kept its name would pass there for a positive. */
const NEGATIVE_PREFIX = 'not '
const time = z.union([z.number(), z.string()])
const region = z.object({
  value: z.object({ start: time, end: time.nullish(), timeserieslabels: z.array(z.string().trim().min(1)) }),
  meta: z
    .object({
      text: z.array(z.string()).optional(),
      polarity: z.enum(['positive', 'negative']).optional(),
      class_set: z.string().nullish(),
    })
    .nullish(),
})
const task = z.object({
  data: z.record(z.string(), z.unknown()).default({}),
  annotations: z.array(
    z.object({ was_cancelled: z.boolean().nullish(), result: z.array(z.looseObject({ type: z.string() })) }),
  ),
})

function check<Schema extends z.ZodType>(schema: Schema, value: unknown, place: string): z.output<Schema> {
  const parsed = schema.safeParse(value)
  if (parsed.success) return parsed.data
  const cause = `has no usable ${parsed.error.issues[0].path.join('.') || 'content'}`
  throw badLabel(place, cause, 'Export from Label Studio as JSON, not JSON-MIN.')
}

function readTime(given: string | number, unit: 's' | undefined, place: string): FileTime {
  const written = String(given)
  const read = plainNumber(written, '') === written ? { written, value: Number(given), unit } : readClockTime(written)
  if (!read) throw badLabel(place, `has the time ${quote(written)}`, 'Use numbers or ISO dates in the time column.')
  return read
}

export function readLabelStudio(json: unknown): LabelFile {
  const labels: FileLabel[] = []
  let skipped = 0
  for (const [taskIndex, given] of (Array.isArray(json) ? json : [json]).entries()) {
    const { data, annotations } = check(task, given, `Task ${taskIndex + 1}`)
    const sessionId = typeof data.session_id === 'string' ? data.session_id : ''
    const source = [data.session, ...Object.values(data)].find((value) => typeof value === 'string')
    // Label Studio puts eight hex digits before the name of an uploaded file.
    const fileName = source?.replace(/^.*\/(?:[\da-f]{8}-)?/, '').replace(/\.\w+$/, '')
    const sessionName = (data.session === source ? source : fileName) ?? `Task ${taskIndex + 1}`
    const unit = data.time_unit === 's' ? 's' : undefined
    const results = annotations.filter((each) => !each.was_cancelled).flatMap((each) => each.result)
    for (const [index, result] of results.entries()) {
      const place = `Region ${index + 1} of task ${taskIndex + 1}`
      const { value, meta } = result.type === TYPE ? check(region, result, place) : {}
      if (!value?.timeserieslabels.length) skipped++
      for (const written of value?.timeserieslabels ?? []) {
        const isNegative = meta?.polarity === 'negative' && written.startsWith(NEGATIVE_PREFIX)
        labels.push({
          place,
          name: written.slice(isNegative ? NEGATIVE_PREFIX.length : 0).normalize(),
          polarity: isNegative ? 'negative' : 'positive',
          note: meta?.text?.join('\n') ?? '',
          classSet: meta?.class_set ?? null,
          sessionName,
          sessionId,
          start: readTime(value!.start, unit, place),
          end: readTime(value!.end ?? value!.start, unit, place),
        })
      }
    }
  }
  const notes = skipped > 0 ? [`Skipped ${counted(skipped, 'result')} without a time series label.`] : []
  return { format: 'label-studio', labels, notes }
}

/** One task a session. `meta` tells a negative from a positive whose own name starts with the prefix. */
export function labelStudioTasks(labels: ExportedLabel[]): unknown[] {
  return [...Map.groupBy(labels, (label) => label.sessionId)].map(([sessionId, inSession]) => ({
    data: {
      csv: `${inSession[0].sessionName}.csv`,
      session: inSession[0].sessionName,
      session_id: sessionId,
      time_unit: 's',
    },
    annotations: [
      {
        result: inSession.map(({ id, name, startS, endS, polarity, note, classSet }) => ({
          id,
          type: TYPE,
          from_name: 'label',
          to_name: 'ts',
          value: {
            start: startS,
            end: endS,
            instant: startS === endS,
            timeserieslabels: [polarity === 'negative' ? NEGATIVE_PREFIX + name : name],
          },
          meta: { text: note ? [note] : [], polarity, class_set: classSet },
        })),
      },
    ],
  }))
}
