import { expect, it } from 'vitest'
import { labelStudioTasks, readLabelStudio } from '../../../core/exchange/label-studio'

it('shows a negative under a name of its own, and reads it back beside a positive of that very name', () => {
  const common = { id: 'a', sessionId: 's', sessionName: 'Run', startS: 0, endS: 1, note: '', classSet: null }
  const labels = [
    { name: 'stuck', polarity: 'negative' },
    { name: 'not stuck', polarity: 'positive' },
    { name: 'stuck', polarity: 'positive' },
  ]
  const tasks = labelStudioTasks(labels.map((label) => ({ ...common, ...label })))
  expect(tasks[0].annotations[0].result.flatMap(({ value }) => value.timeserieslabels)).toEqual([
    'not stuck',
    'not stuck',
    'stuck',
  ])
  expect(readLabelStudio(tasks).labels).toMatchObject(labels)
})
