import Sqlite from 'better-sqlite3'
import fc from 'fast-check'
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it, onTestFinished } from 'vitest'
import { openForReading } from '../../../db/connection'
import { scratchFolder } from '../../support/lab'
import { startWorkbench } from '../../support/workbench'

const WALKER = `
import { writeFileSync } from 'node:fs'
import { createInterface } from 'node:readline'
writeFileSync(process.argv[2], String(process.pid))
let place = 0
for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line)
  place = 'act' in request ? Math.max(0, place + (request.act === 'on' ? 1 : -1)) : 0
  const done = place === 3
  const satisfied = done ? ['hunger'] : []
  console.log(JSON.stringify({ facts: ['at(' + place + ')'], actions: ['on', 'back'], needs: { hunger: done ? 0 : 1 }, satisfied, done }))
}`

async function start(folder = scratchFolder(), labPath = undefined) {
  const app = await startWorkbench(folder, labPath)
  onTestFinished(app.close)
  const create = async (more = {}) =>
    (await app.call('memories.create', { name: 'Kitchen', world: 'kitchen', settings: {}, seed: 7, ...more })).id
  const table = { search: '', sort: 'number', descending: false, offset: 0, limit: 500 }
  const look = async (memoryId, trial = null) => ({
    overview: await app.call('memories.overview', { memoryId, trial }),
    states: (await app.call('memories.states', { memoryId, trial, ...table })).states,
    links: (await app.call('memories.graph', { memoryId, trial, scope: { kind: 'all' } })).links,
  })
  const exported = async (memoryId, format = 'json') => {
    app.chosen.path = join(folder, `memory.${format}`)
    await app.call('memories.export', { memoryId, format })
    return readFileSync(app.chosen.path, 'utf8')
  }
  return { ...app, folder, create, look, exported }
}

const forbid = (action) => ({ kind: 'forbid', state: null, action, forbidden: true })

it('repeats a run exactly, whether stepped, run, trained or restarted @slow', async () => {
  const app = await start()
  const [whole, pieces] = [await app.create(), await app.create()]
  await app.call('agent.train', { memoryId: whole, trials: 12 })
  await app.call('agent.setManner', { memoryId: pieces, manner: 'explore' })
  for (let step = 0; step < 5; step++) {
    await app.call('agent.step', { memoryId: pieces })
    await app.call('agent.explain', { memoryId: pieces })
  }
  await app.look(pieces)
  await app.call('agent.run', { memoryId: pieces, stepsPerS: 50 })
  await expect
    .poll(async () => (await app.call('agent.trials', { memoryId: pieces })).reduce((n, t) => n + t.steps, 0))
    .toBeGreaterThan(7)
  await app.call('agent.pause', { memoryId: pieces })
  await app.call('agent.train', { memoryId: pieces, trials: 1 })
  await app.close()
  const again = await start(app.folder)
  const done = (await again.call('agent.trials', { memoryId: pieces })).length
  await again.call('agent.train', { memoryId: pieces, trials: 12 - done })
  expect(await again.exported(pieces)).toBe(await again.exported(whole))
})

it('takes back an edit but not the steps after it, across a restart and a kill', async () => {
  const app = await start()
  const memoryId = await app.create()
  await app.call('agent.train', { memoryId, trials: 20 })
  const [{ action }] = (await app.look(memoryId)).links
  await app.call('memories.edit', { memoryId, edit: forbid(action) })
  await app.call('agent.train', { memoryId, trials: 60 })
  const edited = await app.look(memoryId)
  expect(edited.overview.forbidden).toEqual([action])
  await app.call('history.undo')

  // A copy of the files of an open lab is what a kill leaves.
  const { path } = await app.call('lab.info')
  const killed = join(scratchFolder(), 'killed.oakling')
  // While a reader is open, the WAL is not emptied between the two copies.
  const reader = openForReading(path)
  reader.exec('BEGIN; SELECT count(*) FROM memories')
  for (const suffix of ['', '-wal']) copyFileSync(path + suffix, killed + suffix)
  reader.close()
  const undone = await app.look(memoryId)
  expect(undone.overview.forbidden).toEqual([])
  expect(undone.states.map((state) => state.visits)).toEqual(edited.states.map((state) => state.visits))
  const again = await start(scratchFolder(), killed)
  expect(await again.look(memoryId)).toEqual(undone)
  await again.call('history.redo')
  expect(await again.look(memoryId)).toEqual(edited)
})

