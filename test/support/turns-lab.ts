import { bigTurns } from './big-turn'
import { addSession, batchOf, openLab } from './lab'

export const turnLabel = (startS, endS, positive) => ({
  name: 'Big Turn',
  polarity: positive ? 'positive' : 'negative',
  startS,
  endS,
  author: 'generated',
})

/** Sixty turns: one row and one label a second. */
export async function labWithTurns() {
  const turns = bigTurns(60)
  const columns = Object.fromEntries(
    Object.keys(turns[0].readings).map((name) => [name, turns.map(({ readings }) => readings[name])]),
  )
  const lab = await openLab()
  const labels = turns.map(({ positive }, index) => turnLabel(index, index + 0.5, positive))
  const sessionId = await addSession(lab, 'Turns', [batchOf([...turns.keys()], columns)], labels)
  return { lab, sessionId }
}
