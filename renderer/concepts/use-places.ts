import type { Moment } from '../ui/navigation'
import { formatTime } from '../ui/format'
import { useLab } from '../ui/lab-store'
import { useNavigation } from '../ui/navigation'
import { inform } from '../ui/notices'

export type Place = Moment & { sessionId: string }

/** Names and opens the moments that a concept was learned from. An old version's session may since have been deleted. */
export function usePlaces(): { describe: (place: Place) => string; open: (place: Place) => void } {
  const lab = useLab()
  const navigation = useNavigation()
  const sessionName = ({ sessionId }: Place): string | undefined =>
    lab.sessions.find(({ id }) => id === sessionId)?.name

  function describe(place: Place): string {
    const times = [...new Set([place.startS, place.endS].map((timeS) => formatTime(timeS)))]
    return `${sessionName(place) ?? 'A deleted session'}, ${times.join(' to ')}`
  }

  function open(place: Place): void {
    if (sessionName(place) === undefined) inform('That example is in a session that was deleted.')
    else navigation.openSession(place.sessionId, { startS: place.startS, endS: place.endS })
  }

  return { describe, open }
}
