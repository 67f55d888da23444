import type { sensorCalls } from '../../core/api/sensors'
import type { ApiContext, Handlers } from './context'

export function sensorHandlers(context: ApiContext): Handlers<typeof sensorCalls> {
  return {
    'sensors.list': () => context.lab.read('sensors.list'),
    'sensors.save': (sensor) => context.lab.write('sensors.save', sensor),
    'sensors.delete': (sensor) => context.lab.write('sensors.delete', sensor),
  }
}
