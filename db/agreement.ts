import { OaklingError } from '../core/errors'
import { measureAgreement, type Agreement } from '../core/labels/agreement/agreement'
import { codedSessions, type AgreementQuery, type CodedSession } from '../core/labels/agreement/coded-sessions'
import { findUnsettled, labelsOf, type Disagreement } from '../core/labels/agreement/disagreements'
import { CONSENSUS } from '../core/labels/coders'
import type { Label } from '../core/labels/label'
import { refuseUnknownCoder } from './coders'
import { addCoding, getCodings } from './codings'
import type { Database } from './connection'
import { edit, type Changes } from './edits'
import { toRow } from './label-writes'
import { listLabelsOfLab } from './labels'
import { listSessions } from './sessions'
import { openSignals } from './signals'

function sessionsFor(db: Database, query: AgreementQuery): CodedSession[] {
  for (const coder of query.coders ?? []) refuseUnknownCoder(db, coder)
  const sessions = listSessions(db)
    .toReversed()
    .map(({ id, name, firstRowS, durationS }) => ({ id, name, startS: firstRowS, endS: durationS }))
  return codedSessions({ sessions, labels: listLabelsOfLab(db), codings: getCodings(db) }, query)
}

/** The consensus can be compared with a coder, but is no party to a disagreement. */
function sessionsToSettle(db: Database, query: AgreementQuery): CodedSession[] {
  return sessionsFor(db, { ...query, coders: query.coders?.filter((coder) => coder !== CONSENSUS) })
}

export function getAgreement(db: Database, query: AgreementQuery): Agreement {
  return measureAgreement(sessionsFor(db, query), query)
}

/** The disagreements, oldest session first, and how many agreed events the consensus still lacks. */
export function getQueue(db: Database, query: AgreementQuery): { disagreements: Disagreement[]; agreedCount: number } {
  const { disagreements, agreed } = findUnsettled(sessionsToSettle(db, query), query.toleranceS)
  return { disagreements, agreedCount: agreed.length }
}

/** An event that all agree on, with the mean of their starts and of their ends. */
function meanOf(event: Label[]): Label {
  const mean = (end: 'startS' | 'endS'): number =>
    event.every((label) => label[end] === event[0][end])
      ? event[0][end]
      : Number((event.reduce((sum, label) => sum + label[end], 0) / event.length).toFixed(6))
  const note = [...new Set(event.map((label) => label.note))].filter(Boolean).join('\n')
  return { ...event[0], startS: mean('startS'), endS: mean('endS'), note }
}

function addToConsensus(db: Database, changes: Changes, labels: Label[]): void {
  for (const [sessionId, inSession] of Map.groupBy(labels, (label) => label.sessionId)) {
    const signals = openSignals(db, sessionId)
    for (const label of inSession) changes.insert('labels', toRow(signals, sessionId, { ...label, author: CONSENSUS }))
  }
}

/**
 * As one edit, copies into the consensus every event on which all agree and, for the disagreement of just `labelIds`,
 * the labels of `coder`, or none where that is null. The coders' own labels stay as they are.
 */
export function settle(
  db: Database,
  { query, decision }: { query: AgreementQuery; decision?: { labelIds: string[]; coder: string | null } },
): void {
  const sessions = sessionsToSettle(db, query)
  const { settledIds } = getCodings(db)
  const { agreed, disagreements } = findUnsettled(sessions, query.toleranceS)
  const settled = new Set(sessions.flatMap((session) => session.settled))
  const isSettled = (label: Label): boolean => settled.has(label)
  const keyOf = (ids: string[]): string => ids.toSorted().join()
  const key = decision && keyOf(decision.labelIds)
  const decided = disagreements.find((each) => keyOf(labelsOf(each).map(({ id }) => id)) === key)
  const chosen = decided?.versions.find(({ coder }) => coder === decision?.coder)
  if (decision && (!decided || (decision.coder !== null && !chosen))) {
    throw new OaklingError(
      'disagreement-changed',
      'That disagreement has changed, or has been resolved already.',
      'Look at it again.',
    )
  }
  const originals = decided ? labelsOf(decided) : []
  edit(db, decision ? 'Resolve a disagreement' : 'Add agreed events to the consensus', (changes) => {
    // Where a later label has opened a settled stretch again, the new decision replaces the old.
    if (decided && originals.some(isSettled)) {
      for (const { id, startS, endS } of sessions.find((each) => each.id === decided.sessionId)!.consensus) {
        const middleS = (startS + endS) / 2
        if (middleS >= decided.startS && middleS <= decided.endS) changes.remove('labels', id)
      }
    }
    const fresh = agreed.filter((event) => !event.some(isSettled)).map(meanOf)
    addToConsensus(db, changes, [...fresh, ...(chosen?.labels ?? [])])
    // What a consensus from a file has settled is noted too, since from here on only the notes say so.
    for (const { id, sessionId } of new Set([...settled, ...agreed.flat(), ...originals])) {
      if (settledIds.has(id)) continue
      addCoding(changes, { kind: 'settled', session_id: sessionId, coder: CONSENSUS, label_id: id })
    }
  })
}
