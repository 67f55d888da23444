import { expect, it } from 'vitest'
import { chooseForLabels } from '../../../../core/concepts/choosing/choose-instances'
import { withSteadiness } from '../../../../core/concepts/choosing/steadiness'
import { finished, tryFormulas } from '../../../../core/concepts/choosing/trial'
import { instancesForUpdate } from '../../../../core/concepts/choosing/update-instances'
import { classRuns } from '../../../../core/concepts/detection/events'
import { describeHeldOut } from '../../../../core/concepts/held-out-wording'
import { measureDataset } from '../../../../core/concepts/instances/label-instances'
import { liveDelayS } from '../../../../core/concepts/lanes/runner'
import { learnConcept, updateConcept } from '../../../../core/concepts/learn'
import { DEFAULT_CHOICES } from '../../../../core/concepts/recipe'
import { DEFAULT_SETTINGS } from '../../../../core/concepts/settings'
import { Random } from '../../../../core/random'
import { exampleIn, sessionOf } from '../../../support/streams'
import { caseOf, gaitRecording } from '../export/gaits'

const GAITS = Array.from({ length: 18 }, (_, bout) => ['walk', 'trot', 'limp'][bout % 3])
const { session } = gaitRecording(1, GAITS, 25)
const examples = GAITS.map((className, bout) => exampleIn(session, 3 * bout, 3 * bout + 2.97, false, { className }))
const choices = { ...DEFAULT_CHOICES, channels: ['ax', 'ay', 'az'], kind: 'measures' }
const task = { name: 'gait', examples, choices, settings: DEFAULT_SETTINGS, typed: [] }

it('a window that is mostly the past answers soon, and its stored events still lie on the motion', () => {
  const plan = { windowS: 2.4, lagS: 0.6, isWhole: false }
  const dataset = { ...measureDataset('gait', examples, choices.channels, plan), termCount: 12 }
  const concept = { ...withSteadiness(learnConcept(dataset, DEFAULT_SETTINGS), dataset.recipe, examples), steadyS: 0.3 }
  const fresh = gaitRecording(2, ['walk', 'trot', 'limp', 'walk'], 25)
  const runs = classRuns(concept, fresh.session)
  expect(runs.map(({ classIndex }) => concept.classes[classIndex].name)).toEqual(['walk', 'trot', 'limp', 'walk'])
  runs.forEach(({ startS }, bout) => expect(Math.abs(startS - 3 * bout)).toBeLessThan(0.3))
  expect(liveDelayS(concept)).toBeLessThan(1)
  expect(caseOf(concept, fresh).answers[25 * 6 + 33]).toBe('limp')
})

it('sums are weighed again after a small edit, and chosen again after a large one', () => {
  const { dataset, heldOut } = chooseForLabels({ ...task, choices: { ...choices, windowS: 1 } }, () => {})
  const concept = { ...learnConcept(dataset, DEFAULT_SETTINGS), heldOut }
  const shapeIds = concept.recipe.inputs.map(({ origin }) => origin?.labelId)
  const dropped = examples.find(({ labelId }) => !shapeIds.includes(labelId))
  const fewer = instancesForUpdate(concept, { ...task, examples: examples.filter((each) => each !== dropped) })
  const updated = updateConcept(concept, fewer, DEFAULT_SETTINGS)
  const termsOf = ({ usual }) => new Set(usual.map(({ formula }) => JSON.stringify(formula)))
  expect(termsOf(updated)).toEqual(termsOf(concept))
  expect(updated.sensors).not.toEqual(concept.sensors)

  const swapped = examples.map((each, bout) => (bout < 4 ? { ...each, className: GAITS[bout + 1] } : each))
  expect(
    updateConcept(concept, instancesForUpdate(concept, { ...task, examples: swapped }), DEFAULT_SETTINGS),
  ).toBeNull()
  expect(instancesForUpdate(concept, { ...task, examples: examples.slice(0, 12) })).toBeNull()
})

it('a trial that gave up goes on only while it might beat its rival, and then scores as a whole one does', () => {
  const random = new Random(1)
  const classOf = Int32Array.from({ length: 200 }, (_, row) => row % 2)
  const dataset = {
    name: 'kind',
    recipe: { from: 'rows', inputs: [{ name: 'x', channel: 'x', summary: 'value', unit: '', role: 'sensor' }] },
    columns: [Float64Array.from(classOf, (own) => own + random.normal())],
    classNames: ['a', 'b'],
    classOf,
    otherwise: null,
    notes: [],
  }
  const splits = [0, 1, 2, 3, 4].map((fold) => ({
    testRows: [...classOf.keys()].filter((row) => row % 5 === fold),
    trainingRows: [...classOf.keys()].filter((row) => row % 5 !== fold),
  }))
  const tried = (wantedScore) => tryFormulas(dataset, splits, DEFAULT_SETTINGS, () => {}, wantedScore)
  expect(finished(tried(0.95), 200, 0.9).resume).toBeDefined()
  expect(finished(tried(0.95), 200, 0.5)).toEqual(tried(0))
})

it('accepted proposals are trained on, and do not count in the held-out accuracy', () => {
  // Positives read 1 and negatives 0, but for the first two labels, which no rule gets right.
  const timesS = Array.from({ length: 40 }, (_, row) => row)
  const run = sessionOf('run', timesS, { x: timesS.map((row) => (row < 2 ? row % 2 : 1 - (row % 2))) })
  const labels = (ownCount) =>
    timesS.map((row) => exampleIn(run, row, row, row % 2 === 0, { wasProposed: row >= ownCount }))
  const taskWith = (ownCount) => ({
    ...task,
    examples: labels(ownCount),
    choices: { ...DEFAULT_CHOICES, kind: 'moments' },
  })
  expect(chooseForLabels(taskWith(40), () => {}).heldOut).toMatchObject({ count: 40, rightShare: 0.95 })

  const { dataset, heldOut } = chooseForLabels(taskWith(8), () => {})
  expect(dataset.classOf).toHaveLength(40)
  expect(heldOut).toMatchObject({ count: 8, proposedCount: 32, rightShare: 0.75, guessShare: 0.5 })
  const concept = { ...learnConcept(dataset, DEFAULT_SETTINGS), heldOut }
  expect(describeHeldOut(concept)[0]).toContain(
    '32 labels that a concept proposed were used for training, but not scored.',
  )
  expect(instancesForUpdate(concept, taskWith(8))).not.toBeNull()
  expect(chooseForLabels(taskWith(0), () => {}).heldOut).toBeUndefined()
})
