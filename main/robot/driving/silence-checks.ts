import { readFileSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'
import { driveTemplates, type RobotProfile } from '../../../core/wire/profile'

const storedChecks = z.array(z.object({ id: z.string(), driving: driveTemplates, stopsOnSilence: z.boolean() }))

/** The outcome of each profile's last wheels-lifted check. It holds only for the templates that it was run with. */
export class SilenceChecks {
  private readonly path: string
  private checks: z.output<typeof storedChecks> = []

  constructor(dataDir: string) {
    this.path = join(dataDir, 'silence-checks.json')
    try {
      this.checks = storedChecks.parse(JSON.parse(readFileSync(this.path, 'utf8')))
    } catch {
      // Without a readable file, every robot is checked anew.
    }
  }

  stopsOnSilence({ id, driving }: RobotProfile): boolean | undefined {
    return this.checks.find((check) => check.id === id && isDeepStrictEqual(check.driving, driving))?.stopsOnSilence
  }

  async remember({ id, driving }: RobotProfile, stopsOnSilence: boolean): Promise<void> {
    if (!driving) return
    this.checks = [...this.checks.filter((check) => check.id !== id), { id, driving, stopsOnSilence }]
    await writeFile(this.path, JSON.stringify(this.checks))
  }
}
