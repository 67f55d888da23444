import { z } from 'zod'
import { OaklingError } from '../../errors'
import { counted, listed } from '../../wording'
import { type Dataset, type InstancePlace, scoredRows } from '../dataset'

/** `auto` is by session where that can work, and otherwise by time. */
export const holdOutSchema = z.union([
  z.object({ by: z.enum(['auto', 'session', 'time']) }),
  z.object({ by: z.literal('attribute'), attribute: z.string() }),
])
export type HoldOut = z.infer<typeof holdOutSchema>

export type PlacedDataset = Dataset & { places: InstancePlace[] }
export type SessionFacts = ReadonlyMap<string, { name: string; attributes: [string, string][] }>

/** Instances that are held out together. */
export interface Fold {
  name: string
  rows: number[]
}

export interface Folding {
  /** Completes "Held out by". */
  scheme: string
  folds: Fold[]
}

const MAX_FOLDS = 10
const TIME_BLOCKS = 5

export function groupRows<Key>(rows: Iterable<number>, keyOf: (row: number) => Key): Map<Key, number[]> {
  const groups = new Map<Key, number[]>()
  for (const row of rows) {
    const key = keyOf(row)
    if (!groups.has(key)) groups.set(key, [])
    groups.get(key)!.push(row)
  }
  return groups
}

export function rowsByLabel({ places }: PlacedDataset, rows: Iterable<number>): number[][] {
  return [...groupRows(rows, (row) => places[row].labelId).values()]
}

export function attributeOf(sessions: SessionFacts, sessionId: string, attribute: string): string | undefined {
  return sessions.get(sessionId)?.attributes.find(([name]) => name === attribute)?.[1]
}

const refusal = (message: string, remedy: string): OaklingError => new OaklingError('cannot-hold-out', message, remedy)

/** The parts that hold a label to score. */
export function testable<Part>(dataset: Dataset, parts: Part[], rowsOf: (part: Part) => number[]): Part[] {
  const found = parts.filter((part) => scoredRows(dataset, rowsOf(part)).length > 0)
  if (found.length > 0) return found
  const message = `A concept proposed all the labels of "${dataset.name}" that would be tested, and such labels are not scored.`
  throw refusal(message, 'Mark some examples yourself.')
}

/** A session's labels in order of time. Labels that overlap share samples, so they make one stretch. */
function stretches(dataset: PlacedDataset, rows: number[]): number[][] {
  const { places } = dataset
  const labels = rowsByLabel(dataset, rows).map((own) => ({
    own,
    startS: own.reduce((least, row) => Math.min(least, places[row].startS), Infinity),
    endS: own.reduce((most, row) => Math.max(most, places[row].endS), -Infinity),
    isMoments: places[own[0]].startS === places[own[0]].endS,
  }))
  const joined: number[][][] = []
  let reachedS = -Infinity
  for (const { own, startS, endS, isMoments } of labels.sort((one, other) => one.startS - other.startS)) {
    if (startS < reachedS || (isMoments && startS === reachedS)) joined.at(-1)!.push(own)
    else joined.push([own])
    reachedS = Math.max(reachedS, endS)
  }
  return joined.map((each) => each.flat())
}

function byTime(dataset: PlacedDataset, rows: number[]): Folding {
  const blocks = Array.from({ length: TIME_BLOCKS }, (): number[][] => [])
  let shift = 0
  for (const own of groupRows(rows, (row) => dataset.places[row].sessionId).values()) {
    const parts = stretches(dataset, own)
    const count = Math.min(TIME_BLOCKS, parts.length)
    // Sessions with fewer labels than blocks take turns.
    parts.forEach((part, index) =>
      blocks[(shift + Math.floor((index * count) / parts.length)) % TIME_BLOCKS].push(part),
    )
    shift += count
  }
  const folds = blocks.filter((parts) => parts.length > 0)
  return {
    scheme: 'blocks of time',
    folds: folds.map((parts, index) => ({ name: `Block ${index + 1}`, rows: parts.flat() })),
  }
}

function byAttribute({ places }: PlacedDataset, rows: number[], sessions: SessionFacts, attribute: string): Folding {
  const valueOf = (row: number): string | undefined => attributeOf(sessions, places[row].sessionId, attribute)
  const groups = groupRows(rows, valueOf)
  const lacking = [...new Set(groups.get(undefined)?.map((row) => places[row].sessionId))]
  if (lacking.length > 0) {
    const names = listed(lacking.map((id) => sessions.get(id)!.name))
    const remedy = 'Give every labelled session that attribute in Sessions, or hold out by session.'
    throw refusal(`No "${attribute}" is set for ${names}.`, remedy)
  }
  return { scheme: attribute, folds: [...groups].map(([value, own]) => ({ name: value!, rows: own })) }
}

