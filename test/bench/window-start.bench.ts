import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, renameSync, statSync, writeFileSync } from 'node:fs'
import { loadavg } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { median } from '../../core/statistics'
import { withLab } from '../../main/lab/lab'
import { PROJECT_DIR } from '../e2e/support/app'
import { noisySensors, SENSOR_NAMES } from './noisy-sensors'
import { report } from './report'

const RUNS = 3
const SESSION_ROWS = 250_000
const DIR = join(PROJECT_DIR, 'out', 'window-start')

/** Sessions of noise, up to 1 GB. It is kept until out/ is deleted, and a build cut short is resumed. */
async function largeLab() {
  const path = join(DIR, 'large.oakling')
  if (existsSync(path)) return path
  mkdirSync(DIR, { recursive: true })
  const unfinished = join(DIR, 'unfinished.oakling')
  const channels = SENSOR_NAMES.map((name) => ({ name, kind: 'number', unit: '', role: 'sensor' }))
  const timesS = new Float64Array(SESSION_ROWS).map((_, row) => row / 999.7)
  // Thirds have no short decimals, so that few rows fill the file.
  const columns = noisySensors()(SESSION_ROWS).map((column) => Float64Array.from(column, (value) => value + 1 / 3))
  const source = { kind: 'file', detail: 'generated' }
  await withLab(unfinished, 'write', async (lab) => {
    for (let count = 1; statSync(unfinished).size < 1e9; count++) {
      const sessionId = await lab.write('sessions.begin', {
        name: `Noise ${count}`,
        source,
        startedAt: null,
        status: 'importing',
      })
      await lab.write('samples.append', { sessionId, batches: [{ channels, timesS, columns, words: [], events: [] }] })
      await lab.write('sessions.finish', { sessionId, labels: [] })
    }
  })
  renameSync(unfinished, path)
  return path
}

/** Writes an app that runs `body`, and prints the time once its window is shown and has painted `selector`. */
function probe(name, selector, body) {
  const painted = `new Promise((done) => {
    const look = () => (document.querySelector('${selector}') ? setTimeout(done) : requestAnimationFrame(look))
    requestAnimationFrame(look)
  })`
  const path = join(DIR, `${name}.mjs`)
  writeFileSync(
    path,
    `import { app, BrowserWindow } from 'electron'
    import { once } from 'node:events'
    app.once('browser-window-created', async (_event, window) => {
      const contents = window.webContents
      await Promise.all([once(window, 'show'), once(contents, 'dom-ready').then(() => contents.mainFrame.executeJavaScript(${JSON.stringify(painted)}))])
      console.log('usable at', Date.now())
      app.quit()
    })
    ${body}`,
  )
  return path
}

function startMs(args) {
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined, OAKLING_DATA_DIR: join(DIR, 'data') }
  const switches = [
    ...(process.env.OAKLING_XVFB ? ['--disable-gpu'] : []),
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ]
  const spawnedMs = Date.now()
  const output = execFileSync(process.env.ELECTRON_EXEC_PATH, [...args, ...switches], {
    env,
    timeout: 60_000,
    stdio: 'pipe',
  })
  return Number(/usable at (\d+)/.exec(String(output))[1]) - spawnedMs
}

const largePath = await largeLab()
const empty = probe(
  'empty',
  'body',
  `app.setPath('userData', ${JSON.stringify(join(DIR, 'empty-data'))})
  app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND')
  app.whenReady().then(() => {
    const window = new BrowserWindow({ width: 1440, height: 900, show: false, webPreferences: { spellcheck: false } })
    window.once('ready-to-show', () => window.show())
    window.loadURL('data:text/html,<p>Empty</p>')
  })`,
)
// A workspace has buttons only once the lab is open and has answered.
const oakling = probe(
  'oakling',
  'main button',
  `await import('${pathToFileURL(join(PROJECT_DIR, 'out/main/index.js'))}')`,
)
const starts = [[empty], [oakling, join(DIR, 'small.oakling')], [oakling, largePath]]

// Interleaved, so that a change in load meets all alike. The first round fills the caches.
const rounds = Array.from({ length: RUNS + 1 }, () => starts.map(startMs)).slice(1)
const [emptyMs, smallMs, largeMs] = starts.map((_, index) => median(rounds.map((round) => round[index])))
const common = { unit: 'ms', baseline: { name: 'an empty Electron window', value: emptyMs }, target: { atMost: 2 } }
report({ name: 'A usable window, new lab', measured: smallMs, ...common })
report({ name: `A usable window, ${(statSync(largePath).size / 1e9).toFixed(2)} GB lab`, measured: largeMs, ...common })
console.log(`Load average: ${loadavg()[0].toFixed(1)}`)
