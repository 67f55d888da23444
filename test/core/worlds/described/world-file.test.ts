import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { FileWorld } from '../../../../core/worlds/described/file-world'
import { KITCHEN_TEXT } from '../../../../core/worlds/described/kitchen'
import { parseWorldFile } from '../../../../core/worlds/described/world-file'

const DOOR = `name: Door
needs: freedom
objects:
  key: tool
  floor:
starts:
  inside: on(key,floor)
actions:
  - do: take(Tool)
    for: { Tool: tool }
    when: on(Tool,floor), not has(_)
    remove: on(Tool,floor)
    add: has(Tool)
  - do: unlock
    when: has(key)
    outcomes:
      - { chance: 0.5, meets: freedom }
      - { chance: 0.25, remove: has(key) }
`

describe('a world file', () => {
  it('is grounded and searched', () => {
    const { rules, tasks } = parseWorldFile(DOOR)
    expect(rules.map((rule) => rule.action)).toEqual(['take(key)', 'unlock'])
    expect(tasks).toEqual([{ need: 'freedom', start: 'inside', facts: ['on(key,floor)'], optimalSteps: 2 }])
  })

  it('keeps a test-only start out of training', () => {
    const text = DOOR.replace('actions:', '  armed: has(key)\ntest_only: armed\nactions:')
    const world = new FileWorld(parseWorldFile(text))
    const starts = (test) => [0, 1].map((trial) => world.reset({ seed: 1, trial, test }).facts.join())
    expect(starts(false)).toEqual(['on(key,floor)', 'on(key,floor)'])
    expect(starts(true)).toEqual(['on(key,floor)', 'has(key)'])
    expect(() => parseWorldFile(text.replace('only: armed', 'only: armed, inside'))).toThrow('No task is left')
  })

  it.each([
    ['Windows line ends and a byte order mark', `\uFEFF${DOOR.replaceAll('\n', '\r\n')}`],
    ['lists in brackets', DOOR.replace('on(Tool,floor), not has(_)', '[on(Tool,floor), not has(_)]')],
    ['spaces in terms', DOOR.replaceAll(',floor)', ', floor )')],
  ])('means the same with %s', (_, text) => {
    expect(parseWorldFile(text)).toEqual(parseWorldFile(DOOR))
  })

  it.each([
    ['    when: has', '    wehn: has', 'Line 15, column 5: Unknown key "wehn"'],
    ['not has(_)', 'not has(kye)', 'Line 11, column 27: Unknown object or variable "kye"'],
    ['not has(_)', 'not hsa(_)', 'Line 11, column 27: Unknown fact "hsa(_)"'],
    ['Tool: tool', 'Tool: tol', 'Line 10, column 18: Unknown kind "tol"'],
    ['meets: freedom', 'meets: fredom', 'Line 17, column 31: Unknown need "fredom"'],
    ['0.25', '0.75', 'Line 17, column 7: The probabilities add up to 1.25'],
    ['0.25', '25%', 'Line 18, column 19: Expected a number from 0 to 1'],
    ['add: has(Tool)', 'add: has(Tool', 'Line 13, column 10: "has(Tool" is neither a word'],
    ['inside: on(key,floor)', 'inside: on(floor,key)', 'Line 7, column 3: No actions meet freedom from "inside"'],
    ['needs: freedom\n', '', 'Line 1, column 1: "needs" is missing'],
    ['  floor:', '  key:', 'Line 5, column 3: Map keys must be unique'],
    ['  floor:', '\tfloor:', 'Line 5, column 1: Tabs'],
  ])('with %j changed to %j says where and why', (right, wrong, message) => {
    expect(() => parseWorldFile(DOOR.replace(right, wrong))).toThrow(message)
  })

  it('is refused when too long, too deep or with too many groundings', () => {
    expect(() => parseWorldFile(DOOR + '#'.repeat(256_000))).toThrow('over 256000 characters')
    expect(() => parseWorldFile('['.repeat(20_000))).toThrow(/^Line 1/)
    const tools = Array.from({ length: 100 }, (_, index) => `  tool${index}: tool\n`).join('')
    const wide = DOOR.replace('  floor:', `${tools}  floor:`).replace('Tool: tool', 'Tool: tool, B: tool, C: tool')
    expect(() => parseWorldFile(wide)).toThrow('over 200000')
  })

  it('takes a new fruit in two lines', () => {
    const text = KITCHEN_TEXT.replace('objects:', 'objects:\n  pear: fruit, portable').replace(
      'scene:',
      'scene:\n  - in(pear,fridge)',
    )
    const start = new FileWorld(parseWorldFile(text)).reset({ test: false, seed: 0, trial: 6 })
    expect(start).toMatchObject({ optimalSteps: 2, actions: expect.arrayContaining(['pick_up(pear)']) })
  })

  it('either plays or gives a place, whatever is typed over it', () => {
    const typo = fc.tuple(fc.nat(DOOR.length), fc.nat(8), fc.string({ maxLength: 3 }))
    const property = fc.property(typo, ([at, length, typed]) => {
      try {
        const world = new FileWorld(parseWorldFile(DOOR.slice(0, at) + typed + DOOR.slice(at + length)))
        world.act(world.reset({ test: false, seed: 0, trial: 0 }).actions[0])
      } catch (error) {
        expect(error.message).toMatch(/^Line \d+, column \d+: /)
      }
    })
    fc.assert(property, { seed: 1, numRuns: 300 })
  })
})
