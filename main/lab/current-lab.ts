import { EventEmitter } from 'node:events'
import { existsSync } from 'node:fs'
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises'
import { basename, extname, join } from 'node:path'
import { z } from 'zod'
import { OaklingError, settle, toProblem, type Problem } from '../../core/errors'
import type { ChangeSubject } from '../../core/lab/changes'
import type { LabInfo } from '../../core/lab/lab-info'
import { DAMAGED } from '../../db/connection'
import { freeLabPath } from '../../db/file/relocation'
import { canonicalPath, Lab } from './lab'

export const LAB_EXTENSION = 'oakling'
const DEFAULT_LAB = `My lab.${LAB_EXTENSION}`
const PRACTICE_LABS = ['Tour', 'Example lab'] as const
const RECENT_FILE = 'recent-labs.json'
const KEPT_RECENT = 10

interface CurrentLabEvents {
  /** Another lab is open, or the same one in another file. */
  opened: []
  /** The same lab is open, and `info()` has changed. */
  info: []
  changed: [subject: ChangeSubject]
  problem: [Problem]
}

/** The lab that the window shows, and the ones that it showed before. */
export class CurrentLab extends EventEmitter<CurrentLabEvents> {
  lab!: Lab
  /** Why the lab asked for at the start is not the one that is open. */
  private startProblem: Problem | null = null
  private damagedPath: string | null = null
  private recentPaths: string[] = []
  private turn: Promise<unknown> = Promise.resolve()
  private readonly dataDir: string

  private constructor(dataDir: string) {
    super()
    this.dataDir = dataDir
  }

  /**
   * Opens the lab asked for, or else the last one used that is not for practice, since new recordings go into it.
   * Where that fails it opens a default lab, and says why.
   */
  static async start(dataDir: string, labPath: string | undefined): Promise<CurrentLab> {
    const current = new CurrentLab(dataDir)
    await mkdir(dataDir, { recursive: true })
    current.recentPaths = await readRecent(dataDir)
    const lastPath = current.recentPaths.find((path) => !current.isPractice(path))
    const defaultPath = join(dataDir, DEFAULT_LAB)
    const attempts = [
      ...(labPath ? [() => current.openOrCreate(labPath)] : lastPath ? [() => current.openRecent(lastPath)] : []),
      () => current.openOrCreate(defaultPath),
    ]
    let problem: Problem | null = null
    for (const attempt of attempts) {
      const result = await settle(attempt)
      if (result.ok) break
      problem ??= result.problem
    }
    // The default lab may be the one that is damaged, and the window has to open for it to be rescued.
    if (!current.lab) await current.create(freeLabPath(dataDir, defaultPath, 'new'))
    current.startProblem = problem?.code === DAMAGED ? null : problem
    return current
  }

  info(): LabInfo {
    const { path, refusal } = this.lab
    return {
      ...this.describe(path),
      readOnlyReason: refusal && `${refusal.message} ${refusal.remedy}`,
      startProblem: this.startProblem,
      damagedPath: this.damagedPath,
      recent: this.recentPaths.filter((recent) => recent !== path).map((recent) => this.describe(recent)),
    }
  }

  practicePath(name: (typeof PRACTICE_LABS)[number]): string {
    return join(this.dataDir, `${name}.${LAB_EXTENSION}`)
  }

  setDamagedPath(damagedPath: string | null): void {
    this.damagedPath = damagedPath
    this.emit('info')
  }

  refuseBusy(): void {
    const [activity] = (this.lab as Lab | undefined)?.activities ?? []
    if (activity) throw new OaklingError('lab-busy', `This lab is busy with ${activity.description}.`, 'Stop it first.')
  }

  async create(chosenPath: string): Promise<void> {
    const path = withLabExtension(chosenPath)
    if (existsSync(path)) {
      throw new OaklingError(
        'lab-exists',
        `${path} exists, and a lab is never overwritten.`,
        'Choose another name, or open it.',
      )
    }
    await this.openOrCreate(path)
  }

  async open(path: string): Promise<void> {
    if (!existsSync(path)) throw missing(path)
    await this.openOrCreate(path)
  }

  async openRecent(path: string): Promise<void> {
    if (!this.recentPaths.includes(path)) throw missing(path)
    await this.open(path)
  }

  /** Labs open in the order asked for. Where one fails, the lab that was open stays open. */
  openOrCreate(path: string): Promise<void> {
    const opening = this.turn.then(() => this.switchTo(path))
    this.turn = opening.catch((error: unknown) => toProblem(error).code === DAMAGED && this.setDamagedPath(path))
    return opening
  }

  private describe(path: string): LabInfo['recent'][number] {
    return { name: basename(path, `.${LAB_EXTENSION}`), path, isPractice: this.isPractice(path) }
  }

  private isPractice(path: string): boolean {
    return PRACTICE_LABS.some((name) => canonicalPath(this.practicePath(name)) === path)
  }

  private async switchTo(path: string): Promise<void> {
    const previous = this.lab as Lab | undefined
    if (previous?.path === canonicalPath(path) && !previous.refusal) return
    this.refuseBusy()
    const isNew = !existsSync(path)
    const next = await Lab.open(path, 'write-if-possible')
    try {
      this.refuseBusy()
    } catch (error) {
      await next.close()
      if (isNew) await rm(path, { force: true })
      throw error
    }
    this.startProblem = null
    this.lab = next
    next.on('changed', (subject) => this.emit('changed', subject))
    next.on('displaced', (problem) => void this.noteDisplacement(next, problem))
    await this.announce()
    await previous?.close()
  }

  private async noteDisplacement(lab: Lab, problem: Problem): Promise<void> {
    if (problem.code === DAMAGED) this.damagedPath = lab.path
    else this.emit('problem', problem)
    if (lab === this.lab) await this.announce()
  }

  private async announce(): Promise<void> {
    const { path } = this.lab
    this.recentPaths = [path, ...this.recentPaths.filter((other) => other !== path)].slice(0, KEPT_RECENT)
    this.emit('opened')
    // The list is a convenience: a full disk must not keep a lab from opening.
    await writeFile(join(this.dataDir, RECENT_FILE), JSON.stringify(this.recentPaths)).catch(() => undefined)
  }
}

function missing(path: string): OaklingError {
  return new OaklingError('no-lab', `There is no lab at ${path}.`, 'If it was moved, find it with Open lab.')
}

export function withLabExtension(path: string): string {
  return extname(path) === `.${LAB_EXTENSION}` ? path : `${path}.${LAB_EXTENSION}`
}

async function readRecent(dataDir: string): Promise<string[]> {
  try {
    return z.array(z.string()).parse(JSON.parse(await readFile(join(dataDir, RECENT_FILE), 'utf8')))
  } catch {
    return []
  }
}
