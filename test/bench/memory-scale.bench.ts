import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Random } from '../../core/random'
import { median } from '../../core/statistics'
import { App } from '../e2e/support/app'
import { openWorkspace } from '../e2e/support/gestures'
import { report } from './report'

const RUNS = 3
const MOVES = { north: [0, 1], east: [1, 0], south: [0, -1], west: [-1, 0] }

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

async function timeMs(work) {
  const startMs = performance.now()
  await work()
  return performance.now() - startMs
}

/** Resolves in the frame after the page holds `selector`. */
const painted = (page, selector) =>
  page.evaluate(async (wanted) => {
    while (!document.querySelector(wanted)) await new Promise(requestAnimationFrame)
    await new Promise(requestAnimationFrame)
  }, selector)

/** From the click on Memory until the graph is drawn, and from forbidding a link until the graph shows that. */
async function measure(width, height) {
  const app = new App()
  const times = { open: [], edit: [] }
  try {
    await app.start()
    const path = join(app.dir, 'grid.json')
    writeFileSync(path, JSON.stringify(gridMemory(width, height)))
    await app.answerDialogs(path)
    const { id: memoryId } = await app.call('memories.import')
    const { stateCount } = await app.call('memories.overview', { memoryId })
    if (stateCount !== width * height) throw new Error(`The grid gave ${stateCount} states, not ${width * height}`)
    for (let run = 0; run < RUNS; run++) {
      await openWorkspace(app.page, 'Record')
      const page = await app.restart()
      await page.waitForTimeout(500)
      times.open.push(await timeMs(() => Promise.all([openWorkspace(page, 'Memory'), painted(page, 'button.link')])))
      await page.waitForTimeout(500)
      const { links } = await app.call('memories.graph', { memoryId, scope: { kind: 'all' } })
      const edit = { kind: 'forbid', state: links[0].from, action: links[0].action, forbidden: true }
      times.edit.push(
        await timeMs(() =>
          Promise.all([app.call('memories.edit', { memoryId, edit }), painted(page, 'button.link.forbidden')]),
        ),
      )
      await app.call('history.undo')
    }
  } finally {
    await app.quit()
    rmSync(app.dir, { recursive: true, force: true })
  }
  return times
}

const [small, large] = [await measure(20, 15), await measure(100, 100)]
for (const [figure, what] of [
  ['open', 'opened in the window after a start'],
  ['edit', 'an edit, saved and redrawn'],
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
