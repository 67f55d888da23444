import { openForReading } from '../../db/connection'
import { listEvents } from '../../db/events'
import { listLabels } from '../../db/labels'
import { openSignals } from '../../db/signals'

/** All that a session holds, without ids, and with words in place of their codes. */
export function storedSession(lab, sessionId) {
  const db = openForReading(lab.path)
  try {
    const signals = openSignals(db, sessionId)
    const all = (series) => [...series.slice(0, signals.time.rowCount)]
    return {
      channels: signals.channels,
      timesS: all(signals.time),
      columns: signals.channels.map(({ name }) => {
        const words = signals.words(name)
        return all(signals.series(name)).map((value) => words[value] ?? value)
      }),
      labels: listLabels(db, { sessionId }).map((label) => ({ ...label, id: '', sessionId: '' })),
      events: listEvents(db, { sessionId, which: 'all', limit: 5000 }),
    }
  } finally {
    db.close()
  }
}