it('holds what a replay of its log gives, after any steps, edits, undos and redos @slow', async () => {
  const app = await start()
  const move = fc.tuple(fc.constantFrom('train', 'step', 'add', 'merge', 'delete', 'undo', 'redo'), fc.nat())
  await fc.assert(
    fc.asyncProperty(fc.array(move, { minLength: 12, maxLength: 20 }), async (moves) => {
      const memoryId = await app.create()
      await app.call('agent.train', { memoryId, trials: 3 })
      let editCount = 0
      for (const [kind, pick] of moves) {
        const { states } = await app.look(memoryId)
        const [state, other] = [pick, pick + 1].map((index) => states[index % states.length].id)
        const edit = {
          add: { kind: 'add-state', facts: [states[pick % states.length].facts.at(-1 - (pick % 3))].filter(Boolean) },
          merge: { kind: 'merge-states', states: [state, other] },
          delete: { kind: 'delete-state', state },
        }[kind]
        if (edit)
          editCount += await app.call('memories.edit', { memoryId, edit }).then(
            () => 1,
            () => 0,
          )
        else if (kind === 'redo') editCount += (await app.call('history.redo')) ? 1 : 0
        else if (kind !== 'undo') await app.call(`agent.${kind}`, { memoryId, trials: 2 })
        else if (editCount > 0) editCount -= (await app.call('history.undo')) ? 1 : 0
      }
      await app.exported(memoryId)
      const copy = await app.call('memories.import')
      expect(await app.look(copy.id)).toEqual(await app.look(memoryId))
      expect(await app.call('agent.trials', { memoryId: copy.id })).toHaveLength(copy.trialCount)
    }),
    { seed: 1, numRuns: 4, endOnFailure: true },
  )
})

it('scrubs back to the memory as it was, and lists the experiences behind a link @slow', async () => {
  const app = await start()
  const memoryId = await app.create()
  await app.call('agent.train', { memoryId, trials: 5 })
  const then = await app.look(memoryId)
  await app.call('agent.train', { memoryId, trials: 50 })
  expect(await app.look(memoryId, 5)).toEqual(then)
  expect((await app.look(memoryId, 0)).states).toEqual([])
  const [link] = then.links
  const { total, experiences } = await app.call('memories.experiences', { memoryId, trial: 5, link })
  expect(total).toBe(link.count)
  expect(experiences[0].action).toBe(link.action)
  const measures = await app.call('agent.measure', { memoryId, checkpoints: 1 })
  expect(measures.map(({ trial }) => trial)).toEqual([0, 28, 55])
  expect(measures[2].success).toBeGreaterThan(measures[0].success)
})

it('counts what was written by hand as part of the memory before training', async () => {
  const app = await start()
  const memoryId = await app.create()
  for (const action of ['eat(apple)', 'eat(banana)', 'drink(glass)', 'sit_on(chair)'])
    await app.call('memories.edit', { memoryId, edit: { kind: 'forbid', state: null, action, forbidden: true } })
  const [written] = await app.call('agent.measure', { memoryId, checkpoints: 0 })
  const then = await app.look(memoryId)
  expect(written.needMet).toBe(0)
  await app.call('agent.train', { memoryId, trials: 1 })
  expect((await app.call('agent.measure', { memoryId, checkpoints: 0 }))[0]).toEqual(written)
  expect(await app.look(memoryId, 0)).toEqual(then)
})

it('answers, takes an edit and can be cancelled while it trains, and keeps what it learned @slow', async () => {
  const app = await start()
  const memoryId = await app.create()
  const training = app.call('agent.train', { memoryId, trials: 100_000 }).catch((error) => error.code)
  await expect.poll(async () => (await app.call('agent.trials', { memoryId })).length).toBeGreaterThan(5)
  await app.call('memories.edit', { memoryId, edit: { kind: 'add-state', facts: ['at(table)'] } })
  await app.call('history.undo')
  await app.call('history.redo')
  await app.call('jobs.cancel', (await app.call('jobs.list'))[0])
  expect(await training).toBe('cancelled')
  const learned = await app.look(memoryId)
  expect(learned.states.some(({ facts }) => facts.join() === 'at(table)')).toBe(true)
  await app.close()
  expect(await (await start(app.folder)).look(memoryId)).toEqual(learned)
})

