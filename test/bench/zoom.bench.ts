import { readFileSync, rmSync } from 'node:fs'
import { loadavg } from 'node:os'
import { join } from 'node:path'
import { Random } from '../../core/random'
import { median } from '../../core/statistics'
import { App, PROJECT_DIR } from '../e2e/support/app'
import { openWorkspace } from '../e2e/support/gestures'
import { noisySensors } from './noisy-sensors'
import { report } from './report'
import { SESSION_ROWS, zoomLab } from './zoom-lab'

const RUNS = 3
const ZOOM_STEP = 4
const LEAST_ROWS = 400
const ZOOM_PER_WHEEL_PX = 0.002

/** Zooms in on a random place, panning half a screen at each depth, and then out to the whole session. */
function tour(rowCount, seed) {
  const random = new Random(seed)
  const steps = []
  let factor = 1
  for (; rowCount / factor / ZOOM_STEP > LEAST_ROWS; factor *= ZOOM_STEP) {
    steps.push({ zoom: 1 / ZOOM_STEP, at: 0.25 + 0.5 * random.uniform(), pan: 0 }, { zoom: 1, at: 0.5, pan: 0.5 })
  }
  return [...steps, { zoom: 2 * factor, at: 0.5, pan: 0 }]
}

/** In the page: milliseconds from a click on `target`, or a turn of the wheel, to the end of the frame with new rows. */
async function timeInput(target, wheel) {
  const painted = () => document.querySelector('[data-painted]')?.getAttribute('data-painted')
  const before = painted()
  const { left, top, width } = target.getBoundingClientRect()
  const isNew = () => painted() && painted() !== before
  const startMs = performance.now()
  if (wheel) {
    const place = { clientX: left + wheel.at * width, clientY: top + 40, bubbles: true, cancelable: true }
    target.dispatchEvent(new WheelEvent('wheel', { ...place, deltaX: wheel.pan * width, deltaY: wheel.deltaY }))
  } else target.click()
  await new Promise((resolve, reject) => {
    const observer = new MutationObserver(() => isNew() && resolve(observer.disconnect()))
    observer.observe(document.body, { subtree: true, attributeFilter: ['data-painted'] })
    setTimeout(() => reject(new Error('No new rows were painted')), 10_000)
  })
  // The attribute changes within the frame that paints, so the next task comes after that frame.
  await new Promise((resolve) => setTimeout(resolve))
  return performance.now() - startMs
}

/**
 * In the page: a chart per channel that holds every sample, and reduces them with the decimation plugin. At its default
 * threshold the plugin stops once few points are in view, and Chart.js then takes seconds over all the rest.
 */
function showPlainCharts({ rowCount, repeated, width, height }) {
  document.querySelector('#app').style.display = 'none'
  const charts = repeated.map((values) => {
    const canvas = document.body.appendChild(Object.assign(document.createElement('canvas'), { width, height }))
    const data = Array.from({ length: rowCount }, (_, row) => ({ x: row / 1000, y: values[row % values.length] }))
    const plugins = { legend: false, decimation: { enabled: true, algorithm: 'min-max', threshold: 1 } }
    const options = { responsive: false, animation: false, parsing: false, normalized: true, plugins }
    const datasets = [{ data, pointRadius: 0, borderWidth: 1, borderColor: 'teal' }]
    return new window.Chart(canvas, {
      type: 'line',
      data: { datasets },
      options: { ...options, scales: { x: { type: 'linear' } } },
    })
  })
  let [min, span] = [0, rowCount / 1000]
  window.timeStep = async ({ zoom, at, pan }) => {
    const startMs = performance.now()
    min = Math.max(0, min + span * (at * (1 - zoom) + pan))
    span = Math.min(rowCount / 1000, span * zoom)
    for (const chart of charts) {
      Object.assign(chart.options.scales.x, { min, max: min + span })
      chart.update('none')
    }
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))
    return performance.now() - startMs
  }
}

const app = new App()
const memoryMb = () =>
  app.electron.evaluate(({ app }) =>
    app.getAppMetrics().reduce((sum, { memory }) => sum + memory.workingSetSize / 1000, 0),
  )
const open = (name) => app.page.locator('.list-item', { hasText: name }).evaluate(timeInput)

async function timeTour(name, seed, timeStep) {
  const timesMs = []
  for (const step of tour(SESSION_ROWS[name], seed)) {
    await app.page.waitForTimeout(30)
    timesMs.push(await timeStep(step))
  }
  return timesMs
}

const turnWheel = (step) =>
  app.page.getByTestId('plot-area').evaluate(timeInput, { ...step, deltaY: Math.log(step.zoom) / ZOOM_PER_WHEEL_PX })

const opens = { Large: [], Small: [], Medium: [] }
const tours = { Large: [], Small: [], Medium: [], plain: [] }
const growthsMb = []
try {
  const args = [await zoomLab()]
  for (let run = 0; run < RUNS; run++) {
    // A new start leaves nothing decoded from the run before.
    const page = await app.restart({ args })
    await openWorkspace(page, 'Sessions')
    await page.locator('[data-painted]').waitFor()
    await page.waitForTimeout(500)
    const beforeMb = await memoryMb()
    // Otherwise whichever session came first would pay for compiling the code.
    await timeTour('Warmup', run, turnWheel)
    for (const name of Object.keys(opens)) {
      opens[name].push(await open(name))
      await page.waitForTimeout(200)
      tours[name].push(await timeTour(name, run, turnWheel))
      if (name === 'Large') growthsMb.push((await memoryMb()) - beforeMb)
    }
    await open('Warmup')
  }
  const { width, height } = await app.page.getByTestId('plot-area').boundingBox()
  const repeated = noisySensors()(10_000).map((values) => [...values])
  await app.page.evaluate(readFileSync(join(PROJECT_DIR, 'node_modules/chart.js/dist/chart.umd.js'), 'utf8'))
  await app.page.evaluate(showPlainCharts, {
    rowCount: SESSION_ROWS.Medium,
    repeated,
    width,
    height: height / repeated.length,
  })
  for (let run = 0; run < RUNS; run++) {
    tours.plain.push(await timeTour('Medium', run, (step) => app.page.evaluate((each) => window.timeStep(each), step)))
  }
} finally {
  await app.quit()
  rmSync(app.dir, { recursive: true, force: true })
}

const stepsMs = (name) => tours[name][0].map((_, step) => median(tours[name].map((timesMs) => timesMs[step])))
const slowestMs = (name) => Math.max(...stepsMs(name))
const reportMs = (name, measured, baselineName, value, atMost) =>
  report({ name, unit: 'ms', measured, baseline: { name: baselineName, value }, target: { atMost } })
for (const name of Object.keys(tours))
  console.log(`${name}, ms for each step: ${stepsMs(name).map(Math.round).join(' ')}`)
reportMs('Slowest zoom or pan, 100 million samples', slowestMs('Large'), '1 million', slowestMs('Small'), 2)
reportMs(
  'Slowest zoom or pan, 10 million samples',
  slowestMs('Medium'),
  'Chart.js decimation',
  slowestMs('plain'),
  0.25,
)
reportMs('Opening 100 million samples', median(opens.Large), '1 million', median(opens.Small), 2)
report({
  name: 'Growth of all processes with 100 million samples',
  unit: 'MB',
  measured: Math.max(...growthsMb),
  baseline: { name: 'allowed', value: 200 },
  target: { atMost: 1 },
})
console.log(`Load average: ${loadavg()[0].toFixed(1)}`)
