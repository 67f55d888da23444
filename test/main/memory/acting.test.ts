import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { beforeAll, expect, it } from 'vitest'
import { readExperiences } from '../../../main/files/formats/experiences/read'
import { scratchFolder } from '../../support/lab'
import { startWorkbench } from '../../support/workbench'

let app
// Starting its threads costs more than any test here, so the tests share one lab, with a memory each.
beforeAll(async () => {
  const folder = mkdtempSync(join(tmpdir(), 'oakling-'))
  app = await startWorkbench(folder)
  return () => app.close().finally(() => rmSync(folder, { recursive: true, force: true }))
})

async function start(more = {}) {
  const { id: memoryId } = await app.call('memories.create', {
    name: 'K',
    world: 'kitchen',
    settings: {},
    seed: 7,
    ...more,
  })
  const ask = (name, input = {}) => app.call(name, { memoryId, ...input })
  return { ask, status: () => ask('agent.status'), edit: (edit) => ask('memories.edit', { edit }) }
}

// The property itself is tried at length in test/core/memory/inspection/explain.test.ts.
it('takes the action that it explains, whatever a person does in between', async () => {
  const { ask, status, edit } = await start({ settings: { caution: 0.5 } })
  const here = async () => ({ state: (await status()).state, action: (await ask('agent.explain')).action })
  const moves = [
    () => ask('agent.train', { trials: 3 }),
    () => ask('agent.setManner', { manner: 'explore' }),
    async () => edit({ kind: 'forbid', ...(await here()), forbidden: true }),
    () => app.call('history.undo'),
    () => ask('agent.setManner', { manner: 'perform' }),
    async () => edit({ kind: 'instruct', ...(await here()) }),
    async () => ask('agent.step', { action: (await here()).action }),
  ]
  for (const move of moves) {
    await move()
    if (!(await status()).isInTrial) await ask('agent.newTrial')
    const next = await ask('agent.explain')
    expect(next.manner).toBe((await status()).manner)
    await ask('agent.step')
    expect((await status()).lastAction).toBe(next.action)
    if (!(await status()).isInTrial) await ask('agent.newTrial')
  }
})

it('explores until there is something to perform, and then goes the way that it shows', async () => {
  const { ask, status } = await start()
  expect((await status()).manner).toBe('explore')
  await ask('agent.train', { trials: 9 })
  await ask('agent.newTrial')
  const { manner, basis, path, steps, need } = await ask('agent.explain')
  expect(manner).toBe('perform')
  const done = []
  while ((await status()).isInTrial) {
    await ask('agent.step')
    done.push((await status()).lastAction)
  }
  expect([...new Set(done)]).toEqual(basis === 'transfer' ? steps : [...path.map(({ action }) => action), ...steps])
  expect((await status()).observation.satisfied).toEqual([need])
})

it('is written by hand before its first step, from the words of its world', async () => {
  const { ask, status, edit } = await start()
  const lists = await ask('memories.pickLists')
  expect(lists).toMatchObject({ needs: ['hunger', 'thirst', 'rest'], open: [] })
  expect(lists.facts).toEqual(expect.arrayContaining(['in(apple,hand)', 'met(rest)']))
  const [goal] = await edit({ kind: 'add-state', facts: ['Met rest'], meets: ['rest'] })
  const [empty] = await edit({ kind: 'add-state', facts: [] })
  await ask('agent.newTrial')
  const [first] = await edit({ kind: 'add-state', facts: (await status()).observation.facts })
  for (const [wrong, reason] of [
    [{ kind: 'add-state', facts: ['on(aple,table)'] }, /“aple on table” is never true in this world/],
    [{ kind: 'add-state', facts: ['at(table)', 'at(fridge)'] }, /is never true together with “at table”/],
    [{ kind: 'add-state', facts: ['at(table)'], meets: ['fame'] }, /no need “fame”/],
    [{ kind: 'add-link', link: { from: first, action: 'fly', to: goal } }, /never offers “fly”/],
    [{ kind: 'instruct', state: first, action: 'open fridge' }, /never offers “open fridge” in S3/],
    [{ kind: 'instruct', state: empty, action: 'drink' }, /never in S2/],
    [{ kind: 'forbid', state: null, action: 'eat(chair)', forbidden: true }, /never offers/],
  ])
    await expect(edit(wrong)).rejects.toThrow(reason)
  await edit({ kind: 'instruct', state: first, action: 'move to fridge' })
  expect(await ask('agent.explain')).toMatchObject({
    manner: 'perform',
    basis: 'instruction',
    action: 'move_to(fridge)',
  })
})

