import fc from 'fast-check'
import { expect, test } from 'vitest'
import { driveLine, endsByItself, faultOfTemplates, readDriveLine } from '../../../../core/wire/lines/drive-templates'
import { driveTemplates } from '../../../../core/wire/settings'

const of = (drive, rest = {}) => driveTemplates.parse({ drive, stop: 'x', ...rest })

test('a drive line reads back as the motion that it was written from', () => {
  const forms = fc.constantFrom('m {left} {right} {ms}', '{"r":{right},"l":{left},"t":{s}}', '$M({left}|{right})*{s}')
  const speed = fc.integer({ min: -200, max: 200 })
  fc.assert(
    fc.property(forms, speed, speed, fc.constantFrom(2.5, -10), (form, leftCmPerS, rightCmPerS, scale) => {
      const templates = of(form, { scale, decimals: 1, ending: 'CRLF' })
      expect(endsByItself(templates)).toBe(true)
      expect(readDriveLine(templates, driveLine(templates, { leftCmPerS, rightCmPerS }, 0.2))).toEqual({
        leftCmPerS: expect.closeTo(leftCmPerS),
        rightCmPerS: expect.closeTo(rightCmPerS),
        durationS: 0.2,
      })
    }),
    { seed: 1 },
  )
})

test('no line says -0, or a duration of 0', () => {
  expect(driveLine(of('{left} {right} {ms}'), { leftCmPerS: -0.1, rightCmPerS: 3.6 }, 0)).toBe('0 4 1\n')
})

test('templates that could not drive or stop are named as such', () => {
  expect(faultOfTemplates(of('m {left} {right}'))).toBeUndefined()
  expect(faultOfTemplates(of('m {left}'))).toMatch('needs both')
  expect(faultOfTemplates(of('m {left} {right} {time}'))).toMatch('{time}')
  expect(faultOfTemplates(of('m {left} {right}', { stop: 'm {left} 0' }))).toMatch('stop command')
})
