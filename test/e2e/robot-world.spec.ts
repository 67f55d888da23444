import { execFileSync, spawn } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Random } from '../../core/random'
import { chargerFrom, chargerReadings } from '../../core/simulator/charger'
import { DEFAULT_ROOM } from '../../core/simulator/room'
import { NO_PTY, openPtyPair } from '../support/pty'
import { expect, PROJECT_DIR, test } from './support/app'

const OAKLING = join(PROJECT_DIR, 'bin/oakling.js')

/** Generated labels along the line through the charger, which is all that this robot can drive. */
function labelledLine() {
  const random = new Random(1)
  const rows = Array.from({ length: 120 }, (_, index) => {
    const pose = { xCm: 0, yCm: index * 3 - 180, headingRad: Math.PI / 2 }
    const { distanceCm } = chargerFrom(DEFAULT_ROOM, pose)
    const place = distanceCm <= 30 ? 'Charging' : pose.yCm < 100 ? 'Ahead' : 'Past'
    return [...chargerReadings(DEFAULT_ROOM, pose, random), place].join()
  })
  return ['beacon_left,beacon_right,charge_current,place', ...rows].join('\n')
}

test('a robot on a port learns the way to its charger, and a link replays it @slow', async ({ idleApp: app }) => {
  test.skip(Boolean(NO_PTY), NO_PTY)
  test.slow()
  const labPath = join(app.dir, 'charger.oakling')
  const oakling = (...args) => execFileSync(process.execPath, [OAKLING, ...args])
  writeFileSync(join(app.dir, 'line.csv'), labelledLine())
  oakling('import', labPath, join(app.dir, 'line.csv'), '--rate', '10', '--label', 'place')
  for (const name of ['Ahead', 'Charging']) oakling('learn', labPath, '--label', name)
  const pty = await openPtyPair()
  const board = spawn(process.execPath, [OAKLING, 'simulate', '--charger', '--port', pty.paths[0]], { stdio: 'ignore' })
  try {
    const page = await app.start({ args: [labPath] })
    await app.call('robot.connect', { kind: 'serial', path: pty.paths[1] })
    await page.getByRole('link', { name: 'Memory' }).click()
    await page.getByRole('button', { name: 'New memory…' }).click()
    await page.getByRole('combobox', { name: 'World' }).selectOption('robot')
    for (const name of ['Ahead', 'Charging']) await page.getByRole('checkbox', { name }).check()
    for (const name of ['Turn left', 'Turn right']) await page.getByRole('button', { name: `Remove ${name}` }).click()
    for (const [name, speed] of Object.entries({ Forward: '100', Back: '-100' })) {
      for (const side of ['left', 'right']) await page.getByLabel(`${name}: ${side} wheel`).fill(speed)
      await page.getByLabel(`${name}: duration`).fill('0.3')
    }
    await page.getByRole('combobox', { name: 'Is met by' }).selectOption('Charging')
    await page.getByText('Advanced').click()
    await page.getByLabel('Maximum repeats').fill('20')
    await page.getByLabel('Pause after each action').fill('0')
    await page.getByRole('button', { name: 'Create' }).click()
    await expect.poll(async () => (await app.call('driving.status')).ability).toBe('protocol')
    await page.getByLabel('Trials to train').fill('2')
    await page.getByRole('button', { name: 'Train' }).click()

    const [{ id: memoryId }] = await app.call('memories.list')
    const metCount = async () => (await app.call('agent.trials', { memoryId })).filter((each) => each.satisfied).length
    await expect.poll(metCount, { timeout: 60_000 }).toBe(2)
    await expect(page.getByText('Trial 3, step 0')).toBeVisible()
    await expect(page.getByRole('button', { name: 'Train' })).toBeEnabled()
    const { states } = await app.call('memories.graph', { memoryId, scope: { kind: 'all' } })
    const ahead = states.find(({ facts }) => facts.join() === 'Ahead')
    const { path } = await app.call('memories.explain', { memoryId, state: ahead.id, needs: { goal: 1 } })
    expect(path.map(({ action }) => action)).toEqual(['Forward'])

    await page.locator('button.link').filter({ hasText: 'Forward' }).first().click()
    const bar = page.getByRole('group', { name: 'Replay' })
    await expect(bar).toContainText(/\d+ of \d+/)
    await bar.getByRole('slider').press('End')
    await expect(page.locator('.vue-flow__node', { hasText: 'agent is here' })).toContainText('Charging')
    await bar.getByRole('button', { name: 'Close the replay' }).click()

    async function run() {
      await page.getByRole('button', { name: 'Run', exact: true }).click()
      await expect.poll(async () => (await app.call('driving.status')).source?.kind).toBe('agent')
    }
    if (process.platform === 'linux') {
      await run()
      await app.electron.evaluate(({ BrowserWindow }) => void BrowserWindow.getAllWindows()[0].emit('blur'))
      await expect(page.getByText('The run was halted.')).toBeVisible()
    }
    await run()
    await page.keyboard.press('Escape')
    await expect(page.getByText('STOP ended the run.')).toBeVisible()
    expect(await metCount()).toBeGreaterThanOrEqual(2)
  } finally {
    board.kill()
    await pty.close()
  }
})
