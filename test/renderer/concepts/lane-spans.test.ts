import { expect, test } from 'vitest'
import { LaneBuffer } from '../../../main/concepts/lanes/lane-buffer'
import { laneSpans, sensorRows } from '../../../renderer/concepts/lanes/lane-spans'

const VIEW = { conceptId: 'any', sessionId: null, fromS: 0, toS: 10, widthPx: 100 }

test('a lane draws nothing before its first row, nor for a sensor that it does not have yet', () => {
  const buffer = new LaneBuffer()
  expect(laneSpans(buffer.traces(VIEW))).toEqual([])
  expect(sensorRows(buffer.traces(VIEW), 0)).toBeUndefined()

  buffer.append({ timesS: Float64Array.of(1), columns: [Float64Array.of(1), Float64Array.of(42)] })
  expect([...sensorRows(buffer.traces(VIEW), 0).envelope.first]).toEqual([42])
  expect(sensorRows(buffer.traces(VIEW), 1)).toBeUndefined()
})
