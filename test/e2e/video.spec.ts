import { readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { unevenTimesS, writeClip } from '../support/clips'
import { expect, test } from './support/app'
import { openWorkspace } from './support/gestures'
import { numberedFrames, shownNumber } from './support/numbered-frames'

const QUICK = { intervals: [20, 50, 100] }

test('attached videos show the frame at the cursor, and are aligned, lost and found', async ({ app }) => {
  const { page } = app
  const button = (name) => page.getByRole('button', { name, exact: true })
  const timesS = unevenTimesS(150)
  const frames = await numberedFrames(page, timesS)
  const frameAt = (videoS) => timesS.findLastIndex((timeS) => timeS <= videoS)
  const expectFrame = (name, number) =>
    expect.poll(() => shownNumber(page.getByRole('img', { name })), QUICK).toBe(number)
  const cursorS = async () => (await app.call('replay.state')).cursorS

  const table = join(app.dir, 'walk.csv')
  writeFileSync(table, `time_s,x\n${Array.from({ length: 300 }, (_, row) => `${row / 20},${row % 17}\n`).join('')}`)
  await app.drop([table])
  await page.getByRole('dialog').getByRole('button', { name: 'Import', exact: true }).click()
  await expect(page.getByRole('dialog')).toBeHidden()
  await openWorkspace(page, 'Sessions')
  for (const name of ['side.mp4', 'top.webm']) {
    await app.answerDialogs(await writeClip(join(app.dir, name), frames, { codec: 'vp9' }))
    await button('Attach videos…').click()
    await expectFrame(name, 0)
  }

  await test.step('seeks and steps, at an uneven frame rate', async () => {
    for (const timeS of [7.777, 0.131, 9.9, 3.2105, 3.1, timesS[51] - 0.002, timesS[51] + 0.002]) {
      await app.call('replay.seek', { timeS })
      for (const name of ['side.mp4', 'top.webm']) await expectFrame(name, frameAt(timeS))
    }
    for (const key of '>>>>>>><') await page.keyboard.press(key)
    await expect.poll(async () => frameAt(await cursorS()), QUICK).toBe(57)
    await expectFrame('side.mp4', 57)
  })

  await test.step('one mark places a video, and a second corrects drift', async () => {
    for (const [videoS, timeS, action] of [
      [1, 3, 'Align here'],
      [9, 11.4, 'Add second mark'],
    ] as const) {
      await button('Align').click()
      await page.getByLabel('Time in the video').fill(String(videoS))
      await app.call('replay.seek', { timeS })
      await expectFrame('side.mp4', frameAt(videoS))
      await button(action).click()
      await expect(button(action)).toBeHidden()
    }
    await app.call('replay.seek', { timeS: 7.2 })
    await expectFrame('side.mp4', frameAt(5))
    await app.call('replay.seek', { timeS: 1 })
    await expect(page.getByText('This video starts at 00:02.0.')).toBeVisible()
  })

  await test.step('a label loops, and the video plays along', async () => {
    const [{ id: sessionId }] = await app.call('sessions.list')
    await app.call('labels.add', { sessionId, name: 'Hop', polarity: 'positive', startS: 5, endS: 6 })
    await expect(page.getByRole('group', { name: 'Hop: 1 label' })).toBeVisible()
    await page.keyboard.press('j')
    await page.keyboard.press('Shift+L')
    await expect.poll(() => app.call('replay.state')).toMatchObject({ playing: true, loop: { fromS: 5, toS: 6 } })
    await expect
      .poll(() => shownNumber(page.getByRole('img', { name: 'top.webm' })), QUICK)
      .toBeGreaterThan(frameAt(5.3))
    await app.call('replay.pause')
    await expectFrame('top.webm', frameAt(await cursorS()))
  })

  await test.step('a missing file is found again', async () => {
    const folder = `${(await app.call('lab.info')).path}-videos`
    renameSync(folder, `${folder} moved`)
    await page.evaluate(() => dispatchEvent(new Event('focus')))
    await button('Find it…').last().click()
    await expect(page.getByText('Found 2 videos.')).toBeVisible()
    await expectFrame('top.webm', frameAt(await cursorS()))
  })
})

test('the camera films only when it is turned on, and what a kill leaves plays', async ({ idleApp: app }) => {
  let page = await app.start({ args: ['--use-fake-device-for-media-stream'] })
  const button = (name) => page.getByRole('button', { name, exact: true })
  const ask = (wanted) =>
    page.evaluate(
      (media) =>
        navigator.mediaDevices.getUserMedia(media).then(
          () => 'granted',
          ({ name }) => name,
        ),
      wanted,
    )
  await button('Try the simulator').click()
  expect(await ask({ video: true })).toBe('NotAllowedError')
  await button('Turn on').click()
  await expect(button('Camera on')).toBeVisible()
  expect(await ask({ audio: true })).toBe('NotAllowedError')

  await button('Record').click()
  await expect(button('Filming')).toBeVisible()
  await expect.poll(() => app.call('videos.list')).toMatchObject([{ state: 'recording' }])
  const path = `${(await app.call('lab.info')).path}-videos/${(await app.call('videos.list'))[0].id}.mp4`
  const fragmentCount = () => readFileSync(path, 'latin1').split('moof').length - 1
  await expect.poll(fragmentCount, QUICK).toBeGreaterThan(3)
  const closed = app.electron.waitForEvent('close')
  app.electron.process().kill('SIGKILL')
  await closed

  page = await app.start()
  await openWorkspace(page, 'Sessions')
  await expect.poll(() => app.call('videos.list')).toMatchObject([{ state: 'present', durationS: expect.any(Number) }])
  const [{ startS, durationS, hasSound }] = await app.call('videos.list')
  expect(hasSound).toBe(false)
  expect(durationS).toBeGreaterThan(1.4)
  await app.call('replay.seek', { timeS: startS + 1 })
  const picture = page.getByRole('img', { name: 'Camera', exact: true })
  await expect(picture).toHaveAttribute('aria-busy', 'false')
  await expect(picture).toBeVisible()
  expect(await picture.evaluate((canvas: HTMLCanvasElement) => canvas.width / canvas.height)).toBeCloseTo(16 / 9, 1)
  await expect(button('Camera on')).toBeHidden()
})
