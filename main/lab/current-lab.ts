import { existsSync } from 'node:fs'
import { mkdir, readFile, writeFile } from 'node:fs/promises'
import { basename, extname, join } from 'node:path'
import { z } from 'zod'
import type { LabInfo } from '../../core/api/lab'
import { OaklingError, toProblem, type Problem } from '../../core/errors'
import { canonicalPath, Lab } from './lab'

export const LAB_EXTENSION = 'oakling'
const DEFAULT_LAB = `My lab.${LAB_EXTENSION}`
const RECENT_FILE = 'recent-labs.json'
const KEPT_RECENT = 10

/** The lab that the window shows, and the ones that it showed before. */
export class CurrentLab {
  lab!: Lab
  /** Why the lab asked for at the start is not the one that is open. */
  private startProblem: Problem | null = null
  private recentPaths: string[] = []
  private readonly dataDir: string
  private readonly onChange: (subject: string) => void

  private constructor(dataDir: string, onChange: (subject: string) => void) {
    this.dataDir = dataDir
    this.onChange = onChange
  }

  /** Opens the lab asked for, or else the last one used. Where that fails it opens the default lab, and says why. */
  static async start(
    dataDir: string,
    labPath: string | undefined,
    onChange: (subject: string) => void,
  ): Promise<CurrentLab> {
    const current = new CurrentLab(dataDir, onChange)
    await mkdir(dataDir, { recursive: true })
    current.recentPaths = await readRecent(dataDir)
    const [lastPath] = current.recentPaths
    try {
      if (labPath) await current.open(labPath)
      else if (lastPath) await current.openRecent(lastPath)
    } catch (error) {
      current.startProblem = toProblem(error)
    }
    if (!current.lab) await current.adopt(await Lab.open(join(dataDir, DEFAULT_LAB), 'write-if-possible'))
    return current
  }

  info(): LabInfo {
    const { path, refusal } = this.lab
    return {
      ...describe(path),
      readOnlyReason: refusal && `${refusal.message} ${refusal.remedy}`,
      startProblem: this.startProblem,
      recent: this.recentPaths.filter((recent) => recent !== path).map(describe),
    }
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
    await this.open(path)
  }

  async openRecent(path: string): Promise<void> {
    if (!this.recentPaths.includes(path) || !existsSync(path)) {
      throw new OaklingError(
        'no-lab',
        `There is no lab at ${path} any more.`,
        'If it was moved, find it with Open lab.',
      )
    }
    await this.open(path)
  }

  /** Where this fails, the lab that was open stays open. */
  async open(path: string): Promise<void> {
    const previous = this.lab as Lab | undefined
    if (previous?.path === canonicalPath(path) && !previous.refusal) return
    const next = await Lab.open(path, 'write-if-possible')
    const [activity] = previous?.activities ?? []
    if (activity) {
      await next.close()
      throw new OaklingError('lab-busy', `This lab is busy with ${activity.description}.`, 'Stop it first.')
    }
    this.startProblem = null
    await this.adopt(next)
    await previous?.close()
  }

  private async adopt(lab: Lab): Promise<void> {
    this.lab = lab
    lab.on('changed', this.onChange)
    this.recentPaths = [lab.path, ...this.recentPaths.filter((path) => path !== lab.path)].slice(0, KEPT_RECENT)
    // The list is a convenience: a full disk must not keep a lab from opening.
    await writeFile(join(this.dataDir, RECENT_FILE), JSON.stringify(this.recentPaths)).catch(() => undefined)
  }
}

export function withLabExtension(path: string): string {
  return extname(path) === `.${LAB_EXTENSION}` ? path : `${path}.${LAB_EXTENSION}`
}

function describe(path: string): { name: string; path: string } {
  return { name: basename(path, `.${LAB_EXTENSION}`), path }
}

async function readRecent(dataDir: string): Promise<string[]> {
  try {
    return z.array(z.string()).parse(JSON.parse(await readFile(join(dataDir, RECENT_FILE), 'utf8')))
  } catch {
    return []
  }
}
