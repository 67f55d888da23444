import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { behaviourToJson } from '../../core/behaviours/behaviour'
import { WALL_FOLLOWER } from '../support/behaviours'
import { expect, test } from './support/app'

test('a room is edited by mouse and keys, and a behaviour is tested in others @slow', async ({ app }) => {
  const { page } = app
  const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true })
  const path = join(app.dir, 'walls.json')
  writeFileSync(path, behaviourToJson(WALL_FOLLOWER))
  await app.answerDialogs(path)
  const id = (await app.call('behaviours.import'))!
  await button('Try the simulator').click()

  await test.step('the outline may not cross itself, and the edited room is used', async () => {
    await button('Room: Empty room').click()
    await button('Edit or save this room…').click()
    const corner = button('Outline, corner 2')
    const { x, y } = (await button('Outline, corner 4').boundingBox())!
    await corner.hover()
    await page.mouse.down()
    await page.mouse.move(x + 100, y - 25, { steps: 3 })
    await page.mouse.up()
    await expect(page.getByRole('alert')).toContainText('The outline crosses itself')
    await expect(button('Use this room')).toBeDisabled()
    await page.keyboard.press('Control+z')
    await corner.press('ArrowRight')
    await button('Add a box').click()
    await page.keyboard.press('Escape')
    await button('Use this room').click()
    await expect(button('Room: My room')).toBeVisible()
    await expect(page.getByTestId('obstacle')).toHaveCount(1)
    expect((await app.call('simulator.get')).room).toMatchObject({ widthCm: 410, depthCm: 400 })
    expect(await app.call('behaviours.list'), 'undo in the editor leaves the lab alone').toHaveLength(1)
  })

  await test.step('the results are shown until the behaviour changes', async () => {
    await page.getByRole('navigation').getByText('Memory').click()
    await page.getByRole('tab', { name: 'Test' }).click()
    await button('Test in 20 rooms').click()
    const rooms = page.getByRole('list', { name: 'Test rooms' }).getByRole('listitem')
    await expect(rooms).toHaveCount(20, { timeout: 60_000 })
    await button('Open Test room 2 in the simulator').click()
    await expect.poll(async () => (await app.call('simulator.view'))!.room.name).toBe('Test room 2')
    const { versionId } = await app.call('behaviours.get', { id })
    await app.call('behaviours.restore', { id, versionId })
    await expect(page.getByText('The behaviour has changed since it was tested')).toBeVisible()
    await expect(rooms).toHaveCount(0)
  })
})
