import { rmSync } from 'node:fs'
import { Random } from '../../core/random'
import { App } from '../e2e/support/app'
import { NO_PTY, openPty } from '../support/pty'
import { report } from './report'

const CHANNELS = 8
const RATE_HZ = 1000
/** As long as the live view, so that it is full while frames are counted. */
const FILL_S = 20
const COUNT_MS = 4000

/** Frames a second, and how often a second the traces got new rows. */
const countFrames = (page) =>
  page.evaluate(async (durationMs) => {
    const startMs = performance.now()
    const pictures = new Set()
    let frames = 0
    for (; performance.now() - startMs < durationMs; frames++) {
      await new Promise(requestAnimationFrame)
      pictures.add(document.querySelector('[data-painted]')?.getAttribute('data-painted'))
    }
    const elapsedS = (performance.now() - startMs) / 1000
    return { framesHz: frames / elapsedS, picturesHz: (pictures.size - 1) / elapsedS }
  }, COUNT_MS)

/** Prints noisy waves at the rate, catching up after a late timer. Returns how to stop. */
function startBoard(pty) {
  const random = new Random(1)
  const startMs = performance.now()
  let row = 0
  const field = (_, channel) => `c${channel}:${(Math.sin(row / (200 + 90 * channel)) + random.uniform()).toFixed(3)}`
  const timer = setInterval(() => {
    let text = ''
    for (; row < ((performance.now() - startMs) / 1000) * RATE_HZ; row++) {
      text += `${Array.from({ length: CHANNELS }, field).join(' ')}\n`
    }
    void pty.write(text)
  }, 5)
  return () => clearInterval(timer)
}

async function measure() {
  const app = new App()
  const pty = await openPty()
  let stopBoard
  try {
    const page = await app.start()
    await page.getByRole('button', { name: 'Try the simulator' }).waitFor()
    const idle = await countFrames(page)
    await app.call('robot.connect', { kind: 'serial', path: pty.path, baud: 921_600 })
    await app.call('robot.startRecording')
    stopBoard = startBoard(pty)
    await page.waitForTimeout(FILL_S * 1000)
    const live = await countFrames(page)
    const { counts } = await app.call('robot.status')
    if (counts.rows < FILL_S * RATE_HZ) throw new Error(`Only ${counts.rows} rows arrived`)
    if (live.picturesHz < 1) throw new Error('The traces stood still while frames were counted')
    report({
      name: `Frame rate with ${CHANNELS} channels at ${RATE_HZ} Hz (${live.picturesHz.toFixed(1)} new pictures/s)`,
      unit: 'frames/s',
      measured: live.framesHz,
      baseline: { name: 'idle', value: idle.framesHz },
      target: { atLeast: 0.5 },
    })
  } finally {
    stopBoard?.()
    await app.call('robot.disconnect').finally(() => pty.close())
    await app.quit()
    rmSync(app.dir, { recursive: true, force: true })
  }
}

if (NO_PTY) console.log(`Live frame rate skipped: ${NO_PTY}`)
else await measure()