it('stays as the lab has it when an edit is refused or cannot be saved @slow', async () => {
  const app = await start()
  const memoryId = await app.create()
  await app.call('agent.train', { memoryId, trials: 5 })
  const before = await app.look(memoryId)
  const edit = forbid(before.links[0].action)
  await expect(app.call('memories.edit', { memoryId, edit: { kind: 'delete-state', state: -1 } })).rejects.toThrow()

  const { path } = await app.call('lab.info')
  const reader = await start(scratchFolder(), path)
  await expect(reader.call('memories.edit', { memoryId, edit })).rejects.toMatchObject({ code: 'lab-in-use' })
  expect(await reader.look(memoryId)).toEqual(before)

  const db = new Sqlite(path)
  db.exec("CREATE TRIGGER failing BEFORE INSERT ON memory_edits BEGIN SELECT raise(ABORT, 'no room'); END")
  db.close()
  await expect(app.call('memories.edit', { memoryId, edit })).rejects.toThrow('no room')
  expect(await app.look(memoryId)).toEqual(before)
  expect((await app.call('history.get')).undo).toBe('Create the memory Kitchen')
})

it('undoes creating, renaming, deleting and importing', async () => {
  const app = await start()
  const names = async () => (await app.call('memories.list')).map(({ name }) => name)
  const memoryId = await app.create()
  await app.call('agent.train', { memoryId, trials: 2 })
  expect(await app.exported(memoryId, 'dot')).toMatch(/^digraph/)
  await app.exported(memoryId)
  await app.call('memories.rename', { memoryId, name: 'Pantry' })
  await app.call('memories.import')
  await app.call('memories.delete', { memoryId })
  await expect(app.call('agent.step', { memoryId })).rejects.toMatchObject({ code: 'gone' })
  for (const expected of [['Pantry', 'Kitchen'], ['Pantry'], ['Kitchen'], []]) {
    await app.call('history.undo')
    expect(await names()).toEqual(expected)
  }
})

it('refuses a bad memory file with the cause, and adds nothing', async () => {
  const app = await start()
  const memoryId = await app.create()
  await app.call('agent.train', { memoryId, trials: 2 })
  const text = await app.exported(memoryId)
  const file = JSON.parse(text)
  const ending = (entry) => JSON.stringify({ ...file, log: [...file.log, entry] })
  for (const [content, cause] of [
    [text.slice(0, -20), /cut short/],
    ['[]', /not an Oakling memory/],
    [JSON.stringify({ ...file, version: 3 }), /newer Oakling/],
    [ending(file.log[0]), /out of order/],
    [ending({ position: 1e6, experience: {} }), /"log, entry \d+, experience, trial" is missing/],
    [ending({ position: 1e6, edit: { kind: 'delete-state', state: -1 } }), /the edit at log/],
  ]) {
    writeFileSync(app.chosen.path, content)
    await expect(app.call('memories.import')).rejects.toThrow(cause)
  }
  expect(await app.call('memories.list')).toHaveLength(1)
})

it('ends a program world with the training and with the app, and never stores its command', async () => {
  const app = await start()
  const [script, pidFile] = ['walker.mjs', 'pid'].map((name) => join(scratchFolder(), name))
  writeFileSync(script, WALKER)
  const isAlive = () => {
    try {
      return process.kill(Number(readFileSync(pidFile, 'utf8')), 0)
    } catch {
      return false
    }
  }
  const run = { memoryId: await app.create({ world: 'program' }), command: `node "${script}" "${pidFile}"` }
  await expect(app.call('agent.step', { memoryId: run.memoryId })).rejects.toThrow(/is a program/)
  await app.call('agent.train', { ...run, trials: 5 })
  expect((await app.look(run.memoryId)).overview.stateCount).toBe(4)
  await expect.poll(isAlive).toBe(false)
  await app.call('agent.step', { ...run, action: 'on' })
  expect(isAlive()).toBe(true)
  await app.close()
  await expect.poll(isAlive).toBe(false)
  expect(readdirSync(app.folder).filter((name) => name.endsWith('-wal'))).toEqual([])
  expect(readFileSync(join(app.folder, 'My lab.oakling')).includes('walker.mjs')).toBe(false)
})
