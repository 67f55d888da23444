import { agentSettings } from '../../core/memory/settings'
import { encodeJson } from '../codecs'
import { statement, type Database } from '../connection'
import { insertRow } from '../edits'
import { readBlock } from '../memory-log'
import type { Losses } from './copy-rows'

/** A memory's log can only be replayed from its start, so each ends at its first hole. Says what each one lacks. */
export function repairMemories(db: Database, losses: Losses): string[] {
  const report: string[] = []
  const ownerless = `SELECT memory_id AS id FROM memory_steps
    WHERE memory_id NOT IN (SELECT id FROM memories) GROUP BY memory_id`
  for (const [index, { id }] of statement<{ id: string }>(db, ownerless).all().entries()) {
    const name = `Rescued memory ${index + 1}`
    const settings = JSON.stringify(agentSettings.parse({}))
    insertRow(db, 'memories', { id, name, world_name: 'unknown', settings, seed: 1, next_position: endOfLog(db, id) })
    report.push(`The memory "${name}" has kept its experiences, but lost its name, world and settings.`)
  }
  const firstHoles = new Map<string, number>()
  for (const row of ['memory_steps', 'memory_edits'].flatMap((table) => losses.get(table)?.rows ?? [])) {
    const [id, position] = [row.memory_id as string, Number(row.first_position ?? row.position)]
    firstHoles.set(id, Math.min(position, firstHoles.get(id) ?? Infinity))
  }
  const sql = 'SELECT id, name, next_position AS nextPosition FROM memories'
  for (const { id, name, nextPosition } of statement<{ id: string; name: string; nextPosition: number }>(
    db,
    sql,
  ).all()) {
    const mayLackItsEnd = losses.get('memory_steps')?.isComplete === false
    const end = Math.min(firstHoles.get(id) ?? Infinity, mayLackItsEnd ? endOfLog(db, id) : nextPosition)
    if (end >= nextPosition) continue
    cutLog(db, id, end)
    const newName = `${name} (damaged)`
    statement(db, 'UPDATE memories SET name = ?, next_position = ? WHERE id = ?').run(newName, end, id)
    report.push(`The memory "${newName}" keeps the first ${end} of its ${nextPosition} experiences and edits.`)
  }
  return report
}

/** One past the last position that has an experience or an edit. */
function endOfLog(db: Database, memoryId: string): number {
  const lastEdit = 'SELECT max(position) FROM memory_edits WHERE memory_id = ?'
  const lastStep = readBlock(db, memoryId, Number.MAX_SAFE_INTEGER).at(-1)?.position
  return Math.max(statement<number | null>(db, lastEdit).pluck().get(memoryId) ?? -1, lastStep ?? -1) + 1
}

function cutLog(db: Database, memoryId: string, end: number): void {
  const steps = readBlock(db, memoryId, end).filter(({ position }) => position < end)
  const from = { memory_steps: 'first_position >=', memory_edits: 'position >=', memory_trials: 'end_position >' }
  for (const [table, isLater] of Object.entries(from)) {
    statement(db, `DELETE FROM ${table} WHERE memory_id = ? AND ${isLater} ?`).run(memoryId, end)
  }
  if (steps.length === 0) return
  const sql = 'INSERT OR REPLACE INTO memory_steps VALUES (?, ?, ?, ?)'
  statement(db, sql).run(memoryId, steps[0].position, steps.length, encodeJson(steps))
}
