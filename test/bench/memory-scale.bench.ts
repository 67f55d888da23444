import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Random } from '../../core/random'
import { startWorkbench } from '../support/workbench'
import { report } from './report'

const RUNS = 3
const MOVES = { north: [0, 1], east: [1, 0], south: [0, -1], west: [-1, 0] }
const TABLE = { search: '', sort: 'number', descending: false, offset: 0, limit: 100 }

/** A memory file of a grid with food in one corner. Each move is tried twice in each cell, and one in ten slips. */
function gridMemory(width, height) {
  const random = new Random(1)
  const actions = Object.keys(MOVES)
  const clamp = (value, size) => Math.min(size - 1, Math.max(0, value))
  const factsAt = (x, y) => [`column(${x})`, `row(${y})`, `floor(${(x + y) % 3})`, 'holding(nothing)']
  const log = []
  for (let cell = 1; cell < width * height; cell++) {
    const [x, y] = [cell % width, Math.floor(cell / width)]
    for (const [step, action] of [...actions, ...actions].entries()) {
      const [dx, dy] = MOVES[random.uniform() < 0.1 ? random.pick(actions) : action]
      const [toX, toY] = [clamp(x + dx, width), clamp(y + dy, height)]
      const done = toX + toY === 0
      const before = { trial: cell - 1, step, facts: factsAt(x, y), actions, needs: { hunger: 1 }, action }
      const after = { nextFacts: factsAt(toX, toY), nextActions: actions, nextNeeds: { hunger: done ? 0 : 1 }, done }
      const experience = {
        ...before,
        ...after,
        satisfied: done ? ['hunger'] : [],
        cost: 0,
        chosenBy: 'person',
        trained: true,
      }
      log.push({ position: log.length, experience })
    }
  }
  const world = { name: 'Grid', text: null }
  return { format: 'oakling-memory', version: 1, name: 'Grid', world, settings: {}, seed: 1, positions: [], log }
}

/** What the editor asks for when it shows a memory. */
function show({ call }, memoryId) {
  return Promise.all([
    call('memories.overview', { memoryId }),
    call('memories.graph', { memoryId, scope: { kind: 'all' } }),
    call('memories.states', { memoryId, ...TABLE }),
  ])
}

async function timeMs(work) {
  const startMs = performance.now()
  await work()
  return performance.now() - startMs
}

async function prepare(folder, width, height) {
  const app = await startWorkbench(folder)
  app.chosen.path = join(folder, 'grid.json')
  writeFileSync(app.chosen.path, JSON.stringify(gridMemory(width, height)))
  const { id } = await app.call('memories.import')
  const [{ stateCount }] = await show(app, id)
  await app.close()
  if (stateCount !== width * height) throw new Error(`The grid gave ${stateCount} states, not ${width * height}`)
  return { folder, memoryId: id, open: [], save: [], redraw: [] }
}

async function measure({ folder, memoryId, open, save, redraw }, run) {
  const app = await startWorkbench(folder)
  await app.call('memories.list')
  let links
  open.push(await timeMs(async () => ([, { links }] = await show(app, memoryId))))
  const { from: state, action } = links[run]
  const edit = { kind: 'forbid', state, action, forbidden: true }
  save.push(await timeMs(() => app.call('memories.edit', { memoryId, edit })))
  redraw.push(save.at(-1) + (await timeMs(() => show(app, memoryId))))
  await app.call('history.undo')
  await app.close()
}

const root = mkdtempSync(join(tmpdir(), 'oakling-'))
try {
  const small = await prepare(join(root, 'small'), 20, 15)
  const large = await prepare(join(root, 'large'), 100, 100)
  for (let run = 0; run < RUNS; run++) for (const memory of [small, large]) await measure(memory, run)
  const median = (timesMs) => timesMs.sort((a, b) => a - b)[Math.floor(RUNS / 2)]
  for (const [figure, what] of [
    ['open', 'first opened after a start: overview, graph and table'],
    ['save', 'an edit applied and saved'],
    ['redraw', 'an edit, and overview, graph and table again'],
  ]) {
    const baseline = { name: '300 states', value: median(small[figure]) }
    report({
      name: `10,000 states, ${what}`,
      unit: 'ms',
      measured: median(large[figure]),
      baseline,
      target: { atMost: 3 },
    })
  }
} finally {
  rmSync(root, { recursive: true, force: true })
}