it('changes its settings as an edit, which outdates tests, is undone, and replays from a file with all else', async () => {
  const { ask, status, edit } = await start()
  await ask('agent.train', { trials: 5 })
  const [{ settings }, stamp] = [await ask('memories.overview'), await ask('memories.stamp')]
  await expect(edit({ kind: 'settings', settings: { ...settings, mode: 'paper' } })).rejects.toThrow(/cannot change/)
  await edit({ kind: 'settings', settings: { ...settings, discount: 0.9, caution: 0.3 } })
  expect(await ask('memories.stamp')).not.toBe(stamp)
  await app.call('history.undo')
  expect([(await ask('memories.overview')).settings, await ask('memories.stamp')]).toEqual([settings, stamp])
  await app.call('history.redo')
  await ask('agent.train', { trials: 4 })
  await edit({ kind: 'name-macro', actions: ['pick_up(apple)', 'eat(apple)'], name: 'Snack' })
  const unseen = []
  for (let step = 0; step < 6; step++) {
    if (!(await status()).isInTrial) await ask('agent.newTrial')
    unseen.push((await ask('agent.explain')).basis === 'unseen')
    await ask('agent.step')
  }
  expect(unseen).toContain(true)
  app.chosen.path = join(scratchFolder(), 'memory.json')
  await ask('memories.export', { format: 'json' })
  const copy = { memoryId: (await app.call('memories.import')).id }
  expect((await ask('memories.overview', copy)).settings.discount).toBe(0.9)
  const all = { search: '', sort: 'number', descending: false, offset: 0, limit: 500 }
  expect(await ask('memories.states', { ...all, ...copy })).toEqual(await ask('memories.states', all))
  expect(await ask('memories.macros', copy)).toContainEqual(expect.objectContaining({ name: 'Snack' }))
  app.chosen.path = join(scratchFolder(), 'steps.jsonl')
  await ask('memories.export', { format: 'jsonl' })
  const steps = []
  for await (const step of readExperiences(app.chosen.path, () => undefined)) steps.push(step)
  expect(steps.slice(-6).map((step) => ['scene', 'missed'].includes(step.unseen))).toEqual(unseen)
})

it('keeps a macro by its name through undo, and does it when told, unless a step is forbidden', async () => {
  const { ask, status, edit } = await start()
  const actions = ['move_to(table)', 'sit_on(chair)']
  const names = async () => (await ask('memories.macros')).map(({ name }) => name)
  await expect(edit({ kind: 'name-macro', actions, name: 'Stand up' })).rejects.toThrow(/already an action/)
  await expect(edit({ kind: 'name-macro', actions: ['fly', 'land'], name: 'Hop' })).rejects.toThrow(/never offers/)
  const [before, stamp] = [await names(), await ask('memories.stamp')]
  await edit({ kind: 'name-macro', actions, name: 'Take a break' })
  expect([await names(), await ask('memories.stamp')]).toEqual([['Take a break'], stamp])
  await app.call('history.undo')
  expect(await names()).toEqual(before)
  await app.call('history.redo')

  do await ask('agent.newTrial')
  while (!(await status()).observation.facts.includes('at(fridge)'))
  await edit({ kind: 'forbid', state: null, action: actions[1], forbidden: true })
  const tell = () => ask('perception.tell', { utterance: 'take a break!' })
  expect(await tell()).toMatchObject({ done: [], stop: { because: 'forbidden', action: actions[1] } })
  expect((await status()).step).toBe(0)
  await app.call('history.undo')
  expect(await tell()).toEqual({ kind: 'macro', name: 'Take a break', done: actions, stop: null })
  expect((await status()).observation.satisfied).toEqual(['rest'])
})

it('counts no trial, and says why, while every action is forbidden', async () => {
  const { ask, status, edit } = await start()
  await ask('agent.newTrial')
  const { actions } = (await status()).observation
  for (const action of actions) await edit({ kind: 'forbid', state: null, action, forbidden: true })
  expect(await ask('agent.explain')).toMatchObject({ basis: 'stuck', action: null })
  await expect(ask('agent.step', { action: actions[0] })).rejects.toThrow(/is forbidden here/)
  await expect(ask('agent.step')).rejects.toThrow(/Trial 1 cannot begin/)
  await expect(ask('agent.train', { trials: 5 })).rejects.toThrow(/every action at its start is forbidden/)
  await app.call('history.undo')
  await ask('agent.step')
  expect(await status()).toMatchObject({ trial: 0, step: 1, lastAction: actions.at(-1), problem: null })
})

it.each(['agent.step', 'agent.run'])(
  'shows that %s waits for a program that hangs, and can be cancelled',
  async (name) => {
    const { ask, status } = await start({ world: 'program' })
    const script = join(scratchFolder(), 'silent.mjs')
    writeFileSync(script, 'process.stdin.resume()')
    const asked = ask(name, { command: `node "${script}"`, stepsPerS: 5 })
    await expect.poll(async () => (await status()).isWaiting, { timeout: 10_000 }).toBe(true)
    await ask('agent.pause')
    await asked
    expect(await status()).toMatchObject({ activity: 'idle', isWaiting: false, problem: null })
  },
)
