import type { Concept } from '../../../core/concepts/concept'
import type { InstancePlace } from '../../../core/concepts/dataset'
import { asTyped, canRead } from '../../../core/concepts/instances/typed-measures'
import type { Formula } from '../../../core/signals/formula'
import { useLab } from '../../ui/lab-store'
import { useNavigation } from '../../ui/navigation'
import { inform } from '../../ui/notices'
import { useSensors } from '../sensors/store'

interface TypedMeasures {
  /** One of the concept's measures, as it would be typed. */
  typedForm(measure: Formula): Formula | null
  /** Shows it under the traces of the open session, or else of one that the concept was learned from. */
  plot(name: string, formula: Formula): void
}

export function useTypedMeasures(learned: { concept: Concept; places: InstancePlace[] }): TypedMeasures {
  const [lab, navigation, sensors] = [useLab(), useNavigation(), useSensors()]
  const sessionOf = (id: string | null): (typeof lab.sessions)[number] | undefined =>
    lab.sessions.find((each) => each.id === id)
  return {
    typedForm: (measure) => asTyped(measure, learned.concept.recipe, (id) => sessionOf(id)?.name),
    plot(name, formula): void {
      const ids = new Set([navigation.sessionId, ...learned.places.map(({ sessionId }) => sessionId)])
      const session = [...[...ids].map(sessionOf), ...lab.sessions].find(
        (each) => each && canRead(formula, each.channels),
      )
      if (!session) return inform('No session has the channels of this feature.')
      sensors.plot({ name, formula })
      navigation.openSession(session.id)
      inform('The feature is plotted', 'Remove it under Derived sensors, in the Session tab.')
    },
  }
}
