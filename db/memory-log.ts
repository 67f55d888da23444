import { createHash, randomUUID } from 'node:crypto'
import { OaklingError } from '../core/errors'
import type { MemoryEdit } from '../core/memory/graph/edit'
import type { Experience, Match } from '../core/memory/graph/experience'
import type { TrialRecord } from '../core/memory/study/trial'
import { decodeJson, encodeJson } from './codecs'
import { statement, type Database } from './connection'
import { edit, insertRow } from './edits'
import type { MemoryRef } from './memories'

export interface LoggedStep {
  position: number
  experience: Experience
  /** Null where memory was frozen and had no such states. */
  match: Match | null
}

export interface LoggedEdit {
  position: number
  edit: MemoryEdit
}

export interface LoggedTrial extends TrialRecord {
  /** One past the position of its last step. */
  endPosition: number
}

/** Large enough to compress well, and small enough to rewrite for one more step. */
export const STEPS_PER_BLOCK = 256

export function getNextPosition(db: Database, memoryId: string): number {
  return statement<number>(db, 'SELECT next_position FROM memories WHERE id = ?').pluck().get(memoryId)!
}

function changedMeanwhile(): OaklingError {
  return new OaklingError('memory-busy', 'Something else has changed this memory meanwhile.', 'Try again.')
}

function claimPositions(db: Database, memoryId: string, first: number, last: number): void {
  if (first < getNextPosition(db, memoryId)) throw changedMeanwhile()
  statement(db, 'UPDATE memories SET next_position = ? WHERE id = ?').run(last + 1, memoryId)
}

interface Block {
  first: number
  stepCount: number
  data: Uint8Array
}

function blockAtOrBefore(db: Database, memoryId: string, position: number): Block | undefined {
  const sql = `SELECT first_position AS first, step_count AS stepCount, data FROM memory_steps
    WHERE memory_id = ? AND first_position <= ? ORDER BY first_position DESC LIMIT 1`
  return statement<Block>(db, sql).get(memoryId, position)
}

/** Stores steps together with the records of their trials, so that a kill cannot part them. */
export function appendSteps(db: Database, input: MemoryRef & { steps: LoggedStep[]; trials: LoggedTrial[] }): void {
  const { memoryId, steps, trials } = input
  claimPositions(db, memoryId, steps[0].position, steps.at(-1)!.position)
  const last = blockAtOrBefore(db, memoryId, steps[0].position)
  const all = last && last.stepCount < STEPS_PER_BLOCK ? [...decodeJson<LoggedStep[]>(last.data), ...steps] : steps
  for (let start = 0; start < all.length; start += STEPS_PER_BLOCK) {
    const block = all.slice(start, start + STEPS_PER_BLOCK)
    const sql = 'INSERT OR REPLACE INTO memory_steps VALUES (?, ?, ?, ?)'
    statement(db, sql).run(memoryId, block[0].position, block.length, encodeJson(block))
  }
  const record = statement(db, 'INSERT OR REPLACE INTO memory_trials VALUES (?, ?, ?, ?, ?, ?, ?, ?)')
  for (const { trial, endPosition, steps, satisfied, optimalSteps, cost, stateCount } of trials) {
    record.run(memoryId, trial, endPosition, steps, Number(satisfied), optimalSteps, cost, stateCount)
  }
}

/** Names the edits before `position`. */
export function editsKey(edits: LoggedEdit[], position: number): string {
  const positions = edits.map((edit) => edit.position).filter((other) => other < position)
  return createHash('sha256').update(positions.join()).digest('base64')
}

export interface NewEdit extends MemoryRef, LoggedEdit {
  /** Makes it a step of the lab's undo history. An imported edit has none. */
  title: string | null
  /** Names the edits that it was made on top of, since an Undo may have overtaken it. */
  key: string
}

export function appendEdit(db: Database, input: NewEdit): void {
  const { memoryId, position, title, key } = input
  if (title !== null && key !== editsKey(listEdits(db, memoryId), position)) throw changedMeanwhile()
  claimPositions(db, memoryId, position, position)
  const row = { id: randomUUID(), memory_id: memoryId, position, edit: JSON.stringify(input.edit) }
  if (title === null) insertRow(db, 'memory_edits', row)
  else edit(db, title, (changes) => changes.insert('memory_edits', row))
}

/** The stored block that would hold the step at `position`. */
export function readBlock(db: Database, memoryId: string, position: number): LoggedStep[] {
  const block = blockAtOrBefore(db, memoryId, position)
  return block ? decodeJson(block.data) : []
}

/** The edits that are in force, in order. */
export function listEdits(db: Database, memoryId: string): LoggedEdit[] {
  const sql = 'SELECT position, edit FROM memory_edits WHERE memory_id = ? AND NOT deleted ORDER BY position'
  const rows = statement<{ position: number; edit: string }>(db, sql).all(memoryId)
  return rows.map(({ position, edit }) => ({ position, edit: JSON.parse(edit) as MemoryEdit }))
}

/** The stored steps and the given edits, from position `from` up to but without `to`, in order. */
export function* readLog(
  db: Database,
  memoryId: string,
  edits: LoggedEdit[],
  from: number,
  to: number,
): Generator<LoggedStep | LoggedEdit> {
  if (from >= to) return
  const isWanted = ({ position }: { position: number }): boolean => position >= from && position < to
  const waiting = edits.filter(isWanted).reverse()
  const sql =
    'SELECT first_position FROM memory_steps WHERE memory_id = ? AND first_position > ? AND first_position < ?'
  const starts = statement<number>(db, `${sql} ORDER BY 1`).pluck().all(memoryId, from, to)
  for (const start of [from, ...starts]) {
    for (const step of readBlock(db, memoryId, start).filter(isWanted)) {
      while (waiting.length > 0 && waiting.at(-1)!.position < step.position) yield waiting.pop()!
      yield step
    }
  }
  yield* waiting.reverse()
}

type TrialRow = Omit<LoggedTrial, 'satisfied'> & { satisfied: number }

const SELECT_TRIALS = `SELECT trial, end_position AS endPosition, steps, satisfied, optimal_steps AS optimalSteps, cost,
  state_count AS stateCount FROM memory_trials WHERE memory_id = ? ORDER BY trial`

function toTrial(row: TrialRow): LoggedTrial {
  return { ...row, satisfied: row.satisfied === 1 }
}

export function listTrials(db: Database, { memoryId }: MemoryRef): LoggedTrial[] {
  return statement<TrialRow>(db, SELECT_TRIALS).all(memoryId).map(toTrial)
}

export function getLastTrial(db: Database, memoryId: string): LoggedTrial | null {
  const row = statement<TrialRow>(db, `${SELECT_TRIALS} DESC LIMIT 1`).get(memoryId)
  return row ? toTrial(row) : null
}

/** Where the log stood once `trialCount` trials had ended. */
/** With no trials, it is where training begins, so that what was written by hand until then counts. */
export function positionAfterTrials(db: Database, memoryId: string, trialCount: number): number {
  const sql = 'SELECT end_position FROM memory_trials WHERE memory_id = ? AND trial < ? ORDER BY trial DESC LIMIT 1'
  const after = statement<number>(db, sql).pluck().get(memoryId, trialCount)
  if (after !== undefined) return after
  const end = getNextPosition(db, memoryId)
  for (const entry of readLog(db, memoryId, [], 0, end))
    if ('experience' in entry && entry.experience.trained) return entry.position
  return end
}
