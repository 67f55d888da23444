import fc from 'fast-check'
import { expect, test } from 'vitest'
import { behaviourFromJson, behaviourToJson } from '../../../core/behaviours/behaviour'
import { applyBehaviourEdit } from '../../../core/behaviours/edit'
import { behaviourEdit } from '../../../core/behaviours/edit-request'
import { BehaviourRunner } from '../../../core/behaviours/runner'
import { entryText, lawText } from '../../../core/behaviours/wording'
import { WALL_FOLLOWER } from '../../support/behaviours'

const START = {
  ...WALL_FOLLOWER,
  starts: [[100, 40]],
  spareInputs: [{ name: 'left eye', unit: 'lx', low: 0, high: 900, holdS: 0.5, starts: [7] }],
}
const edited = (...edits) => edits.reduce((behaviour, edit) => applyBehaviourEdit(behaviour, edit).behaviour, START)
const typed = (sensor, value, is = 'at most') => ({ sensor, is, value })
const answer = (behaviour, ...row) => new BehaviourRunner(behaviour).step(0, row)

test('a typed threshold changes when the state is taken, and the change is put in words', () => {
  const edit = { kind: 'condition', state: 2, at: 0, condition: typed('sonar_front', 70) }
  const { behaviour, change } = applyBehaviourEdit(START, edit)
  expect([answer(START, 60, 40).state, answer(behaviour, 60, 40).state]).toEqual([3, 2])
  expect(change).toBe('Turn left: sonar_front ≤ 50 cm → sonar_front ≤ 70 cm')
  expect(applyBehaviourEdit(behaviour, edit).change).toBeNull()
})

test('speed and steering are typed as the card words them', () => {
  const behaviour = edited(
    { kind: 'base', state: 3, control: 0, value: 18 },
    { kind: 'gain', state: 3, at: 0, control: 1, value: 0.5 },
    { kind: 'term', state: 3, at: 0, part: 'centre', value: 30 },
  )
  expect(lawText(behaviour.states[3], behaviour)).toBe('go at 18 cm/s, steering right by 0.5 × (sonar_right − 30 cm)')
  expect(answer(behaviour, 200, 40).values).toEqual([23, 13])
  const slower = { kind: 'base', state: 3, control: 0, value: 9 }
  expect(applyBehaviourEdit(behaviour, slower).change).toBe('Steer: Speed 18 → 9 cm/s')
})

test('a state still follows the same one when states are added, moved and removed', () => {
  const behaviour = edited(
    { kind: 'add-state', state: 0, name: 'Wait', condition: typed('sonar_right', 6) },
    { kind: 'move-state', state: 2, to: 3 },
    { kind: 'remove-state', state: 2 },
  )
  expect(behaviour.states.map((state) => `${state.name} ${entryText(state, behaviour)}`)).toEqual([
    'Wait if sonar_right ≤ 6 cm',
    'Swerve after Back off',
    'Back off if sonar_front ≤ 10 cm',
    'Steer otherwise',
  ])
  expect(answer(behaviour, 200, 5).values).toEqual([0, 0])
})

test('it needs exactly the sensors that its states read', () => {
  const behaviour = edited(
    { kind: 'remove-term', state: 3, at: 0 },
    { kind: 'condition', state: 2, at: 1, condition: typed('"left eye"', 300, 'above') },
  )
  expect(behaviour.inputs.map(({ name }) => name)).toEqual(['sonar_front', 'left eye'])
  expect(behaviour.starts).toEqual([[100, 7]])
  expect(behaviour.spareInputs).toMatchObject([{ name: 'sonar_right', starts: [40] }])
})

test.each([
  [
    { kind: 'base', state: 3, control: 0, value: 40 },
    'motor_left to 40 cm/s, but the demonstrations only range from −15 to 27 cm/s',
  ],
  [{ kind: 'base', state: 3, control: 1, value: -6 }, 'motor_right to 28 cm/s'],
  [{ kind: 'condition', state: 2, at: 0, condition: typed('sonar_frnot', 1) }, 'There is no channel "sonar_frnot"'],
  [{ kind: 'condition', state: 2, at: 0, condition: null }, '"Turn left" would always be used'],
  [{ kind: 'condition', state: 3, at: 0, condition: typed('sonar_front', 1) }, 'The last state'],
  [{ kind: 'move-state', state: 3, to: 0 }, 'The last state'],
  [{ kind: 'remove-state', state: 1 }, '"Swerve" can only follow "Back off"'],
  [{ kind: 'after', state: 1, after: 1 }, 'cannot follow itself'],
  [{ kind: 'term', state: 3, at: 0, part: 'low', value: 61 }, 'The upper limit, 60, would be below'],
  [{ kind: 'name', state: 9, name: 'x' }, 'no longer there'],
])('%j is refused', (edit, cause) => expect(() => edited(edit)).toThrow(cause))

test('after any edits it is a valid file, and keeps to the speeds that it was shown', () => {
  const place = fc.nat(4)
  const value = fc.oneof(fc.integer({ min: -30, max: 90 }), fc.constantFrom(1e12, -1e12, 0.001))
  const sensor = fc.constantFrom('sonar_front', '"left eye"', 'sonar_front / (sonar_right - 5)')
  const anyEdit = fc.record({
    kind: fc.constantFrom(...behaviourEdit.options.map(({ shape }) => shape.kind.value)),
    ...{ state: place, to: place, after: fc.option(place), at: fc.nat(1), control: fc.nat(1), value, sensor },
    name: fc.constant('New'),
    lastsS: fc.option(value),
    part: fc.constantFrom('centre', 'low', 'high'),
    condition: fc.option(fc.record({ sensor, is: fc.constantFrom('at most', 'above'), value })),
  })
  const property = fc.property(fc.array(anyEdit, { minLength: 15, maxLength: 30 }), fc.nat(400), (edits, reading) => {
    let behaviour = START
    for (const edit of edits.flatMap((each) => behaviourEdit.safeParse(each).data ?? [])) {
      try {
        behaviour = applyBehaviourEdit(behaviour, edit).behaviour
      } catch (error) {
        expect(error.code).toBe('bad-edit')
      }
    }
    const { values, state } = answer(behaviourFromJson(behaviourToJson(behaviour), 'it'), reading, reading, reading)
    expect(behaviour.states[state]).toBeDefined()
    expect(values.every((speed) => speed >= -15 && speed <= 27)).toBe(true)
  })
  fc.assert(property, { seed: 1, numRuns: 150 })
})
