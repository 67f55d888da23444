import { execFileSync } from 'node:child_process'
import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { App, PROJECT_DIR } from '../e2e/support/app'
import { openWorkspace } from '../e2e/support/gestures'
import { report } from './report'

const [NAMES, LABELS_PER_NAME, DURATION_S, MEASURED_MS] = [4, 2750, 1000, 3000]

/** Frames per second, with a turn of the wheel over the traces in each frame if `pans`. */
function frameRate(page, pans) {
  return page.getByTestId('plot-area').evaluate(
    async (surface, { pans, forMs }) => {
      const { x, y, width } = surface.getBoundingClientRect()
      const at = { clientX: x + width / 2, clientY: y + 60, bubbles: true, cancelable: true }
      const startMs = performance.now()
      let frames = 0
      for (; performance.now() - startMs < forMs; frames++) {
        if (pans) surface.dispatchEvent(new WheelEvent('wheel', { ...at, deltaX: frames % 8 < 4 ? 4 : -4 }))
        await new Promise(requestAnimationFrame)
      }
      return (1000 * frames) / (performance.now() - startMs)
    },
    { pans, forMs: MEASURED_MS },
  )
}

const app = new App()
try {
  const [labPath, tablePath] = ['labels.oakling', 'wave.csv'].map((name) => join(app.dir, name))
  writeFileSync(
    tablePath,
    ['front', ...Array.from({ length: DURATION_S * 20 }, (_, row) => Math.sin(row / 500).toFixed(3))].join('\n'),
  )
  execFileSync(process.execPath, [join(PROJECT_DIR, 'bin/oakling.js'), 'import', labPath, tablePath, '--rate', '20'])
  const page = await app.start({ args: [labPath] })
  const [{ id: sessionId }] = await app.call('sessions.list')
  await openWorkspace(page, 'Sessions')
  // Zoomed in by a twentieth, so that the view can pan and still holds over 10,000 labels.
  await page.getByTestId('traces').hover()
  await page.mouse.wheel(0, -25)
  const idle = await frameRate(page, false)
  const bare = await frameRate(page, true)
  const stepS = DURATION_S / LABELS_PER_NAME
  const spans = Array.from({ length: LABELS_PER_NAME }, (_, at) => ({ startS: at * stepS, endS: (at + 0.5) * stepS }))
  for (let lane = 1; lane <= NAMES; lane++) {
    await app.call('labels.addMatches', {
      sessionId,
      condition: 'generated',
      name: `Name ${lane}`,
      polarity: 'positive',
      spans,
    })
  }
  const lane = page.getByRole('group', { name: new RegExp(`^Name ${NAMES}: `) })
  await lane.evaluate((canvas) => {
    const pen = canvas.getContext('2d')
    const reset = pen.reset.bind(pen)
    canvas.paints = 0
    pen.reset = () => (canvas.paints++, reset())
  })
  const measured = await frameRate(page, true)
  const paintRate = (1000 * (await lane.evaluate((canvas) => canvas.paints))) / MEASURED_MS
  if (paintRate < measured / 2) throw new Error(`The view did not pan: a lane was painted ${paintRate} times a second.`)
  console.log(`Panning without labels: ${bare.toFixed(1)} frames/s`)
  report({
    name: 'Panning with 10,000 labels in view',
    unit: 'frames/s',
    measured,
    baseline: { name: 'idle', value: idle },
    target: { atLeast: 0.5 },
  })
} finally {
  await app.quit()
  rmSync(app.dir, { recursive: true, force: true })
}
