import fc from 'fast-check'
import { expect, test } from 'vitest'
import { findPatterns } from '../../../../core/concepts/patterns/find-patterns'
import { GAIT_COUNT, gaitRecording, shareRightByMajority } from '../../../support/gaits'
import { sessionOf } from '../../../support/streams'

function patternsIn({ timesS, columns }, groupCount, breakRows = [], onProgress = undefined) {
  const session = sessionOf('Run', timesS, columns, {}, breakRows)
  return findPatterns(session, session.signals.channels, groupCount, onProgress)
}

test('gaits are told apart by level, spread or rhythm, at any rate and in any unit, beside loud noise', () => {
  const draws = [fc.nat(1000), fc.constantFrom(20, 33, 100), fc.constantFrom(1e-4, 1, -1e5)] as const
  const property = fc.property(...draws, (seed, rateHz, scale) => {
    const { timesS, gaits, columns } = gaitRecording(seed, 240, rateHz)
    const heave = columns.heave.map((value) => scale * (value + 10))
    const { groups, windowS } = patternsIn({ timesS, columns: { ...columns, heave } }, GAIT_COUNT + 2)
    expect(windowS).toBeGreaterThan(2)
    expect(shareRightByMajority(groups, timesS, gaits)).toBeGreaterThan(0.9)
    expect(groups.flatMap(({ stretches }) => stretches).length).toBeLessThan(60)
    expect(groups[0].traits[0]).toContain('heave')
  })
  fc.assert(property, { seed: 1, numRuns: 5 })
})

test('gaits that last only a second or two get shorter windows', () => {
  const { timesS: slowS, gaits, columns } = gaitRecording(1, 800)
  const timesS = slowS.map((timeS) => timeS / 10)
  const { groups, windowS } = patternsIn({ timesS, columns }, GAIT_COUNT + 2)
  expect(windowS).toBeLessThan(1)
  expect(shareRightByMajority(groups, timesS, gaits)).toBeGreaterThan(0.85)
})

test('with holes, dead channels and breaks, no row is in two stretches and no stretch spans a break', () => {
  const breaks = fc.uniqueArray(fc.integer({ min: 1, max: 1499 }), { maxLength: 4 })
  const property = fc.property(fc.nat(1000), fc.integer({ min: 2, max: 40 }), breaks, (seed, groupCount, breakRows) => {
    const { timesS, columns } = gaitRecording(seed, 60)
    const heave = columns.heave.map((value, row) => (row % 7 === 0 ? NaN : row % 400 < 80 ? Infinity : value))
    const recording = {
      timesS,
      columns: { ...columns, heave, flat: timesS.map(() => 0.1), dead: timesS.map(() => NaN) },
    }
    breakRows.sort((one, other) => one - other)
    const { groups } = patternsIn(recording, groupCount, breakRows)
    expect(groups.length).toBeLessThanOrEqual(groupCount)
    const stretches = groups.flatMap((group) => group.stretches).sort((one, other) => one.startS - other.startS)
    stretches.forEach(({ startS, endS }, at) => {
      expect(startS).toBeGreaterThan(stretches[at - 1]?.endS ?? -1)
      expect(breakRows.filter((row) => timesS[row] > startS && timesS[row] <= endS)).toEqual([])
    })
    expect(groups.reduce((sum, { durationS }) => sum + durationS, 0)).toBeGreaterThan(50)
    expect(groups.flatMap(({ traits }) => traits).join()).not.toMatch(/NaN|flat|dead/)
  })
  fc.assert(property, { seed: 1, numRuns: 10 })
})

test('the same rows give the same groups, and progress never goes back', () => {
  const [recording, fractions] = [gaitRecording(1, 200), []]
  expect(patternsIn(recording, 4, [], (fraction) => fractions.push(fraction))).toEqual(patternsIn(recording, 4))
  expect(fractions.length).toBeGreaterThan(2)
  expect(fractions).toEqual(fractions.toSorted((one, other) => one - other))
})

test('a session where nothing changes is one group, and one that is too short is refused', () => {
  const still = (rowCount) => ({ timesS: [...Array(rowCount).keys()], columns: { a: Array(rowCount).fill(0.1) } })
  expect(patternsIn(still(300), 12).groups).toMatchObject([{ stretches: [{ startS: 0, endS: 299 }], traits: [] }])
  for (const rowCount of [1, 2, 10]) expect(() => patternsIn(still(rowCount), 12)).toThrow('too few samples')
})
