import { Document, isScalar, visit } from 'yaml'
import { readYaml } from '../../yaml-file'
import { type Device, device } from './device'
import { faultOfDevice } from './device-faults'

export const MAX_DEVICE_FILE_BYTES = 1_000_000

/** Reads and checks a description. `source` names the file in messages. */
export function deviceFromYaml(text: string, source: string): Device {
  return readYaml(text, source, {
    noun: 'description',
    errorCode: 'bad-device',
    remedy: 'The manual’s page on devices lists every key.',
    schema: device,
    faultOf: faultOfDevice,
  })
}

/** With a line for each field, and without what is empty or off. */
export function deviceToYaml(described: Device): string {
  const isWritten = (key: unknown, value: unknown): boolean =>
    !(Array.isArray(value) && value.length === 0) && (value !== false || key === 'clockwise')
  const document = new Document(
    described,
    (key: unknown, value: unknown) => (isWritten(key, value) ? value : undefined),
    {
      aliasDuplicateObjects: false,
    },
  )
  visit(document, {
    Map(key, map) {
      map.flow = typeof key === 'number' && map.items.every(({ value }) => isScalar(value))
    },
  })
  return document.toString({ lineWidth: 0 })
}