/** For classes that were recorded one after another: each fold takes the next few labels of every class. */
function byTimeInEachClass(dataset: PlacedDataset, rows: number[]): Folding {
  const sessions = [...groupRows(rows, (row) => dataset.places[row].sessionId).values()]
  const labels = sessions.flatMap((own) => stretches(dataset, own))
  const placed = [...Map.groupBy(labels, ([row]) => dataset.classOf[row]).values()].flatMap((own) =>
    own.map((labelRows, rank) => ({ labelRows, block: Math.floor((rank * TIME_BLOCKS) / own.length) })),
  )
  const blocks = [...Map.groupBy(placed, ({ block }) => block)].sort(([one], [other]) => one - other)
  return {
    scheme: 'blocks of time within each class',
    folds: blocks.map(([, own], at) => ({ name: `Block ${at + 1}`, rows: own.flatMap(({ labelRows }) => labelRows) })),
  }
}

/** Why a folding would leave nothing, or one class alone, to learn from. */
function whyUnusable({ classOf, classNames, name }: Dataset, { folds }: Folding, unit: string): string | undefined {
  if (folds.length < 2) return `All the examples of "${name}" are in one ${unit}, so none can be held out.`
  const classesIn = folds.map(({ rows }) => new Set(rows.map((row) => classOf[row])))
  for (const [index, className] of classNames.entries()) {
    const homes = folds.filter((_, fold) => classesIn[fold].has(index))
    if (homes.length === 1) {
      return `All the ${className} examples of "${name}" are in one ${unit}, "${homes[0].name}", so holding it out leaves none to learn from.`
    }
  }
  return undefined
}

/** Deals many groups out over a few folds, each class in turn, so that no fold takes the whole of one. */
function merged({ classOf }: Dataset, { scheme, folds }: Folding): Folding {
  if (folds.length <= MAX_FOLDS) return { scheme, folds }
  const firstShare = ({ rows }: Fold): number => rows.filter((row) => classOf[row] === 0).length / rows.length
  const ordered = [...folds].sort((one, other) => firstShare(one) - firstShare(other))
  const hands = Array.from({ length: MAX_FOLDS }, (_, hand) => ordered.filter((_, at) => at % MAX_FOLDS === hand))
  return {
    scheme,
    folds: hands.map((hand) => ({
      name: hand.length === 1 ? hand[0].name : `${hand[0].name} and ${counted(hand.length - 1, 'other')}`,
      rows: hand.flatMap(({ rows }) => rows),
    })),
  }
}

/** Parts `rows` so that no label is split, and every class is still there to learn from when any one part is held out. */
export function makeFolds(
  dataset: PlacedDataset,
  sessions: SessionFacts,
  holdOut: HoldOut,
  rows: number[] = [...dataset.places.keys()],
): Folding {
  const checked = (folding: Folding, unit: string, remedy: string): Folding => {
    const reason = whyUnusable(dataset, folding, unit)
    if (reason) throw refusal(reason, remedy)
    return merged(dataset, folding)
  }
  if (holdOut.by === 'attribute') {
    const folding = byAttribute(dataset, rows, sessions, holdOut.attribute)
    return checked(
      folding,
      holdOut.attribute,
      'Label a session with another value, or choose something else under "Hold out by".',
    )
  }
  const groups = [...groupRows(rows, (row) => dataset.places[row].sessionId)]
  const bySession = {
    scheme: 'session',
    folds: groups.map(([id, own]) => ({ name: sessions.get(id)!.name, rows: own })),
  }
  if (holdOut.by === 'session' || (holdOut.by === 'auto' && !whyUnusable(dataset, bySession, 'session'))) {
    return checked(bySession, 'session', 'Label another session, or hold out by blocks of time.')
  }
  const inTime = byTime(dataset, rows)
  if (holdOut.by === 'auto' && whyUnusable(dataset, inTime, 'block of time')) {
    const inClasses = byTimeInEachClass(dataset, rows)
    if (!whyUnusable(dataset, inClasses, 'block of time')) return inClasses
  }
  return checked(inTime, 'block of time', 'Mark more examples, at other times or in another session.')
}
