import { afterEach, beforeEach, expect, it, vi } from 'vitest'
import { Replay } from '../../../main/sessions/replay'

beforeEach(() => vi.useFakeTimers())
afterEach(() => vi.useRealTimers())

it('plays at its speed, holds when paused, stops at the end and starts over', () => {
  const replay = new Replay(() => undefined)
  replay.load({ id: 'a', durationS: 10 })
  replay.play()
  vi.advanceTimersByTime(1000)
  replay.setSpeed(4)
  vi.advanceTimersByTime(500)
  replay.pause()
  vi.advanceTimersByTime(9000)
  expect(replay.state()).toMatchObject({ cursorS: 3, playing: false })
  replay.seek(9)
  replay.play()
  vi.advanceTimersByTime(1000)
  expect(replay.state()).toMatchObject({ cursorS: 10, playing: false })
  replay.play()
  expect(replay.state()).toMatchObject({ cursorS: 0, playing: true })
})
