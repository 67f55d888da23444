import fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Agent } from '../../../../core/memory/acting/agent'
import { applyEdit } from '../../../../core/memory/edits/apply-edit'
import { Memory } from '../../../../core/memory/memory'
import { playTrial } from '../../../../core/memory/study/trial'
import { allHold, alternativeConditions, necessaryConditions } from '../../../../core/memory/transfer/conditions'
import { Foresight } from '../../../../core/memory/transfer/foresight'
import { FileWorld } from '../../../../core/worlds/described/file-world'
import { KITCHEN_TEXT } from '../../../../core/worlds/described/kitchen'
import { parseWorldFile } from '../../../../core/worlds/described/world-file'
import { choicesMade, newMemory, seen, teach, tested, toyWorld, trained } from '../../../support/toy-worlds'

const subsetsOf = (facts) => facts.reduce((all, fact) => all.flatMap((some) => [some, [...some, fact]]), [[]])
const FACTS = ['a', 'b', 'c', 'd', 'e', 'f']
const conjunctions = fc
  .uniqueArray(fc.record({ fact: fc.constantFrom(...FACTS), holds: fc.boolean() }), {
    selector: ({ fact }) => fact,
    minLength: 1,
    maxLength: 3,
  })
  .map((conditions) => conditions.toSorted((one, other) => one.fact.localeCompare(other.fact)))
const examplesOf = (isYes) =>
  subsetsOf(FACTS).map((some) => {
    const facts = new Set(some)
    return { facts, yes: Number(isYes(facts)), no: Number(!isYes(facts)) }
  })

test('finds just the conditions that an effect needs', () => {
  const property = fc.property(conjunctions, (hidden) => {
    const found = necessaryConditions(
      examplesOf((facts) => allHold(hidden, facts)).map((each) => ({ ...each, yes: 9 * each.yes, no: 9 * each.no })),
      () => false,
    )
    expect(found.toSorted((one, other) => one.fact.localeCompare(other.fact))).toEqual(hidden)
  })
  fc.assert(property, { seed: 1, numRuns: 50 })
})

test('takes one failure for bad luck, not for a condition', () => {
  const examples = [
    { facts: new Set(['dry']), yes: 4, no: 1 },
    { facts: new Set(['wet']), yes: 0, no: 1 },
  ]
  expect(necessaryConditions(examples, () => false)).toEqual([])
})

test('tells where an action is offered, also where there are several ways', () => {
  const property = fc.property(fc.array(conjunctions, { minLength: 1, maxLength: 3 }), (hidden) => {
    const examples = examplesOf((facts) => hidden.some((each) => allHold(each, facts)))
    const found = alternativeConditions(examples, () => false)
    for (const { facts, yes } of examples) expect(found.some((each) => allHold(each, facts))).toBe(yes === 1)
  })
  fc.assert(property, { seed: 1, numRuns: 50 })
})

/** Two ways through a door were seen, each with the radio or the lamp on, and never with both. */
function doorMemory(settings) {
  const memory = newMemory({ approximateMatch: false, ...settings })
  const actions = ['wait', 'open(door)', 'leave']
  for (const other of ['lamp', 'radio']) {
    const options = { actions, nextActions: actions, times: 2 }
    teach(memory, `shut ${other}`, 'leave', `shut ${other}`, options)
    teach(memory, `shut ${other}`, 'open(door)', `open ${other}`, options)
    teach(memory, `open ${other}`, 'leave', `out open ${other}`, { actions, satisfied: ['goal'], times: 2 })
  }
  return { memory, scene: seen('shut lamp radio', actions) }
}

test('opens a door in a scene that it never saw', () => {
  const [knowing, tabular] = [doorMemory(), doorMemory({ transfer: false })]
  expect(choicesMade(knowing.memory, knowing.scene)).toEqual(['open(door)'])
  expect(choicesMade(tabular.memory, tabular.scene)).toEqual(['leave', 'open(door)', 'wait'])
})

test('plans no step that is forbidden', () => {
  const { memory, scene } = doorMemory()
  applyEdit(memory, { kind: 'forbid', state: null, action: 'open(door)', forbidden: true }, 1000, () => undefined)
  expect(choicesMade(memory, scene)).not.toContain('open(door)')
})

test('learns from a few of 512 settings of switches how to solve them all', async () => {
  const names = [0, 1, 2, 3, 4, 5, 6, 7, 8]
  const world = toyWorld({
    limit: 30,
    start: (random) => ({ on: names.map(() => random.uniform() < 0.5) }),
    next: ({ on }, action) =>
      action === 'go'
        ? { on, won: on[0] && on[1] }
        : { on: on.map((isOn, name) => isOn !== (action === `flip(s${name})`)) },
    show: ({ on }) => ({
      facts: on.map((isOn, name) => `${isOn ? 'on' : 'off'}(s${name})`),
      actions: ['go', ...names.map((name) => `flip(s${name})`)],
    }),
  })
  const stepsWith = async (transfer) =>
    (await tested(await trained(world, 12, { transfer, approximateMatch: false }), world, 30, 7)).steps
  expect(await stepsWith(true)).toBeLessThan(2.5)
  expect(await stepsWith(false)).toBeGreaterThan(5)
})

test('a frozen memory gives up a guess that keeps failing', async () => {
  const corridor = (isJammed) =>
    toyWorld({
      limit: 40,
      start: () => ({}),
      next: (_, action) => ({ won: action === (isJammed ? 'pull' : 'push') }),
      show: () => ({ facts: ['door', ...(isJammed ? ['rust'] : [])], actions: ['push', 'pull'] }),
    })
  const memory = await trained(corridor(false), 5, { approximateMatch: false })
  expect((await tested(memory, corridor(true))).won).toBe(1)
})

test('a frozen memory plans a recurring situation once, and acts as if it had planned afresh', async () => {
  const world = new FileWorld(parseWorldFile(KITCHEN_TEXT))
  const memory = await trained(world, 3)
  const actionsIn = async (own, trial) => {
    const actions = []
    await playTrial({
      world,
      agent: new Agent(own),
      seed: 1,
      trial,
      test: true,
      learn: ({ action }) => actions.push(action),
    })
    return actions
  }
  const forecast = vi.spyOn(Foresight.prototype, 'forecast')
  onTestFinished(() => forecast.mockRestore())
  const trials = [0, 1, 2]
  for (const trial of trials)
    expect(await actionsIn(memory, trial)).toEqual(await actionsIn(Memory.restore(memory.snapshot()), trial))
  const firstCount = forecast.mock.calls.length
  forecast.mockClear()
  for (const trial of trials) await actionsIn(memory, trial)
  // Only the smallest plans are made again.
  expect(forecast.mock.calls.length).toBeLessThan(firstCount / 100)
})
