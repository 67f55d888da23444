import Sqlite from 'better-sqlite3'
import * as fs from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { backUp } from '../../../db/file/backups'
import { videoFolder, videoPath } from '../../../db/file/video-paths'
import { saveCopy } from '../../../main/lab/save-copy'
import { listVideos } from '../../../main/video/videos'
import { addSession, batchOf, openLab, scratchFolder } from '../../support/lab'

const OTHER_DISK = '/dev/shm'
const hasOtherDisk = fs.existsSync(OTHER_DISK) && fs.statSync(OTHER_DISK).dev !== fs.statSync(import.meta.dirname).dev

async function filmedLab(parent = scratchFolder()) {
  const lab = await openLab(join(parent, 'test.oakling'))
  const sessionId = await addSession(lab, 'one', [batchOf([0, 1], { v: [0, 1] })])
  const facts = { extension: 'mp4', codec: 'H.264', hasSound: false, durationS: 1, fingerprint: null }
  const video = { ...facts, id: crypto.randomUUID(), sessionId, name: 'Clip', startS: 0, marks: [] }
  await lab.write('videos.attach', video)
  await lab.close()
  const source = videoPath(lab.path, video)
  fs.mkdirSync(dirname(source))
  fs.writeFileSync(source, 'frames')
  const backups = scratchFolder()
  function backUpOn(day, name = 'lab') {
    const [db, date] = [new Sqlite(lab.path), new Date(2020, 0, day, 12)]
    const path = join(backups, name, `2020-01-0${day}.oakling`)
    vi.setSystemTime(date)
    backUp(db, dirname(path))
    vi.useRealTimers()
    db.close()
    fs.utimesSync(path, date, date)
    return path
  }
  return { labPath: lab.path, video, source, backUpOn }
}

test('a backup has its videos after the lab’s folder is lost, takes no room for them, and is pruned with them', async () => {
  const { labPath, video, source, backUpOn } = await filmedLab()
  const [oldest, , , newest] = [1, 2, 3, 4].map((day) => backUpOn(day))
  expect([oldest, videoFolder(oldest)].filter(fs.existsSync)).toEqual([])
  expect(fs.statSync(source).nlink).toBe(4)
  fs.rmSync(dirname(labPath), { recursive: true })
  const backup = await openLab(newest, 'read')
  expect(await listVideos(backup)).toMatchObject([{ state: 'present' }])
  const restored = join(scratchFolder(), 'restored.oakling')
  await saveCopy(backup, restored)
  expect(fs.readFileSync(videoPath(restored, video), 'utf8')).toBe('frames')
})

test('a video that is missing from the lab stays in its backups, and one past their limit costs none', async () => {
  const { video, source, backUpOn } = await filmedLab()
  fs.truncateSync(source, 4e9)
  const first = backUpOn(1)
  fs.rmSync(source)
  const second = backUpOn(2)
  expect([first, second].map((path) => fs.existsSync(path) && fs.statSync(videoPath(path, video)).size)).toEqual([
    4e9, 4e9,
  ])
})

test.skipIf(!hasOtherDisk)('from another disk a video is copied once, unless it is past the limit', async () => {
  const parent = fs.mkdtempSync(join(OTHER_DISK, 'oakling-'))
  onTestFinished(() => fs.rmSync(parent, { recursive: true }))
  const { video, source, backUpOn } = await filmedLab(parent)
  const copy = [1, 2].map((day) => videoPath(backUpOn(day), video))[1]
  expect([fs.readFileSync(copy, 'utf8'), fs.statSync(copy).nlink]).toEqual(['frames', 2])
  fs.truncateSync(source, 4e9)
  const third = backUpOn(3)
  expect([third, videoPath(third, video)].map(fs.existsSync)).toEqual([true, false])
})
