import { expect, it } from 'vitest'
import { labelDataset, type Example } from '../../../core/acorn/label-instances'
import type { Channel, ChannelRole } from '../../../core/signals/channel'

const channel = (name: string, role: ChannelRole, unit = ''): Channel => ({ name, role, unit, kind: 'number' })
const CHANNELS = [
  channel('ms', 'clock'),
  channel('sonar', 'sensor', 'cm'),
  channel('motor', 'actuator'),
  channel('x', 'auxiliary'),
]

function example(startS: number, positive: boolean, change: Partial<Example> = {}): Example {
  return { sessionId: 'a', sessionName: 'Run', startS, endS: startS + 1, positive, channels: CHANNELS, ...change }
}
const GOOD = [example(0, true), example(1, false), example(2, true)]
const read = ({ startS }: Example) => [Float64Array.of(NaN, startS), Float64Array.of(Infinity, startS + 4)]
const learn = (examples: Example[]) => () => labelDataset('Turn', examples, read)
const elsewhere = (channels: Channel[]) => example(0, false, { sessionId: 'b', sessionName: 'Other', channels })

it("takes each sensor's first reading and each actuator's mean, and no clock or auxiliary channel", () => {
  const { recipe, columns, classOf } = learn(GOOD)()
  expect(recipe.inputs.map(({ name, summary }) => `${summary} ${name}`)).toEqual(['first sonar', 'mean motor'])
  expect(columns.map((column) => [...column])).toEqual([
    [0, 1, 2],
    [2, 3, 4],
  ])
  expect([...classOf]).toEqual([0, 1, 0])
})

it('leaves out a channel that a labelled session lacks, and says so', () => {
  const { recipe, notes } = learn([...GOOD, elsewhere([channel('sonar', 'sensor')])])()
  expect(recipe.inputs).toEqual([{ name: 'sonar', channel: 'sonar', summary: 'first', unit: 'cm' }])
  expect(notes.join()).toContain('"motor"')
})

it('names what stands in the way of learning', () => {
  expect(learn(GOOD.slice(0, 2))).toThrow('has 1 positive example;')
  expect(learn([GOOD[0], GOOD[2]])).toThrow('no negative example')
  expect(learn([...GOOD, example(2.5, false)])).toThrow('overlap at 2.50 s in "Run"')
  expect(learn([...GOOD, elsewhere([channel('light', 'sensor')])])).toThrow('"Other" lacks "sonar", "motor"')
  expect(learn([...GOOD, elsewhere([channel('sonar', 'sensor', 'mm')])])).toThrow('"sonar" is in mm')
  expect(() => labelDataset('Turn', GOOD, () => [])).toThrow('holds no reading')
})
