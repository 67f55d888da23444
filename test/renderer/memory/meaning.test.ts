import { expect, test } from 'vitest'
import { explain } from '../../../core/memory/inspection/explain'
import { stateView } from '../../../core/memory/inspection/state-view'
import { reasonsFor, verdictOn } from '../../../renderer/memory/meaning'
import { tellingFacts } from '../../../renderer/memory/wording'
import { LoggedMemory } from '../../support/logged-memory'
import { newMemory, teach } from '../../support/toy-worlds'

test('a way that is expected from other states leads with its steps, and is not called unknown', () => {
  const memory = newMemory()
  teach(memory, 'shut red', 'open', 'ajar red', { nextActions: ['enter'] })
  teach(memory, 'ajar red', 'enter', 'inside red', { satisfied: ['goal'] })
  const { from } = teach(memory, 'shut blue', 'open', 'ajar blue', { nextActions: ['enter'] })
  const explanation = explain(memory, from, { goal: 1 })
  expect(reasonsFor(explanation, true)).toEqual([
    'It predicts about 2 steps to meet goal, from what these actions did in other states: open, then enter.',
  ])
  expect(verdictOn(explanation.candidates[0], explanation)).toBe('about 2 steps, predicted from other states')
})

test('says what a card counts, where that is more steps than the plan has', () => {
  const memory = newMemory()
  teach(memory, 'shut red', 'open', 'ajar red', { nextActions: ['enter'] })
  teach(memory, 'ajar red', 'enter', 'inside red', { satisfied: ['goal'] })
  const { from } = teach(memory, 'shut blue', 'open', 'ajar blue', { nextActions: ['enter', 'paint'] })
  teach(memory, 'ajar blue', 'paint', 'ajar red', { actions: ['enter', 'paint'], nextActions: ['enter'] })
  const reasonsIn = (id) => {
    const card = stateView(memory, memory.graph.states.get(id))
    return reasonsFor(explain(memory, id, { goal: 1 }), true, card)
  }
  expect(reasonsIn(from)).toEqual([
    'It predicts about 2 steps to meet goal, from what these actions did in other states: open, then enter.',
    'The card of S4 shows 3 steps, because a card counts only the links in the graph, and this plan also uses predictions.',
  ])
  const explanation = explain(memory, from, { goal: 1 })
  expect(verdictOn(explanation.candidates[0], explanation)).toBe('about 2 steps, predicted from other states')
  expect(reasonsIn([...memory.graph.states.keys()][0])).toEqual(['2 steps to meet goal, and it works every time.'])
})

test('a merged state that shows no fact does not claim that none holds', () => {
  const logged = new LoggedMemory()
  for (const facts of [[], ['low']]) logged.edit({ kind: 'add-state', facts, meets: [] })
  logged.edit({ kind: 'merge-states', states: [...logged.memory.graph.states.keys()] })
  const states = [...logged.memory.graph.states.values()].map((state) => stateView(logged.memory, state))
  expect([...tellingFacts({ states, links: [] }).values()]).toEqual([['2 merged situations']])
})
