import { z } from 'zod'
import { formulaSchema } from '../signals/formula'
import { name, nothing, returning } from './contract'

const typedSensor = z.object({ name, formula: formulaSchema })

/** An abstract sensor that a person typed. Its formula reads channels. */
export type TypedSensor = z.output<typeof typedSensor>

export const sensorCalls = {
  'sensors.list': returning<TypedSensor[]>()(nothing),
  /** Adds a sensor, or changes the one of that name. */
  'sensors.save': returning<void>()(typedSensor),
  'sensors.delete': returning<void>()(z.object({ name })),
}
